"""The games and presets on offer."""

from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType

from games.rules.errors import InvalidRules
from games.rules.game import Game
from games.rules.house_rules import Rules, WordingRule
from games.rules.language import Text
from games.rules.language import gettext as _
from games.rules.phrasing import listed, quoted

# A game's only registration. The site offers them in this order.
_REGISTERED = (
    "games.rules.poker.game:Poker",
    "games.rules.duel.game:Duel",
)

GAMES: dict[str, type[Game]] = {game.key: game for game in map(resolve_name, _REGISTERED)}


@dataclass(frozen=True)
class Preset:
    _name: Text
    _summary: Text
    game: type[Game]
    rules: Rules

    @property
    def name(self) -> str:
        return str(self._name)

    @property
    def summary(self) -> str:
        return str(self._summary)


PRESETS = {
    key: Preset(name, summary, game, rules)
    for game in GAMES.values()
    for key, (name, summary, rules) in game.presets.items()
}


def module_in(package: str, name: str) -> ModuleType | None:
    """How the layers above find what they have for a game: in a module named by its key."""
    return import_module(f"{package}.{name}") if find_spec(f"{package}.{name}") else None


def set_up(key: str, rules: Rules, seat_count: int) -> Game:
    if key not in GAMES:
        raise InvalidRules(
            _("%(typed)s is not a game here. Try %(games)s.")
            % {"typed": quoted(key), "games": listed(list(GAMES), "or")}
        )
    return GAMES[key](rules, seat_count)


def preset_of(game: Game) -> Preset | None:
    """A preset is the same one with any number of rounds at once."""
    own = (preset for preset in PRESETS.values() if preset.game is type(game))
    seats, rules = game.seat_counts[0], game.rules
    at_once = {name: value for name, value in rules.items() if name == "open_rounds"}
    same = (each for each in own if each.game({**each.rules, **at_once}, seats).rules == rules)
    return next(same, None)


def variant_name(game: Game) -> str:
    """The game's title, with its preset or a note that it has house rules.

    Forfeits and the number of rounds at once leave the name as it is.
    """
    unnamed = {"open_rounds", *(r.name for r in game.house_rules if isinstance(r, WordingRule))}
    rules = {name: value for name, value in game.rules.items() if name not in unnamed}
    game = type(game)(rules, game.seat_count)
    if not game.unusual_rules:
        return game.title
    if preset := preset_of(game):
        return _("%(game)s, %(preset)s") % {"game": game.title, "preset": preset.name}
    return _("%(game)s, house rules") % {"game": game.title}
