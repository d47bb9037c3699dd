"""Liar's Poker is counted in showdowns: one won is +1, and one lost is -1."""

from fractions import Fraction

from games.analysis.rounds import SeenRound, Stake
from games.rules.poker.game import Poker
from games.rules.state import CALL, SeatView, Standing
from games.strategies.poker.reading import chance_when_called

_CLEARLY_SAFER = Fraction(1, 4)


def lives(game: Poker, standing: Standing) -> int:
    return game.out_at - standing.cards


def stakes(game: Poker, round: SeenRound) -> list[Stake]:
    """The called bid is priced from the bidder's seat, unless the caller's cards settle it.

    That takes a reading of the bids: by the odds alone, every good read would look like a fluke.
    """
    assert round.result is not None
    (bidder, code), caller, bids = round.bids[-1], round.result.ended_by, len(round.bids)
    chance = float(game.chance(round.view(caller, bids), code))
    if 0 < chance < 1:
        chance = chance_when_called(game, round.view(bidder, bids))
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
