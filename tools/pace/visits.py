"""People who look in a few times a day, and how many days a match takes them."""

import random
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import count

from games.engine import seat_order
from tools.pace.simulation import Played

A_FEW_TIMES = (2, 3)
_WAKES, _SLEEPS = 7, 23
# The standard deviation of a visit from its usual time, in hours.
_DRIFT = 0.5
_DAYS_KNOWN = 7
_MIDNIGHT = datetime(2027, 1, 1, tzinfo=UTC)


class Person:
    """Has a usual time in each equal part of the waking day. Times are hours from a midnight."""

    def __init__(self, visits_a_day: Sequence[int], rng: random.Random) -> None:
        visits = rng.choice(visits_a_day)
        part = (_SLEEPS - _WAKES) / visits
        self._usual = [_WAKES + part * (number + rng.random()) for number in range(visits)]
        self._rng, self._days = rng, dict[int, list[float]]()

    def visits_on(self, day: int) -> list[float]:
        if day not in self._days:
            self._days[day] = sorted(24 * day + self._rng.gauss(at, _DRIFT) for at in self._usual)
        return self._days[day]

    def next_visit(self, after: float) -> float:
        days = count(int(after // 24) - 1)
        return next(at for day in days for at in self.visits_on(day) if at > after)

    def hours_as_known(self) -> seat_order.Hours | None:
        """To the site, after a week in which they moved at every visit."""
        visits = (at for day in range(-_DAYS_KNOWN, 0) for at in self.visits_on(day))
        moves = [_MIDNIGHT + timedelta(hours=at) for at in visits]
        return seat_order.usual_hours(moves, None, _MIDNIGHT)


def ends_at(match: Played, seated: Sequence[Person], start: float) -> float:
    for seat in match.waited_for:
        start = seated[seat].next_visit(start)
    return start


def days_at_a_table(
    match: Played, visits_a_day: Sequence[int], rng: random.Random, by_hours: bool = False
) -> float:
    """With new people, from some time of the day. Their seats are drawn, unless `by_hours`."""
    people = [Person(visits_a_day, rng) for _ in match.places]
    if by_hours:
        order = seat_order.quickest_order([each.hours_as_known() for each in people], rng)
        people = [people[index] for index in order]
    start = rng.uniform(_WAKES, _SLEEPS)
    return (ends_at(match, people, start) - start) / 24


def days_of_a_swiss(
    matches: Sequence[Played],
    players: int,
    stages: int,
    visits_a_day: Sequence[int],
    rng: random.Random,
) -> float:
    """Each table plays one of these matches, and each stage waits for its slowest table."""
    people, seats = [Person(visits_a_day, rng) for _ in range(players)], len(matches[0].places)
    start = now = rng.uniform(_WAKES, _SLEEPS)
    for _stage in range(stages):
        rng.shuffle(people)
        tables = [people[first : first + seats] for first in range(0, players, seats)]
        now = max(ends_at(rng.choice(matches), table, now) for table in tables)
    return (now - start) / 24
