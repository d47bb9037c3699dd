"""Liar's Poker is counted in showdowns: one won is +1, and one lost is -1."""

from fractions import Fraction
from statistics import fmean

from games.analysis.rounds import SeenRound, Stake
from games.rules.poker.game import Poker
from games.rules.state import CALL, SeatView, Standing
from games.strategies.poker.reading import chance_when_called

_CLEARLY_SAFER = Fraction(1, 4)


def lives(game: Poker, standing: Standing) -> int:
    return game.out_at - standing.cards


def stakes(game: Poker, round: SeenRound) -> list[Stake]:
    """By the odds alone, every honest bid would look like a fluke, and every good read too."""
    assert round.result is not None
    bidder, caller = round.bids[-1].seat, round.result.ended_by
    views = (round.view(seat, len(round.bids)) for seat in (bidder, caller))
    chances = [chance_when_called(game, view) for view in views]
    chance = next((each for each in chances if each in (0, 1)), fmean(chances))
    expected, actual = 2 * chance - 1, 1 if round.result.loser == caller else -1
    return [Stake(bidder, expected, actual), Stake(caller, -expected, -actual)]


def better_than_calling(game: Poker, view: SeatView) -> str | None:
    """If a call would probably lose: the lowest raise that is clearly safer, called at once."""
    call_wins = 1 - game.chance(view, view.bids[-1].code)
    if call_wins >= Fraction(1, 2):
        return None
    enough = call_wins + _CLEARLY_SAFER
    raises = (move for move in game.legal_moves(view) if move != CALL)
    return next((code for code in raises if game.chance(view, code) >= enough), None)
