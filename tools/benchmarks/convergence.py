"""How soon ratings find players' true order, and how far their mean drifts.

Prints the figures behind docs/ladders.md. Seeded, and needs no database.
"""

import random
from bisect import bisect_left, bisect_right
from collections import Counter, deque
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from itertools import product
from math import log
from statistics import correlation, fmean, median, pstdev, stdev
from typing import NamedTuple

from games.engine import elo, seating

SEATINGS = ("random", "drawn")
HOURS_BETWEEN_DRAWS = 6
# As long as the site remembers a meeting.
RECENT_DAYS = 7
DAYS_BETWEEN_NEWCOMERS = 2
NEWCOMERS_WEAKER_BY = 200
MATCHES_BEFORE_LEAVING = 20


class Setting(NamedTuple):
    spread: int
    seats: int
    seating: str
    newcomers: str = "none"  # Or "stay", or "leave".
    players: int = 160
    days: int = 200


class Day(NamedTuple):
    """Where things stand at its end. All but `drift_of_all` are of the original players."""

    matches: float
    rank_correlation: float
    rating_spread: float
    drift_of_originals: float
    drift_of_all: float


@dataclass
class Player:
    key: int
    strength: float
    rating: float = elo.START
    matches: int = 0
    waited: timedelta = timedelta(0)
    opponents_by_day: deque = field(default_factory=lambda: deque(maxlen=RECENT_DAYS))


def ranks(values):
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, each) + bisect_right(ordered, each)) / 2 for each in values]


def spearman(these, those):
    return correlation(ranks(these), ranks(those))


def finishing_order(table, rng):
    """Plackett-Luce, as a race of exponential times: any two finish as Elo expects of them."""
    return sorted(table, key=lambda each: log(rng.expovariate(1), 10) - each.strength / 400)


def random_tables(players, seats, rng):
    shuffled = rng.sample(players, len(players))
    return [shuffled[end - seats : end] for end in range(seats, len(shuffled) + 1, seats)]


def drawn_tables(players, seats):
    waiting, tables = {player.key: player for player in players}, []
    met = {
        player.key: Counter(key for day in player.opponents_by_day for key in day)
        for player in players
    }
    for _ in range(24 // HOURS_BETWEEN_DRAWS):
        waiters = [
            seating.Waiter(key, player.rating, player.waited, (), met[key])
            for key, player in waiting.items()
        ]
        tables += [[waiting.pop(key) for key in table] for table in seating.draw(waiters, seats)]
        for player in waiting.values():
            player.waited += timedelta(hours=HOURS_BETWEEN_DRAWS)
    return tables


def play(table, rng):
    order = finishing_order(table, rng)
    finishers = [
        elo.Finisher(player.rating, elo.k_after(player.matches), place)
        for place, player in enumerate(order, 1)
    ]
    for player, change in zip(order, elo.changes(finishers), strict=True):
        player.rating += change
        player.matches += 1
        player.waited = timedelta(0)
        player.opponents_by_day[-1].extend(other.key for other in table if other is not player)


def play_day(players, setting, rng):
    if setting.seating == "drawn":
        tables = drawn_tables(players, setting.seats)
    else:
        tables = random_tables(players, setting.seats, rng)
    for player in players:
        player.opponents_by_day.append([])
    for table in tables:
        play(table, rng)


def observe(originals, active):
    ratings = [player.rating for player in originals]
    return Day(
        matches=fmean(player.matches for player in originals),
        rank_correlation=spearman(ratings, [player.strength for player in originals]),
        rating_spread=pstdev(ratings),
        drift_of_originals=fmean(ratings) - elo.START,
        drift_of_all=fmean(player.rating for player in active) - elo.START,
    )


@cache
def simulate(setting, seed):
    rng = random.Random(seed)
    originals = [Player(key, rng.gauss(0, setting.spread)) for key in range(setting.players)]
    newcomers, days = [], []
    for day in range(setting.days):
        if setting.newcomers != "none" and day % DAYS_BETWEEN_NEWCOMERS == 0:
            strength = rng.gauss(-NEWCOMERS_WEAKER_BY, setting.spread)
            newcomers.append(Player(setting.players + day, strength))
        play_day(originals + newcomers, setting, rng)
        if setting.newcomers == "leave":
            newcomers = [each for each in newcomers if each.matches < MATCHES_BEFORE_LEAVING]
        days.append(observe(originals, originals + newcomers))
    return days


def matches_to_reach(target, runs):
    """The median and range over the runs. One that never gets there counts as the slowest."""
    never = float("inf")
    needed = sorted(
        next((day.matches for day in days if day.rank_correlation >= target), never)
        for days in runs
    )
    if median(needed) == never:
        return f"not reached in {needed.count(never)} of {len(runs)}"
    slowest = "not reached" if needed[-1] == never else f"{needed[-1]:.0f}"
    return f"{median(needed):.0f} ({needed[0]:.0f} to {slowest})"


def mean_and_sd(values, places, sign=""):
    return f"{fmean(values):{sign}z.{places}f} ± {stdev(values):.{places}f}"


def convergence_row(setting, seeds):
    runs = [simulate(setting, seed) for seed in seeds]
    quarter = setting.days // 4

    def mean_correlations(part):
        return [fmean(day.rank_correlation for day in days[part]) for days in runs]

    return {
        "Strength sd": setting.spread,
        "Seats": setting.seats,
        "Seating": setting.seating,
        "Matches to 0.8": matches_to_reach(0.8, runs),
        "Matches to 0.9": matches_to_reach(0.9, runs),
        "Day 10": mean_and_sd(mean_correlations(slice(9, 10)), 2),
        "Third quarter": mean_and_sd(mean_correlations(slice(-2 * quarter, -quarter)), 3),
        "Last quarter": mean_and_sd(mean_correlations(slice(-quarter, None)), 3),
        "Rating sd": mean_and_sd([days[-1].rating_spread for days in runs], 0),
        "Matches played": f"{fmean(days[-1].matches for days in runs):.0f}",
    }


def drift_row(setting, seeds):
    ends = [simulate(setting, seed)[-1] for seed in seeds]
    return {
        "Newcomers": setting.newcomers,
        "Seating": setting.seating,
        "Everyone still playing": mean_and_sd([day.drift_of_all for day in ends], 1, "+"),
        "Original players": mean_and_sd([day.drift_of_originals for day in ends], 1, "+"),
    }


def print_table(rows):
    print("|", " | ".join(rows[0]), "|")
    print("|---" * len(rows[0]) + "|")
    for row in rows:
        print("|", " | ".join(map(str, row.values())), "|")
    print(flush=True)


def main(seeds=range(5), **size):
    closed = product((100, 200), (2, 4, 8), SEATINGS)
    print_table([convergence_row(Setting(*each, **size), seeds) for each in closed])
    streams = [
        Setting(200, 2, how, newcomers, **size)
        for newcomers, how in product(("none", "stay", "leave"), SEATINGS)
    ]
    print_table([drift_row(setting, seeds) for setting in streams])


if __name__ == "__main__":
    main()
