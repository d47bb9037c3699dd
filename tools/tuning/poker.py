"""Tunes poker's medium and hard bots, and prints their settings. See docs/contributing.md.

Each step nudges every setting at random, plays one round with that and with the opposite nudge,
and moves a little towards whichever did not lose it. The result is the mean of the second half.
"""

import random
import sys
from dataclasses import replace
from functools import cache, partial

import numpy as np
from tqdm import trange

from games.engine.bots.poker import easy, hard, medium
from games.engine.bots.poker.opponent import Opponent
from games.rules.poker.game import Poker
from games.rules.state import Standing, State

PACE = 0.02
RULES = [{}, {}, {}, {"wild_twos": False}, {"board": 3}, {"order": "odds"}]
# Each setting's nudge, and its least and greatest value.
MEDIUM = medium.Thresholds(
    doubt=(0.08, -1, 1),
    way_out=(0.2, 0, 3),
    suspicion=(0.2, 0, 3),
    comfort=(0.1, 0.3, 1),
    pressure=(0.08, -1, 1),
)
# With no pressure, eight of them creep through a thousand safe bids a match.
CROWDED = MEDIUM._replace(pressure=(0.04, 0.02, 1))
HARD = Opponent(
    doubt=(0.08, -1, 1),
    way_out=(0.2, 0, 3),
    suspicion=(0.2, 0, 3),
    blur=(0.07, 0.1, 1),
    whim=(0.02, 0.025, 0.3),
    sceptics=(0.1, 0.15, 0.85),
    care=(1.5, 2, 9),
    comfort=(0.1, 0.4, 1),
    ambition=(0.2, -1, 1),
    bluffs=(0.06, 0.1, 0.45),
    stretches=(0.08, 0.08, 0.4),
)
# Reveals little: it makes its likeliest raise, and is quick to call.
CAUTIOUS = medium.Medium(*[medium.Thresholds(0.3, 1, 1, 1, 0)] * 2)


def trapper(game, view, rng):
    """Mostly makes its first bid of a round from a hand that it does not have."""
    if any(bid.seat == view.seat for bid in view.bids) or rng.random() < 0.3:
        return CAUTIOUS(game, view, rng)
    unseen = [card for card in game.deck if card not in view.board]
    return medium.choose(game, replace(view, hand=tuple(rng.sample(unseen, len(view.hand)))), rng)


def rounds_lost(rivals, pool, seats, rng):
    """Whether each rival loses, in the same seat of the same deal against the same players."""
    game, luck = Poker(rng.choice(RULES), seats), rng.random()
    standings = tuple(Standing(rng.choice([2, 2, 3, 3, 4, 5])) for _ in range(seats))
    start = game.deal_all(State.before_deal(standings, rng.randrange(seats)), rng)
    others = rng.choices(pool, k=seats - 1)

    @cache
    def move(strategy, view):
        return strategy(game, view, random.Random(luck + len(view.bids)))

    for rival in rivals:
        state, result = start, None
        while result is None:
            seat = state.turn
            chosen = move([rival, *others][seat], game.view(state, seat))
            state, result = game.play(state, seat, chosen)
        yield result.loser == 0


def tune(bot_with, start, ranges, pool, seat_counts, steps):
    rng, (size, least, greatest) = random.Random("tuning"), np.array(ranges).T
    now, path = np.array(start, dtype=float), []
    for _ in trange(steps, disable=None, leave=False):
        nudge = size * rng.choices([-1, 1], k=len(now))
        rivals = [bot_with(start._make((now + sign * nudge).tolist())) for sign in (1, -1)]
        ahead, behind = rounds_lost(rivals, pool, rng.choice(seat_counts), rng)
        now = np.clip(now + PACE * nudge * (behind - ahead), least, greatest)
        path.append(now)
    return start._make(np.mean(path[steps // 2 :], axis=0).round(2).tolist())


def tune_medium():
    pool = [*[easy.choose] * 6, medium.choose, hard.choose]
    for name, ranges, seat_counts, steps in (
        ("heads_up", MEDIUM, [2], 15_000),
        ("crowded", CROWDED, [3, 4, 6], 6_000),
    ):
        start = getattr(medium.choose, name)
        best = tune(lambda each: medium.Medium(each, each), start, ranges, pool, seat_counts, steps)
        print(f"{name}={best}", flush=True)


def tune_hard():
    pool = [easy.choose, medium.choose, hard.choose, CAUTIOUS, trapper]
    print(
        tune(
            partial(hard.Hard, strangers_wildness=0),
            hard.choose.honest,
            HARD,
            pool,
            [2, 2, 2, 3, 4],
            8_000,
        )
    )


if __name__ == "__main__":
    {"medium": tune_medium, "hard": tune_hard}[sys.argv[1]]()
