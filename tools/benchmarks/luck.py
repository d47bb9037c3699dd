"""How much of a difference in skill a review takes for luck. Fair luck would average zero."""

from random import Random
from statistics import fmean, stdev

from games.engine.analysis.rounds import SeenRound
from games.engine.analysis.yardsticks import YARDSTICKS
from games.engine.bots import choose_move
from games.rules.catalogue import set_up
from tests.support.rigged import shuffled


def stakes_of_a_match(game, levels, rng):
    """Those of seat 0."""
    state = game.start(rng.randrange(2))
    while state.outcome is None:
        state, result = shuffled(game, state, rng), None
        while result is None:
            last, seats, seat = state.round, state.seats, state.turn
            move = choose_move(levels[seat], game, game.view(state, seat), rng)
            state, result = game.play(state, seat, move)
        seen = SeenRound(
            *(last.number, last.opener, seats, tuple(map(game.lives, state.seats))),
            *(last.deal.hands, last.deal.board, last.bids, result, last.deal),
        )
        yield from (stake for stake in YARDSTICKS[game.key].stakes(game, seen) if stake.seat == 0)


def measure(key, levels, matches):
    """The first level's result and luck in each match."""
    game, rng = set_up(key, {}, 2), Random(0)
    played = [list(stakes_of_a_match(game, levels, rng)) for _ in range(matches)]
    return [[sum(getattr(s, part) for s in each) for each in played] for part in ("actual", "luck")]


if __name__ == "__main__":
    for key, matches in (("duel", 1000), ("poker", 200)):
        for levels in (("hard", "medium"), ("hard", "easy"), ("medium", "easy")):
            result, luck = (
                f"{fmean(each):+.2f} ± {stdev(each) / matches**0.5:.2f}"
                for each in measure(key, levels, matches)
            )
            print(f"{key}, {' against '.join(levels)}: result {result}, luck {luck}", flush=True)
