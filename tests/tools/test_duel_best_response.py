from collections import Counter, defaultdict
from functools import cache
from itertools import permutations

import numpy as np
import pytest

from games.engine.bots.duel.positions import MOVES
from games.rules.state import Deal
from tools.benchmarks.duel_best_response import GAME, BestResponse, last_round, score


def coin_tosser(view):
    """Half the time it bets its own card, if it can. Otherwise it draws, or goes to the top."""
    legal, chances = GAME.legal_moves(view), np.zeros(len(MOVES))
    fallback = "call" if "call" in legal else "2xK" if "2xK" in legal else "3xK"
    honest = f"1x{view.hand[0][0]}"
    for move in (honest if honest in legal else fallback, fallback):
        chances[MOVES.index(move)] += 0.5
    return chances


def played_out(state, seat, respond):
    """The seat's expected score through the real rules, over all of the bot's coin tosses."""
    if state.outcome:
        return score(state, seat)
    view = GAME.view(state, state.turn)
    if state.turn == seat:
        bets = tuple(MOVES.index(bid.code) for bid in view.bids)
        chances = {respond(bets, view.hand[0][0]): 1}
    else:
        chances = {move: chance for move, chance in enumerate(coin_tosser(view)) if chance}
    return sum(
        chance * played_out(GAME.play(state, state.turn, MOVES[move]).state, seat, respond)
        for move, chance in chances.items()
    )


def unpruned(worlds, seat):
    """The best score over some weighted states that look alike to the seat, trying every move."""
    state = worlds[0][0]
    if state.outcome:
        return sum(weight * score(world, seat) for world, weight in worlds)
    if state.turn == seat:
        return max(
            unpruned([(GAME.play(world, seat, move).state, w) for world, w in worlds], seat)
            for move in GAME.legal_moves(GAME.view(state, seat))
        )
    by_move = defaultdict(list)
    for world, weight in worlds:
        chances = coin_tosser(GAME.view(world, world.turn))
        for move in np.flatnonzero(chances):
            after = GAME.play(world, world.turn, MOVES[move]).state
            by_move[move].append((after, weight * chances[move]))
    return sum(unpruned(alike, seat) for alike in by_move.values())


def every_deal(healths):
    pairs = Counter((first[0], second[0]) for first, second in permutations(GAME.deck, 2))
    for (first, second), ways in pairs.items():
        deal = Deal(((f"{first}S",), (f"{second}D",)))
        yield GAME.begin_round(last_round(healths), deal), ways / pairs.total()


@cache
def response(healths, seat):
    return BestResponse(lambda views: np.array([*map(coin_tosser, views)]), 2, healths, seat)


@pytest.mark.slow
@pytest.mark.parametrize(("healths", "seat"), [((2, 2), 0), ((1, 2), 1)])
def test_its_moves_score_what_it_claims_over_every_deal(healths, seat):
    best = response(healths, seat)
    respond = cache(best.move)
    total = sum(odds * played_out(state, seat, respond) for state, odds in every_deal(healths))
    assert best.value() == pytest.approx(total)


def test_a_search_without_pruning_finds_nothing_better():
    worlds = [world for world in every_deal((2, 2)) if world[0].round.deal.hands[0] == ("7S",)]
    total = sum(odds * played_out(state, 0, response((2, 2), 0).move) for state, odds in worlds)
    assert total == pytest.approx(unpruned(worlds, 0))


def test_it_finds_the_best_reply_that_can_be_worked_out_by_hand():
    def one_king(views):
        return np.array([np.array(MOVES) == ("call" if view.bids else "1xK") for view in views])

    # With a king, 2xK wins if the bot has one too, and loses if not. With none, nothing can hit,
    # and the match is drawn unless the bot has a king.
    expected = 3 / 39 * 2 / 38 + 36 / 39 * 35 / 38 / 2
    assert BestResponse(one_king, 1, (3, 3), seat=1).value() == pytest.approx(expected)
