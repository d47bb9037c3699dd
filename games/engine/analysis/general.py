"""For a game in which a call has a loser: a showdown won is +1, and one lost is -1."""

from collections.abc import Callable
from fractions import Fraction

from games.engine.analysis.rounds import SeenRound, Stake
from games.rules.game import Game
from games.rules.state import CALL, SeatView

# A called bid's odds leave out how well its caller read the bidder, which is skill.
LUCK_IS_FAIR = False
_CLEARLY_SAFER = Fraction(1, 4)


def stakes(game: Game, round: SeenRound) -> list[Stake]:
    """By the odds alone."""
    return priced(game, round, lambda view: float(game.chance(view, round.bids[-1].code)))


def priced(
    game: Game, round: SeenRound, bidders_chance: Callable[[SeatView], float]
) -> list[Stake]:
    """The called bid is priced from the bidder's seat, unless the caller's cards settle it."""
    assert round.result is not None
    if round.result.loser is None:
        return []
    (bidder, code), caller, bids = round.bids[-1], round.result.ended_by, len(round.bids)
    chance = float(game.chance(round.view(caller, bids), code))
    if 0 < chance < 1:
        chance = bidders_chance(round.view(bidder, bids))
    expected, actual = 2 * chance - 1, 1 if round.result.loser == caller else -1
    return [Stake(bidder, expected, actual), Stake(caller, -expected, -actual)]


def better_than_calling(game: Game, view: SeatView) -> str | None:
    """If a call would probably lose: the lowest raise that is clearly safer, called at once."""
    call_wins = 1 - game.chance(view, view.bids[-1].code)
    if call_wins >= Fraction(1, 2):
        return None
    enough = call_wins + _CLEARLY_SAFER
    raises = (move for move in game.legal_moves(view) if move != CALL)
    return next((code for code in raises if game.chance(view, code) >= enough), None)
