"""A room's score and honours, lately and for all time."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Case, Count, F, Max, Q, QuerySet, Sum, When, Window
from django.db.models.functions import RowNumber
from django.utils.translation import gettext as _

from accounts.names import name_column
from games.matches.models import Match, Ruling, Seat
from games.matches.queries import IS_FINISHED_SEAT
from games.rooms import queries
from games.rooms.models import Honour, Member, Room
from games.rooms.terms import Pace
from games.rules.catalogue import GAMES

# An evening ends with a break this long, whatever the time of day.
EVENING_BREAK = timedelta(hours=6)
LATELY = timedelta(days=30)


@dataclass(frozen=True)
class MemberScore:
    """A match gives a point for each other seat that did not finish ahead."""

    rank: int
    member_id: int
    name: str
    points: int
    wins: int
    matches: int


@dataclass(frozen=True)
class HonourView:
    kind: Honour.Kind
    name: str
    match_id: str
    round_number: int
    move_number: int
    bid: str
    bid_words: str
    # Of the bid, by this player's own cards.
    chance: float


@dataclass(frozen=True)
class Board:
    title: str
    lines: list[MemberScore]
    honours: list[HonourView]


@dataclass(frozen=True)
class Score:
    tonight: Board
    all_time: Board


def score_of(room: Room, now: datetime) -> Score:
    """Play over days has no evenings, so there the last 30 days stand in for tonight."""
    if room.pace == Pace.DAYS:
        title, since = _("Last 30 days"), now - LATELY
    else:
        title = _("Tonight") if is_evening_on(room, now) or not room.dealt_at else _("Last time")
        since = room.evening_began_at or now
    return Score(
        _board(room, title, Q(match__ended_at__gte=since)), _board(room, _("All time"), Q())
    )


def is_evening_on(room: Room, now: datetime) -> bool:
    last_end = Match.objects.filter(party=room.party_id).aggregate(at=Max("ended_at"))["at"]
    is_recent = any(now - at < EVENING_BREAK for at in (last_end, room.dealt_at) if at)
    return queries.in_play(room).exists() or is_recent


def hand_over(old: Member, new: Member) -> None:
    """A match at which both sat counts once."""
    new.seats.add(*old.seats.exclude(match__in=new.seats.values("match")))
    old.seats.clear()


def _board(room: Room, title: str, which: Q) -> Board:
    members = room.members.exclude(status=Member.Status.REMOVED)
    seats = Seat.objects.filter(which, IS_FINISHED_SEAT, room_members__in=members.values("pk"))
    seats = seats.exclude(match__ruling=Ruling.VOID)
    return Board(title, _lines(seats), _honours(seats))


def _lines(seats: QuerySet[Seat]) -> list[MemberScore]:
    rows = (
        seats.values_list("room_members", name_column("room_members__player"))
        .annotate(points=Sum(F("match__seat_count") - F("place")))
        .annotate(wins=Count("pk", filter=Q(place=1)), matches=Count("pk"))
        .order_by("-points", "-wins", "room_members")
    )
    totals = [row[2:4] for row in rows]
    return [MemberScore(1 + totals.index(row[2:4]), *row) for row in rows]


def _honours(seats: QuerySet[Seat]) -> list[HonourView]:
    """The first to set a mark keeps it until it is beaten."""
    merit = Case(When(kind=Honour.Kind.BEST_BLUFF, then=-F("chance")), default=F("chance"))
    rank = Window(RowNumber(), partition_by="kind", order_by=[merit.desc(), "pk"])
    best = Honour.objects.filter(seat__in=seats.values("pk")).annotate(rank=rank).filter(rank=1)
    rows = best.order_by("kind").values_list(
        *("kind", name_column("seat__room_members__player"), "seat__match", "seat__match__game"),
        *("round_number", "move_number", "bid", "chance"),
    )
    return [
        HonourView(Honour.Kind(kind), name, match_id, round, move, bid, _words(game, bid), chance)
        for kind, name, match_id, game, round, move, bid, chance in rows
    ]


def _words(key: str, bid: str) -> str:
    return GAMES[key]({}, GAMES[key].seat_counts[0]).words(bid)
