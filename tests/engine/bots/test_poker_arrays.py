import random
from dataclasses import replace

import numpy as np
import pytest

from games.engine.bots.poker.bulk_odds import as_row, bulk_odds
from games.engine.bots.poker.position import Position
from games.rules.cards import DECK
from games.rules.catalogue import set_up
from games.rules.poker import probability
from games.rules.state import CALL, PlacedBid
from tests.support.rigged import VARIANTS, shuffled


@pytest.mark.parametrize("wild_twos", [True, False])
@pytest.mark.parametrize(("known", "in_play"), [(0, 8), (2, 4), (5, 13), (10, 40), (30, 30)])
def test_the_odds_in_bulk_are_those_of_the_rules(wild_twos, known, in_play):
    odds, rng = bulk_odds(wild_twos), random.Random(known)
    # The second hand is rich in twos and in a few other ranks.
    hands = [rng.sample(DECK, known), rng.sample(DECK[: known + 6], known)]
    bids = np.array(rng.sample(range(len(odds.bids)), 600))
    exact = [
        [
            float(probability(odds.bids[bid], hand, cards_in_play=in_play, wild_twos=wild_twos))
            for bid in bids
        ]
        for hand in hands
    ]
    found = odds.chances(np.array([as_row(hand) for hand in hands]), bids, in_play)
    np.testing.assert_allclose(found, exact, rtol=1e-6)


@pytest.mark.parametrize("variant", ["classic", "full table", "holdem 5", "true odds"])
def test_a_positions_raises_are_the_legal_ones(variant):
    game = set_up(*VARIANTS[variant])
    opening = game.view(shuffled(game, game.start(opener=0)), 0)
    standing = random.Random(0).sample(game.legal_moves(opening), 25)
    for view in [opening, *(replace(opening, bids=(PlacedBid(1, code),)) for code in standing)]:
        position = Position(game, view)
        legal = [move for move in game.legal_moves(view) if move != CALL]
        assert [position.code(bid) for bid in position.raises] == legal
