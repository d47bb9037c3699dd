"""Pairs whose results deserve an organiser's look. It proves nothing."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import combinations, groupby
from operator import itemgetter

from accounts.names import name_column
from games.engine import elo
from games.ladders.models import Ladder, Member, RatedMatch
from games.rules.state import Outcome

DAYS = 180
MOST_RESULTS = 10_000
MOST_PAIRS = 50
FEWEST_MEETINGS = 5
FEWEST_THROWN = 3
EARLY_ROUNDS = 2
_GIVEN_UP = (Outcome.RESIGNATION, Outcome.TIMEOUT, Outcome.NO_SHOW)


@dataclass
class Pair:
    """Of the tables that they chose. Each list has the first player's figure, then the second's."""

    names: list[str] = field(default_factory=list)
    meetings: int = 0
    given_up_early: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])
    points: list[float] = field(default_factory=lambda: [0.0, 0.0])
    # Of the matches of whichever has played fewer.
    share: float = 0.0


def suspicious_pairs(ladder: Ladder, now: datetime) -> list[Pair]:
    pairs, played, opponents = _count(ladder, now)
    found = {}
    for keys, pair in pairs.items():
        quieter = min(keys, key=played.__getitem__)
        pair.share = pair.meetings / played[quieter]
        # In a small club, or at large tables, everybody meets often.
        by_chance = opponents[quieter] / played[quieter] / (len(played) - 1)
        meets_often = pair.meetings >= FEWEST_MEETINGS and pair.share >= max(0.5, 2 * by_chance)
        is_thrown = pair.given_up_early >= max(FEWEST_THROWN, pair.meetings / 2)
        if meets_often or is_thrown:
            found[keys] = pair
    worst = sorted(found, key=lambda keys: (-found[keys].given_up_early, -found[keys].meetings))
    members = Member.objects.filter(pk__in={key for keys in worst[:MOST_PAIRS] for key in keys})
    names = dict(members.values_list("pk", name_column("player")))
    for keys in worst[:MOST_PAIRS]:
        found[keys].names = [names[key] for key in keys]
    return [found[keys] for keys in worst[:MOST_PAIRS]]


def _count(
    ladder: Ladder, now: datetime
) -> tuple[dict[tuple[int, int], Pair], Counter[int], Counter[int]]:
    """The pairs, by members' keys, and how many matches and opponents each member has had."""
    entries = ladder.entries.filter(
        position__gt=ladder.ledger_length - MOST_RESULTS,
        at__gt=now - timedelta(days=DAYS),
        result__state=RatedMatch.State.COUNTED,
    ).order_by("position", "member")
    of_match = [f"result__match__{name}" for name in ("id", "drawn", "outcome", "rounds_ended")]
    rows = entries.values_list(*of_match, "member", "before", "k", "place")
    pairs: defaultdict[tuple[int, int], Pair] = defaultdict(Pair)
    played: Counter[int] = Counter()
    opponents: Counter[int] = Counter()
    for (_, drawn, outcome, rounds), group in groupby(rows, itemgetter(slice(4))):
        table = {row[4]: elo.Finisher(*row[5:]) for row in group}
        played.update(table.keys())
        opponents.update(dict.fromkeys(table, len(table) - 1))
        for one, other in combinations(() if drawn else table, 2):
            pair = pairs[one, other]
            pair.meetings += 1
            pair.given_up_early += outcome in _GIVEN_UP and rounds <= EARLY_ROUNDS
            for side, (me, rival) in enumerate([(one, other), (other, one)]):
                pair.wins[side] += table[me].place < table[rival].place
                pair.points[side] += elo.points_from(table[me], table[rival], len(table))
    return pairs, played, opponents
