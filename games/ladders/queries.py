"""Ladders as they are listed, and a player's part in them."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Lower

from accounts.clubs import visible_to
from accounts.models import Player
from accounts.relations import unheard_by
from games.engine import elo
from games.ladders.models import Entry, FinalStanding, Ladder, Member, RatedMatch
from games.ladders.trophies import TROPHIES
from games.matches.models import Match
from games.matches.queries import LIST_LENGTH, views_of
from games.matches.table_view import TableView

Status = Member.Status
_BELONGING = (Status.JOINED, Status.INVITED)


class Label(NamedTuple):
    """What a list of matches says of a rated one."""

    club: str | None
    change: int | None


def labels(tables: Iterable[TableView], player: Player | None = None) -> dict[str, Label]:
    """By match, with what each did to this player's rating."""
    own = Entry.objects.filter(result=OuterRef("pk"), member__player=player, k__gt=0)
    rows = RatedMatch.objects.filter(
        pk__in=[table.id for table in tables if table.rated]
    ).values_list(
        "pk",
        "ladder__name",
        "ladder__organiser",
        *(Subquery(own.values(name)) for name in ("before", "change")),
    )
    return {
        key: Label(
            name if organiser else None,
            None if change is None else elo.shown_change(before, change),
        )
        for key, name, organiser, before, change in rows
    }


def slowest_tables(ladder: Ladder) -> list[TableView]:
    """The running matches that have waited longest for a move, as anyone would see them."""
    unsettled = ladder.matches.filter(state=RatedMatch.State.UNSETTLED).values("pk")
    running = Match.objects.filter(pk__in=unsettled, refereed=False).exclude(turn_started_at=None)
    return views_of(running.order_by("turn_started_at", "pk")[:LIST_LENGTH], None)


def invitations_of(player: Player, now: datetime) -> list[Ladder]:
    invited = player.memberships.filter(status=Status.INVITED)
    clubs = clubs_in_play(player).exclude(organiser__in=unheard_by(player, now))
    return list(clubs.filter(pk__in=invited.values("ladder")))


def clubs_of(player: Player) -> list[Ladder]:
    """Those that the player runs, has joined or is invited to."""
    own = Member.objects.filter(player=player, status__in=_BELONGING)
    return list(_clubs(player).filter(Q(organiser=player) | Q(pk__in=own.values("ladder"))))


def clubs_in_play(viewer: Player | None) -> QuerySet[Ladder]:
    return _clubs(viewer).filter(is_closed=False)


def tables_open_to(viewer: Player | None) -> Q:
    """The matches whose ladder, if they have one, would let the viewer sit down."""
    own = Member.objects.filter(ladder=OuterRef("pk"), player=viewer)
    ladders = Ladder.objects.filter(
        Q(by_invitation=False) | Exists(own),
        ~Exists(own.filter(status=Status.REMOVED)),
        is_closed=False,
        drawn_only=False,
    )
    return Q(rated=False) | Q(rating__ladder__in=ladders)


def memberships_of(player: Player, viewer: Player | None) -> list[Member]:
    """Where they were last active first."""
    members = player.memberships.filter(visible_to(viewer, "ladder__club")).select_related("ladder")
    return list(members.order_by(F("last_played_at").desc(nulls_last=True), "pk"))


def trophies_of(player: Player, viewer: Player | None = None) -> list[FinalStanding]:
    shown = visible_to(viewer, "season__ladder__club")
    won = FinalStanding.objects.filter(shown, member__player=player, rank__in=TROPHIES)
    return list(won.select_related("season__ladder").order_by("-season__ended_at"))


def latest_entries(member: Member, limit: int) -> list[Entry]:
    """Oldest first, and without void results."""
    entries = member.entries.filter(Q(k__gt=0) | Q(result=None)).order_by("-position")
    return list(entries[:limit])[::-1]


def _clubs(viewer: Player | None) -> QuerySet[Ladder]:
    ladders = Ladder.objects.filter(visible_to(viewer))
    return ladders.exclude(organiser=None).order_by("is_closed", Lower("name"))
