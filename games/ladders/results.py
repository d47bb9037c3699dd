"""Settled results, with where each point came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from accounts import clubs
from accounts.models import AuditEntry, Player
from games.engine import elo
from games.ladders.models import Entry, Ladder, RatedMatch


@dataclass(frozen=True)
class Share:
    """What one opponent was worth."""

    opponent: str
    rating: float
    expected: float
    score: float
    points: float


@dataclass(frozen=True)
class Change:
    player_key: int
    name: str
    place: int
    before: float
    points: float
    k: int
    shares: list[Share]

    @property
    def after(self) -> float:
        return self.before + self.points

    @property
    def shown(self) -> int:
        return elo.shown_change(self.before, self.points)

    @property
    def is_fast(self) -> bool:
        return self.k == elo.FAST_K


@dataclass(frozen=True)
class Result:
    match_id: str
    at: datetime
    is_void: bool
    is_ruled: bool
    drawn: bool
    outcome: str
    rounds: int
    changes: list[Change]


@dataclass(frozen=True)
class Ruling:
    by: str
    act: str
    by_a_player: bool
    at: datetime
    reason: str
    # Names with their places, best first. A void result has none.
    before: list[tuple[int, str]]
    after: list[tuple[int, str]]


def _shown_to(viewer: Player | None) -> Q:
    """A members-only club's tournament can be rated on a public ladder."""
    return clubs.visible_to(viewer, "match__club")


def at_positions(ladder: Ladder, positions: Sequence[int], viewer: Player | None) -> list[Result]:
    """Newest first."""
    found = ladder.matches.filter(_shown_to(viewer), position__in=positions)
    return _explained(found.order_by("-position"))


def among(
    ladder: Ladder, players: Sequence[Player | None], viewer: Player | None
) -> QuerySet[RatedMatch]:
    """The results at whose table all of these sat, newest first."""
    found = RatedMatch.objects.filter(_shown_to(viewer)).order_by("-position")
    for player in players:
        own = Entry.objects.filter(member__in=ladder.members.filter(player=player))
        found = found.filter(pk__in=own.values("result"))
    return found


def of_match(match_id: str) -> Result | None:
    found = _explained(RatedMatch.objects.filter(pk=match_id, position__isnull=False))
    return found[0] if found else None


def with_results(
    entries: Sequence[Entry], viewer: Player | None
) -> list[tuple[Entry, Result | None]]:
    """A season's reset has no result, and nor has a match that is hidden from the viewer."""
    keys = [entry.result_id for entry in entries]
    results = _explained(RatedMatch.objects.filter(_shown_to(viewer), pk__in=keys))
    by_match = {result.match_id: result for result in results}
    return [(entry, by_match.get(entry.result_id or "")) for entry in entries]


def rulings_on(result: Result) -> list[Ruling]:
    names = {str(change.player_key): change.name for change in result.changes}

    def named(places: dict[str, int]) -> list[tuple[int, str]]:
        return sorted((place, names[key]) for key, place in places.items())

    return [
        Ruling(
            by=str(row.by),
            act=row.act,
            by_a_player=str(row.by_id) in names,
            at=row.at,
            reason=row.reason,
            before=named(row.before),
            after=named(row.after),
        )
        for row in AuditEntry.objects.filter(match_id=result.match_id).select_related("by")
    ]


def _explained(matches: QuerySet[RatedMatch]) -> list[Result]:
    entries = Entry.objects.select_related("member__player").order_by("place", "pk")
    rows = (
        matches.select_related("match")
        .annotate(is_ruled=Exists(AuditEntry.objects.filter(match_id=OuterRef("pk"))))
        .prefetch_related(Prefetch("entries", entries))
    )
    return [
        Result(
            match_id=row.pk,
            at=row.entries.all()[0].at,
            is_void=row.state == RatedMatch.State.VOID,
            is_ruled=row.is_ruled,
            drawn=row.match.drawn,
            outcome=row.match.outcome,
            rounds=row.match.round_number,
            changes=[_change(entry, list(row.entries.all())) for entry in row.entries.all()],
        )
        for row in rows
    ]


def _change(entry: Entry, table: Sequence[Entry]) -> Change:
    me = _finisher(entry)
    shares = [
        Share(
            opponent=other.member.player.name,
            rating=other.before,
            expected=elo.expected(me.rating, other.before),
            score=elo.score(me.place, _finisher(other).place),
            points=elo.points_from(me, _finisher(other), len(table)),
        )
        for other in table
        if other != entry
    ]
    player, figures = entry.member.player, (me.place, entry.before, entry.change, entry.k)
    return Change(player.pk, player.name, *figures, shares)


def _finisher(entry: Entry) -> elo.Finisher:
    assert entry.place is not None
    return elo.Finisher(entry.before, entry.k, entry.place)
