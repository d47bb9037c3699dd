"""Prints the figures in docs/playing.md, from matches that the estimate was not fitted to."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from statistics import fmean, median, quantiles

from games.engine import clocks, open_rounds
from games.engine.length import durations, expected_play
from games.rules.catalogue import PRESETS
from games.rules.game import Game
from tools.pace import markdown, visits
from tools.pace.simulation import Played, play_matches

_MATCHES_BY_SEATS = {2: 300, 4: 150, 6: 60, 8: 40}
# Each is one of those matches, with people of its own.
_TABLES = 600
_SWISSES = 300


def tables() -> Iterator[str]:
    by_seats = [f"{seats} seats" for seats in _MATCHES_BY_SEATS]
    single = [fmean(each.waits for each in _played("classic", n, 1)) for n in _MATCHES_BY_SEATS]
    usual = [fmean(each.waits for each in _played("classic", n)) for n in _MATCHES_BY_SEATS]
    yield markdown.table(
        ("Mean waits in Classic", *by_seats),
        [
            ["One round", *(f"{waits:.1f}" for waits in single)],
            ["Several", *(f"{waits:.1f}" for waits in usual)],
            ["Share", *(f"{few / many:.2f}" for few, many in zip(usual, single, strict=True))],
        ],
    )
    yield markdown.table(("Median days (the estimate)", *by_seats), map(_days_row, PRESETS))
    yield markdown.table(
        ("Visits a day", "Median days at four seats, drawn", "By hours", "One round, drawn"),
        map(_seating_row, [(1,), (2,), visits.A_FEW_TIMES]),
    )
    yield markdown.table(
        ("Visits a day", "Median days of a Swiss of 16", "19 in 20 end within"),
        map(_swiss_row, [(1,), (2,), visits.A_FEW_TIMES]),
    )


def _game(key: str, seats: int) -> Game:
    """As the form sets it up."""
    preset = PRESETS[key]
    return open_rounds.to_suit(preset.game(preset.rules, seats), clocks.DEFAULT_CLOCK)


@cache
def _played(key: str, seats: int, rounds_at_once: int | None = None) -> list[Played]:
    game = _game(key, seats)
    game = open_rounds.set_to(game, rounds_at_once or game.open_rounds)
    return play_matches(game, _MATCHES_BY_SEATS[seats], seed=f"report {key} {seats}")


def _days(matches: Sequence[Played], visits_a_day: Sequence[int], by_hours: bool = False) -> str:
    rng = random.Random("people")
    drawn = rng.choices(matches, k=_TABLES)
    return f"{median(visits.days_at_a_table(m, visits_a_day, rng, by_hours) for m in drawn):.1f}"


def _days_row(key: str) -> list[str]:
    row = [PRESETS[key].name]
    for seats in _MATCHES_BY_SEATS:
        if seats in PRESETS[key].game.seat_counts and (play := expected_play(_game(key, seats))):
            seconds = durations.usual_seconds(play, seats, clocks.DEFAULT_CLOCK, [None] * seats)
            days = _days(_played(key, seats), visits.A_FEW_TIMES)
            row.append(f"{days} ({seconds / clocks.DAY:.1f})")
    return row


def _seating_row(visits_a_day: Sequence[int]) -> list[object]:
    usual, single = _played("classic", 4), _played("classic", 4, 1)
    days = [_days(usual, visits_a_day, by_hours) for by_hours in (False, True)]
    return [visits_a_day, *days, _days(single, visits_a_day)]


def _swiss_row(visits_a_day: Sequence[int]) -> list[object]:
    rng, matches = random.Random("swiss"), _played("classic", 2)
    days = [visits.days_of_a_swiss(matches, 16, 4, visits_a_day, rng) for _ in range(_SWISSES)]
    return [visits_a_day, f"{median(days):.1f}", f"{quantiles(days, n=20)[-1]:.1f}"]


if __name__ == "__main__":
    for table in tables():
        print(table, flush=True)
