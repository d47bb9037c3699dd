"""Pairs a round robin: by the Berger tables, and then by whatever games are still owed."""

from collections.abc import Sequence
from itertools import combinations

from games.engine.formats.event import Bye, Event, Table
from games.engine.formats.matching import Pair, cheapest_pairs
from games.engine.formats.tables import Meetings, bye, meetings, seat


def berger(players: int) -> list[list[Pair]]:
    """Each stage's pairs, of players numbered from 0. In an odd field one of them is left out."""
    size = players + players % 2
    last = size - 1
    stages = []
    for stage in range(last):
        pivot = stage * size // 2 % last
        pairs = [(last, pivot) if stage % 2 else (pivot, last)]
        pairs += [((pivot + step) % last, (pivot - step) % last) for step in range(1, size // 2)]
        stages.append([pair for pair in pairs if players not in pair])
    return stages


def owes_games(event: Event) -> bool:
    games = sum(table.bye is None for table in event.tables)
    players = len(event.entrants)
    return games < event.terms.cycles * players * (players - 1) // 2


def next_tables(event: Event) -> list[Table]:
    if not (event.is_all_decided or event.terms.all_at_once) or not owes_games(event):
        return []
    stage, met = event.last_stage + 1, meetings(event.tables)
    pairs = [
        (one, other)
        for one, other in _scheduled(event, stage)
        if met[one][other] < event.terms.cycles
    ]
    pairs += _catch_up(event, _unpaired(event, pairs), met)
    resting = [key for key in _unpaired(event, pairs) if key not in event.gone]
    return [seat(stage, pair, event.gone) for pair in pairs] + [
        bye(stage, key, Bye.REST) for key in resting
    ]


def _scheduled(event: Event, stage: int) -> list[Pair]:
    cycle = stages = berger(len(event.starters))
    if event.terms.cycles == 2:
        returns = [[(other, one) for one, other in pairs] for pairs in cycle]
        stages = cycle[:-2] + cycle[-2:][::-1] + returns
    pairs = stages[stage - 1] if stage <= len(stages) else []
    return [(event.starters[one], event.starters[other]) for one, other in pairs]


def _unpaired(event: Event, pairs: Sequence[Pair]) -> list[int]:
    paired = {key for pair in pairs for key in pair}
    return [key for key in event.seeds if key not in paired]


def _catch_up(event: Event, free: Sequence[int], met: Meetings) -> list[Pair]:
    """Those who have had the fewest games go first, so that the fewest stages are added."""
    games = [met[key].total() for key in free]
    costs = {
        (one, other): games[one] + games[other] + times
        for one, other in combinations(range(len(free)), 2)
        if (times := met[free[one]][free[other]]) < event.terms.cycles
    }
    pairs = cheapest_pairs(len(free), costs) if costs else []
    return [(free[one], free[other]) for one, other in pairs]
