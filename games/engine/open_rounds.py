"""How many rounds are open at once when nobody has said. The API leaves it at one."""

from games.engine import clocks
from games.rules.game import Game

RULE = "open_rounds"


def usual_count(seat_count: int, seconds_per_move: int) -> int:
    if not clocks.is_correspondence(seconds_per_move):
        return 1
    return 3 if seat_count <= 3 else 4


def set_to(game: Game, count: int) -> Game:
    """A game that has no such house rule stays as it is."""
    return type(game)({**game.rules, RULE: count}, game.seat_count) if RULE in game.rules else game


def to_suit(game: Game, seconds_per_move: int) -> Game:
    return set_to(game, usual_count(game.seat_count, seconds_per_move))
