"""Works every rating of a ladder out afresh, from its results alone."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from games.engine import elo
from games.ladders.models import Entry, Ladder, RatedMatch
from games.ladders.tally import RatingStep, Tally, count_reset, count_result

# Another machine's powers of ten may differ in the last digit.
TOLERANCE = 1e-9
_POSITIONS_A_READ = 1000


def differs(stored: Sequence[float], fresh: Sequence[float]) -> bool:
    return any(not abs(one - other) <= TOLERANCE for one, other in zip(stored, fresh, strict=True))


class Recount:
    """One pass over the ledger, as long as it was when the ladder was read. It takes no lock.

    `supposing` has other places for some positions, by member. No places make a result void.
    """

    def __init__(
        self, ladder: Ladder, supposing: Mapping[int, Mapping[int, int]] | None = None
    ) -> None:
        self.ladder = ladder
        self._supposed = supposing or {}
        self.tallies: defaultdict[int, Tally] = defaultdict(Tally)
        self._pulls = dict(ladder.seasons.values_list("position", "pull"))
        void = ladder.matches.filter(state=RatedMatch.State.VOID)
        self._void = set(void.values_list("position", flat=True)) - self._supposed.keys()
        self._void |= {position for position, places in self._supposed.items() if not places}

    def wrong_entries(self) -> Iterator[tuple[int, RatingStep]]:
        """The key of each, and what it should say. The tallies are whole once this is spent."""
        for position, group in groupby(self._rows(), itemgetter(0)):
            rows = list(group)
            for row, step in zip(rows, self._steps(position, rows), strict=True):
                if row[4:] != step and differs(row[4:], step):
                    yield row[1], step

    def _steps(self, position: int, rows: list[Any]) -> list[RatingStep]:
        players = [self.tallies[row[2]] for row in rows]
        if position in self._pulls:
            return [count_reset(player, self._pulls[position]) for player in players]
        if position in self._void:
            return [RatingStep(player.rating, 0.0, 0) for player in players]
        if places := self._supposed.get(position):
            return count_result(players, [places[row[2]] for row in rows])
        return count_result(players, [row[3] for row in rows])

    def _rows(self) -> Iterator[Any]:
        entries = self.ladder.entries.order_by("position", "pk")
        columns = entries.values_list("position", "pk", "member", "place", *RatingStep._fields)
        for first in range(1, self.ladder.ledger_length + 1, _POSITIONS_A_READ):
            last = min(first + _POSITIONS_A_READ - 1, self.ladder.ledger_length)
            yield from columns.filter(position__range=(first, last))


class Shift(NamedTuple):
    name: str
    before: int
    after: int


def forecast_shifts(ladder: Ladder, rulings: Mapping[str, Mapping[int, int]]) -> list[Shift]:
    """What rulings would do to the ratings, the largest shift first. It writes nothing.

    Each match has places by player, or none to be void.
    """
    supposing: dict[int, dict[int, int]] = defaultdict(dict)
    entries = Entry.objects.filter(result__in=list(rulings))
    for position, match_id, member, player in entries.values_list(
        "position", "result", "member", "member__player"
    ):
        supposing[position] |= {member: rulings[match_id][player]} if rulings[match_id] else {}
    if not supposing:
        return []
    recount = Recount(ladder, supposing)
    deque(recount.wrong_entries(), maxlen=0)
    found = (
        Shift(name, elo.shown(rating), elo.shown(recount.tallies[key].rating))
        for key, name, rating in ladder.members.values_list("pk", "player__username", "rating")
        if key in recount.tallies
    )
    moved = [shift for shift in found if shift.before != shift.after]
    return sorted(moved, key=lambda shift: (-abs(shift.after - shift.before), shift.name))
