"""What an exact best response gains against a bot in the Duel's one-card round."""

from dataclasses import replace
from functools import cache
from random import Random

import numpy as np

from games.rules.duel.bets import TRACK
from games.rules.duel.game import COPIES, ROUNDS, Duel
from games.rules.state import CALL, Deal, PlacedBid, SeatView, Standing, State
from games.strategies.duel import hard, medium
from games.strategies.duel.positions import DRAW, MOVES

GAME = Duel({}, 2)
# The opener's health and the other's. The opener never has more, and two cards do at most 2
# damage, so by the rules these stand for every last round that is still open.
HEALTHS = [(opener, opener + lead) for opener in (1, 2, 3) for lead in (0, 1, 2)]
# The chance of each deal, by its two ranks.
DEALS = (COPIES - np.eye(len(TRACK))) * COPIES / (len(GAME.deck) * (len(GAME.deck) - 1))


def last_round(healths):
    return State(tuple(Standing(1, health) for health in healths), ROUNDS, opener=0)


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
    before = replace(last_round(healths), bids=shots)

    @cache
    def settled(*ranks):
        state = replace(before, deal=Deal(tuple((f"{rank}S",) for rank in ranks)))
        return score(GAME.play(state, state.turn, CALL).state, seat)

    named = [shot.code[-1] for shot in shots]
    blank = next(rank for rank in TRACK if rank not in named)
    ranks = [rank if rank in named else blank for rank in TRACK]
    return np.array([[settled(own, other) for other in ranks] for own in ranks])


class BestResponse:
    """Searches every line of betting that the bot can reach, and forgets none of it.

    `policy(view)` gives the bot's chance of each of `MOVES`, from the last three bets at most.
    A `reach` is the chance, for each rank that the bot may hold, that it bet as it did. Every
    worth is listed by the responder's rank.
    """

    def __init__(self, policy, healths, seat):
        self._healths, self._seat = healths, seat
        self._policy = cache(lambda bets, rank: policy(view_of(healths, bets, rank)))
        self._search = cache(self._search)

    def value(self):
        return self._worth((), np.ones(len(TRACK))).sum()

    def move(self, bets, rank):
        reach = np.ones(len(TRACK))
        for turn in range(1 - self._seat, len(bets), 2):
            reach = self._reaches(bets[:turn], reach)[bets[turn]]
        mine = TRACK.index(rank)
        return max(self._legal(bets), key=lambda move: self._after(bets, move, reach)[mine])

    def _worth(self, bets, reach):
        # Older bets live on in the reach. They go in pairs, so that the turn stays the same.
        recent = bets[-3:] if len(bets) % 2 else bets[-4:]
        return reach.sum() * self._search(recent, tuple(reach / reach.sum()))

    def _search(self, bets, reach):
        reach = np.array(reach)
        if len(bets) % 2 != self._seat:
            reaches = self._reaches(bets, reach)
            made = np.flatnonzero(reaches.any(axis=1))
            return sum(self._after(bets, move, reaches[move]) for move in made)
        best, known = np.zeros(len(TRACK)), np.diag(reach)[reach > 0]
        for move in reversed(self._legal(bets)):
            # A move can do no better than it would with the bot's card face up.
            ceiling = sum(self._after(bets, move, one_rank) for one_rank in known)
            if len(known) == 1:
                best = np.maximum(best, ceiling)
            elif (ceiling > best + 1e-12).any():
                best = np.maximum(best, self._after(bets, move, reach))
        return best

    def _after(self, bets, move, reach):
        if move != DRAW:
            return self._worth((*bets, move), reach)
        shots = view_of(self._healths, bets, TRACK[0]).bids[-2:]
        return DEALS * _scores(self._healths, shots, self._seat) @ reach

    def _legal(self, bets):
        moves = GAME.legal_moves(view_of(self._healths, bets, TRACK[0]))
        return [MOVES.index(move) for move in moves]

    def _reaches(self, bets, reach):
        reaches = np.zeros((len(MOVES), len(TRACK)))
        for rank in np.flatnonzero(reach):
            reaches[:, rank] = reach[rank] * self._policy(bets, TRACK[rank])
        return reaches


def medium_policy(view):
    return np.array(MOVES) == medium.choose(GAME, view, Random(0))


def best_scores(policy, healths):
    """As the opener, and as the other. Against a perfect bot the two sum to 1."""
    return [BestResponse(policy, healths, seat).value() for seat in (0, 1)]


if __name__ == "__main__":
    print("Bot     Health  Opening  Replying   Gain")
    for name, policy in (("medium", medium_policy), ("hard", hard.policy)):
        gains = []
        for healths in HEALTHS:
            opening, replying = best_scores(policy, healths)
            gains.append((opening + replying - 1) / 2)
            row = f"{healths[0]} v {healths[1]}  {opening:7.1%}  {replying:8.1%}  {gains[-1]:5.1%}"
            print(f"{name:8} {row}", flush=True)
        print(f"{name:8} mean {np.mean(gains):27.1%}")
