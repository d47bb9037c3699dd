"""Deletes dead rooms with their talk. Their matches stay in their players' histories."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.matches.models import Match, Partygoer, Status
from games.rooms.models import Honour, Room

IDLE_AGE = timedelta(days=365)
# For a room that has never played, or that everybody has left.
UNUSED_AGE = timedelta(days=30)


def prune(now: datetime) -> Iterator[bool]:
    """A room at each step."""
    for key in list(_dead(now).values_list("pk", flat=True)):
        with transaction.atomic():
            if room := _dead(now).select_for_update().filter(pk=key).first():
                Honour.objects.filter(seat__match__party=room.party_id).delete()
                room.party.delete()
        yield True


def _dead(now: datetime) -> QuerySet[Room]:
    is_unused = (Q(dealt_at=None) | Q(host=None)) & _idle_since(now - UNUSED_AGE)
    playing = Match.objects.filter(party=OuterRef("party"), status=Status.PLAYING)
    return Room.objects.filter(is_unused | _idle_since(now - IDLE_AGE), ~Exists(playing))


def _idle_since(moment: datetime) -> Q:
    visits = Partygoer.objects.filter(party=OuterRef("party"), seen_at__gte=moment)
    return Q(~Exists(visits), created_at__lt=moment) & ~Q(dealt_at__gte=moment)
