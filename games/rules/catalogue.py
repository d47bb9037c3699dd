"""The games and presets on offer."""

from dataclasses import dataclass

from games.rules.duel.game import Duel
from games.rules.english import listed, quoted
from games.rules.errors import InvalidRules
from games.rules.game import Game
from games.rules.house_rules import Rules
from games.rules.poker.game import Poker

GAMES: dict[str, type[Game]] = {game.key: game for game in (Poker, Duel)}


@dataclass(frozen=True)
class Preset:
    name: str
    summary: str
    game: type[Game]
    rules: Rules


PRESETS = {
    "classic": Preset("Classic", "Twos are wild. Out at your sixth card.", Poker, {}),
    "quick": Preset("Quick", "Lose two rounds and you are out.", Poker, {"out_at": 4}),
    "holdem": Preset("Hold’em", "Three cards lie face up for all.", Poker, {"board": 3}),
    "odds": Preset("True odds", "Any less likely hand is a raise.", Poker, {"order": "odds"}),
    "duel": Preset("Duel", "Two gunslingers. Every bet is a shot.", Duel, {}),
}


def set_up(key: str, rules: Rules, seat_count: int) -> Game:
    if key not in GAMES:
        raise InvalidRules(f"{quoted(key)} is not a game here. Try {listed(list(GAMES), 'or')}.")
    return GAMES[key](rules, seat_count)


def preset_of(game: Game) -> Preset | None:
    own = (preset for preset in PRESETS.values() if preset.game is type(game))
    return next((each for each in own if each.game(each.rules, 2).rules == game.rules), None)


def variant_name(game: Game) -> str:
    """The game's title, with its preset or a note that it has house rules."""
    if not game.unusual_rules:
        return game.title
    preset = preset_of(game)
    return f"{game.title}, {preset.name if preset else 'house rules'}"
