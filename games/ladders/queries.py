"""Ladders as they are listed, and a player's part in them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Lower

from accounts.clubs import joined, visible_to
from accounts.models import ClubMember, Player
from games.engine import elo
from games.ladders.members import MAY_PLAY
from games.ladders.models import Entry, FinalStanding, Ladder, Member, RatedMatch
from games.ladders.trophies import TROPHIES
from games.matches.models import Match
from games.matches.queries import LIST_LENGTH, views_of
from games.matches.table_view import TableView

Status = Member.Status


class Label(NamedTuple):
    """What a list of matches says of a rated one."""

    # The name of the ladder, if it is a club's.
    ladder: str | None
    change: int | None


def labels(tables: Iterable[TableView], player: Player | None = None) -> dict[str, Label]:
    """By match, with what each did to this player's rating."""
    own = Entry.objects.filter(result=OuterRef("pk"), member__player=player, k__gt=0)
    rows = RatedMatch.objects.filter(
        pk__in=[table.id for table in tables if table.rated]
    ).values_list(
        "pk",
        "ladder__name",
        "ladder__club",
        *(Subquery(own.values(name)) for name in ("before", "change")),
    )
    return {
        key: Label(
            name if club else None,
            None if change is None else elo.shown_change(before, change),
        )
        for key, name, club, before, change in rows
    }


def slowest_tables(ladder: Ladder) -> list[TableView]:
    """The running matches that have waited longest for a move, as anyone would see them."""
    unsettled = ladder.matches.filter(state=RatedMatch.State.UNSETTLED).values("pk")
    running = Match.objects.filter(pk__in=unsettled, refereed=False).exclude(turn_started_at=None)
    return views_of(running.order_by("turn_started_at", "pk")[:LIST_LENGTH], None)


def in_own_clubs(player: Player) -> list[Ladder]:
    own = joined().filter(player=player).values("club")
    return list(of_clubs(player).filter(club__in=own))


def of_clubs(viewer: Player | None) -> QuerySet[Ladder]:
    ladders = Ladder.objects.filter(visible_to(viewer)).exclude(club=None).select_related("club")
    return ladders.order_by("is_closed", Lower("name"), "pk")


def open_to(viewer: Player | None) -> QuerySet[Ladder]:
    """`members.why_barred` as a query: those on which the viewer could start a match."""
    in_clubs = ClubMember.objects.filter(player=viewer)
    open_to_all = Q(club__by_invitation=False, club__needs_approval=False, club__members_only=False)
    removed = Member.objects.filter(player=viewer, status=Status.REMOVED)
    return Ladder.objects.filter(
        Q(club=None)
        | open_to_all
        | Q(club__in=in_clubs.filter(status__in=MAY_PLAY).values("club")),
        ~Exists(in_clubs.filter(club=OuterRef("club"), status=ClubMember.Status.REMOVED)),
        ~Exists(removed.filter(ladder=OuterRef("pk"))),
        is_closed=False,
    )


def tables_open_to(viewer: Player | None) -> Q:
    """The matches whose ladder, if they have one, would let the viewer sit down."""
    return Q(rated=False) | Q(rating__ladder__in=open_to(viewer).filter(drawn_only=False))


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
