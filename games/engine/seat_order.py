"""Orders a table's seats so that each player looks in soon after the one before. Plain Python."""

import random
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from itertools import pairwise, permutations
from typing import TypeAlias
from zoneinfo import ZoneInfo

# The share of a player's visits that falls in each hour of the day, in UTC.
Hours: TypeAlias = tuple[float, ...]

_DAY = range(24)
_WAKING_HOURS = range(8, 23)
_FEWEST_MOVES = 5
_VISITS_A_DAY = 2.5
# Nobody comes at their usual hour without fail.
_SUREST_VISIT = 0.9


def usual_hours(moves: Collection[datetime], zone: str | None, now: datetime) -> Hours | None:
    """From the times of a player's own moves, or else the daytime of their zone, if it is known."""
    if len(moves) >= _FEWEST_MOVES:
        # A sitting counts once, however many moves it holds.
        visits = {(at.date(), at.hour) for at in (move.astimezone(UTC) for move in moves)}
        hours = Counter(hour for _date, hour in visits)
    elif zone:
        today = now.astimezone(ZoneInfo(zone))
        hours = Counter(today.replace(hour=h, minute=0).astimezone(UTC).hour for h in _WAKING_HOURS)
    else:
        return None
    return tuple(hours[hour] / hours.total() for hour in _DAY)


def quickest_order(players: Sequence[Hours | None], rng: random.Random) -> list[int]:
    """Their indexes, clockwise. Ties, the first seat and the seats of the unknown go by lot."""
    drawn = rng.sample(range(len(players)), len(players))
    known = {index: hours for index in drawn if (hours := players[index])}
    if not known:
        return drawn
    waits = {index: _waits_for(hours) for index, hours in known.items()}
    # In whole minutes, so that equal orders tie exactly.
    minutes = {
        (one, other): round(60 * sum(known[one][hour] * waits[other][hour] for hour in _DAY))
        for one, other in permutations(known, 2)
    }
    first, *rest = known
    circles = ((first, *order) for order in permutations(rest))
    best = iter(
        min(circles, key=lambda c: sum(minutes.get(step, 0) for step in pairwise((*c, first))))
    )
    return [next(best) if index in known else index for index in drawn]


def _waits_for(hours: Hours) -> list[float]:
    """The mean hours until this player looks in, from each hour of the day."""
    chances = [min(_SUREST_VISIT, _VISITS_A_DAY * share) for share in hours]
    waits = []
    for start in _DAY:
        still_away, in_a_day = 1.0, 0.0
        for later in _DAY:
            in_a_day += still_away
            still_away *= 1 - chances[(start + 1 + later) % len(_DAY)]
        # Half of the visits in the starting hour itself come in time.
        waits.append((1 - chances[start] / 2) * in_a_day / (1 - still_away))
    return waits
