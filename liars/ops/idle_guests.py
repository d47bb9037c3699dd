"""Prunes the guests who have not come back."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Exists, ManyToOneRel, OuterRef, QuerySet

from accounts.models import Player
from games import player_actions
from games.matches.models import Seat
from games.notifications.models import Preferences

IDLE_AGE = timedelta(days=180)
UNUSED_AGE = timedelta(days=7)


def prune(now: datetime) -> Iterator[bool]:
    """One who has a history becomes a former player, so that other players' stays whole."""
    for guest in _still_among(_unused(now)):
        guest.delete()
        yield True
    for guest in _still_among(_idle(now)):
        player_actions.delete_account(guest, now)
        yield True


def _still_among(guests: QuerySet[Player]) -> Iterator[Player]:
    """Each is asked for again in its turn, since they may have come back meanwhile."""
    for key in list(guests.values_list("pk", flat=True)):
        yield from guests.filter(pk=key)


def _unseen_since(moment: datetime) -> QuerySet[Player]:
    return Player.objects.exclude(guest_name="").filter(last_login__lt=moment)


def _idle(now: datetime) -> QuerySet[Player]:
    unended = Seat.objects.filter(player=OuterRef("pk"), match__ended_at=None)
    return _unseen_since(now - IDLE_AGE).filter(~Exists(unended))


def _unused(now: datetime) -> QuerySet[Player]:
    """Those to whom no row of any table points, other than their own choice of notices."""
    guests = _unseen_since(now - UNUSED_AGE).filter(guest_address="", suspended_until=None)
    for link in Player._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.related_model is not Preferences:
            rows = link.related_model._base_manager.filter(**{link.field.name: OuterRef("pk")})
            guests = guests.filter(~Exists(rows))
    return guests
