"""Clubs as they are listed, and the people in them."""

from datetime import datetime, timedelta

from django.db.models import CharField, Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Cast, Lower

from accounts import clubs
from accounts.models import AuditEntry, Club, ClubMember, Player
from accounts.relations import unheard_by

Status = ClubMember.Status
# Those who are in, or are on their way in.
CURRENT = (Status.JOINED, Status.INVITED, Status.ASKING)
_NEWS_FOR = timedelta(days=7)


def listing(viewer: Player | None) -> QuerySet[Club]:
    """Each with its `headcount`, and with what it asks of the viewer."""
    rows = ClubMember.objects.filter(club=OuterRef("pk"))
    joined = rows.filter(status=Status.JOINED).values("club").annotate(count=Count("pk"))
    own = rows.filter(player=viewer)
    return Club.objects.annotate(
        headcount=Subquery(joined.values("count")),
        own_status=Subquery(own.values("status")),
        you_organise=Exists(own.filter(is_organiser=True)),
        has_requests=Exists(rows.filter(status=Status.ASKING)),
    ).order_by(Lower("name"), "pk")


def of_player(player: Player, now: datetime) -> list[Club]:
    """Each with when it last had news for them, as `announced_at`, if that was lately.

    Leaves out an invitation from a club that is run by somebody whom they do not hear.
    """
    own = player.club_memberships.filter(status__in=CURRENT)
    unheard = clubs.joined().filter(is_organiser=True, player__in=unheard_by(player, now))
    own = own.exclude(status=Status.INVITED, club__in=unheard.values("club"))
    news = AuditEntry.objects.filter(
        subject_type=Club._meta.label_lower,
        subject_key=Cast(OuterRef("pk"), CharField()),
        act=AuditEntry.Act.ANNOUNCE,
        at__gt=now - _NEWS_FOR,
    ).exclude(Q(text="") | Q(by__in=unheard_by(player, now)))
    theirs = listing(player).filter(pk__in=own.values("club"))
    return list(theirs.annotate(announced_at=Subquery(news.order_by("-pk").values("at")[:1])))


def on_show(viewer: Player | None) -> QuerySet[Club]:
    """To an admin, all of them. Nobody else is shown one that everybody has left."""
    if viewer and viewer.is_superuser:
        return listing(viewer)
    return listing(viewer).filter(members_only=False, pk__in=clubs.joined().values("club"))


def members(club: Club, *statuses: str) -> QuerySet[ClubMember]:
    """The organisers first."""
    rows = club.members.filter(status__in=statuses, player__is_active=True)
    return rows.select_related("player").order_by("-is_organiser", Lower("player__username"))


def able_organisers(club: Club | int, now: datetime) -> QuerySet[Player]:
    return clubs.organisers_of(club).exclude(suspended_until__gt=now)


def admins() -> QuerySet[Player]:
    return Player.objects.filter(is_superuser=True, is_active=True)


def run_by(player: Player, also: str = "") -> QuerySet[Club]:
    """An admin runs them all, but is offered only their own and the one whose slug is `also`."""
    own = Q(pk__in=clubs.joined().filter(player=player, is_organiser=True).values("club"))
    if player.is_superuser and also.isprintable():
        own |= Q(slug=also)
    return Club.objects.filter(own).order_by(Lower("name"))
