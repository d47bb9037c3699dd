"""What an exact best response gains against a bot in the Duel's one-card round."""

from dataclasses import replace
from functools import cache
from random import Random

import numpy as np

from games.engine.bots.duel import hard, medium
from games.engine.bots.duel.positions import DRAW, MOVES, REMEMBERED_BETS, Positions
from games.rules.duel.bets import COPIES, TRACK
from games.rules.duel.game import ROUNDS, Duel
from games.rules.state import CALL, Deal, OpenRound, PlacedBid, SeatView, Standing, State
from tools.duel_training.positions import joined

GAME = Duel({}, 2)
# The opener's health and the other's. The opener never has more, cannot make up a lead of 3, and
# is out of any bet's range from 4 up, so these stand for every last round that is still open.
HEALTHS = [(opener, opener + lead) for opener in (1, 2, 3, 4) for lead in (0, 1, 2)]
# The chance of each deal, by its two ranks.
DEALS = (COPIES - np.eye(len(TRACK))) * COPIES / (len(GAME.deck) * (len(GAME.deck) - 1))


def last_round(healths):
    return State.before_deal([Standing(1, health) for health in healths], 0, ROUNDS)


def view_of(healths, bets, rank):
    seat = len(bets) % 2
    bids = tuple(PlacedBid(turn % 2, MOVES[bet]) for turn, bet in enumerate(bets))
    return SeatView(seat, (f"{rank}S",), (), last_round(healths).seats, ROUNDS, seat, bids)


def score(state, seat):
    places = [standing.place for standing in state.seats]
    return (places[seat] == 1) / places.count(1)


@cache
def _scores(healths, shots, seat):
    """By the seat's rank and the other's, if these shots are fired."""
    before = replace(last_round(healths), mover=1 - shots[-1].seat)

    @cache
    def settled(*ranks):
        deal = Deal(tuple((f"{rank}S",) for rank in ranks))
        state = before.with_round(OpenRound(ROUNDS, 0, deal, shots))
        return score(GAME.play(state, state.turn, CALL).state, seat)

    named = [shot.code[-1] for shot in shots]
    blank = next(rank for rank in TRACK if rank not in named)
    ranks = [rank if rank in named else blank for rank in TRACK]
    return np.array([[settled(own, other) for other in ranks] for own in ranks])


class BestResponse:
    """Searches every line of betting that could matter, and forgets none of it.

    `policy(views)` gives the bot's chances of `MOVES`, from its last `memory` bets at most.
    A `reach` is the chance, for each rank that the bot may hold, that it bet as it did.
    """

    def __init__(self, policy, memory, healths, seat):
        self._policy, self._memory, self._healths, self._seat = policy, memory, healths, seat
        self._known_chances, self._known_ceilings = {}, {}

    def value(self):
        everything = np.ones(len(TRACK))
        search = self._bot_turn if self._seat else lambda *args: self._own_turn(*args)[0]
        return sum(search((), rank, everything, -1) for rank in range(len(TRACK)))

    def move(self, bets, rank):
        reach = np.ones(len(TRACK))
        for turn in range(1 - self._seat, len(bets), 2):
            reach = reach * self._chances(bets[:turn])[:, bets[turn]]
        return self._own_turn(bets, TRACK.index(rank), reach, -1)[1]

    def _own_turn(self, bets, rank, reach, floor):
        """The best worth and its move. A worth below `floor` need not be exact."""
        moves, ceilings = self._ceilings(bets)
        hopes, best = ceilings[:, rank] @ reach, (floor, None)
        for index in np.argsort(-hopes):
            move, worth = moves[index], hopes[index]
            if worth <= best[0] + 1e-12:
                break
            if move != DRAW:
                worth = self._bot_turn((*bets, move), rank, reach, best[0])
            if worth > best[0]:
                best = worth, move
        return best

    def _bot_turn(self, bets, rank, reach, floor):
        moves, ceilings = self._ceilings(bets)
        hopes = ceilings[:, rank] @ reach
        total = hopes.sum()
        for index in np.argsort(-hopes):
            if total <= floor + 1e-12:
                return floor
            if (move := moves[index]) != DRAW and hopes[index]:
                total -= hopes[index]
                onward = reach * self._chances(bets)[:, move]
                total += self._own_turn((*bets, move), rank, onward, floor - total)[0]
        return total

    def _ceilings(self, bets):
        """The moves, and each one's worth by both ranks if the bot's card were then shown."""
        own = len(bets) % 2 == self._seat
        key = own, bets[-2:] if own else bets[-self._memory :]
        if key not in self._known_ceilings:
            if own:
                legal = GAME.legal_moves(view_of(self._healths, bets, TRACK[0]))
                weights = {MOVES.index(move): 1 for move in legal}
            else:
                weights = {m: odds for m, odds in enumerate(self._chances(bets).T) if odds.any()}
            ceilings = [self._face_up(bets, move) * weights[move] for move in weights]
            self._known_ceilings[key] = list(weights), np.array(ceilings)
        return self._known_ceilings[key]

    def _face_up(self, bets, move):
        if move == DRAW:
            shots = view_of(self._healths, bets, TRACK[0]).bids[-2:]
            return DEALS * _scores(self._healths, shots, self._seat)
        _, ceilings = self._ceilings((*bets, move))
        return ceilings.sum(axis=0) if len(bets) % 2 == self._seat else ceilings.max(axis=0)

    def _chances(self, bets):
        if (key := bets[-self._memory :]) not in self._known_chances:
            view = view_of(self._healths, bets, TRACK[0])
            views = [replace(view, hand=(f"{rank}S",)) for rank in TRACK]
            self._known_chances[key] = self._policy(views)
        return self._known_chances[key]


def medium_policy(views):
    return np.array([np.array(MOVES) == medium.choose(GAME, view, Random(0)) for view in views])


def hard_policy(views):
    return hard.policy(joined([Positions.seen_in(view) for view in views]))


if __name__ == "__main__":
    print("Bot     Health  Opening  Replying   Gain")
    for name, *bot in (("hard", hard_policy, REMEMBERED_BETS), ("medium", medium_policy, 2)):
        gains = []
        for healths in HEALTHS:
            opening, replying = (BestResponse(*bot, healths, seat).value() for seat in (0, 1))
            # Against a perfect bot, the two would sum to 1.
            gains.append((opening + replying - 1) / 2)
            row = f"{healths[0]} v {healths[1]}  {opening:7.1%}  {replying:8.1%}  {gains[-1]:5.1%}"
            print(f"{name:8} {row}", flush=True)
        print(f"{name:8} mean {np.mean(gains):26.1%}")
