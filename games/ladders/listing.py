"""Who is on a ladder's list."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.ladders import access, ranks
from games.ladders.bulk import batches
from games.ladders.models import Ladder, Member
from games.ladders.seats import seats_on


def _misplaced(ladder: Ladder, members: QuerySet[Member], at: datetime) -> QuerySet[Member]:
    """Those who are listed and should not be, or the other way round."""
    is_over = Q(match__ended_at__lt=at) | Q(match__version=0) | Q(match__created_at__gt=at)
    playing = seats_on(ladder).filter(player=OuterRef("player")).exclude(is_over)
    # Nobody goes idle in the middle of a match, which can last months.
    is_active = Q(last_played_at__gt=at - timedelta(days=ladder.idle_days))
    is_active |= Q(Exists(playing), listed=True)
    belongs = Q(is_active, status=Member.Status.JOINED, matches__gt=0, player__is_active=True)
    return members.filter(Q(belongs, listed=False) | Q(~belongs, listed=True))


def refresh(ladder: Ladder, members: QuerySet[Member], at: datetime) -> None:
    """Lists or unlists these members. The caller holds the lock."""
    wrong = list(_misplaced(ladder, members, at).values_list("pk", "listed", "rating"))
    for was_listed in {listed for _, listed, _ in wrong}:
        keys = [key for key, listed, _ in wrong if listed == was_listed]
        Member.objects.filter(pk__in=keys).update(listed=not was_listed)
    if wrong:
        ranks.recount(ladder, (rating for *_, rating in wrong))


def refresh_all(ladder: Ladder, now: datetime) -> None:
    """Looks before it locks, since it reads every member and seldom finds one."""
    wrong = list(_misplaced(ladder, ladder.members.all(), now).values_list("pk", flat=True))
    for keys in batches(wrong):
        with transaction.atomic():
            refresh(access.lock(ladder.pk), Member.objects.filter(pk__in=keys), now)
