"""The games and bots on offer, and each game's own templates."""

from collections.abc import Mapping

from django import template

from games.engine import bots
from games.lobby.next_level import level_after
from games.matches.table_view import TableView
from games.rules import catalogue
from games.rules.game import Game
from games.web.lobby.given_names import needs_a_name

register = template.Library()
register.filter("needs_a_name", needs_a_name)


@register.filter
def own(game: Game, name: str) -> list[str]:
    """For `{% include %}`: "table/KEY/board.html" if the game has it, else "table/board.html"."""
    folder, file = name.split("/")
    return [f"{folder}/{game.key}/{file}", name]


@register.simple_tag
def all_games() -> list[Game]:
    """Each under its standard rules."""
    return [standard_game(key) for key in catalogue.GAMES]


@register.simple_tag
def standard_game(key: str) -> Game:
    return catalogue.set_up(key, {}, catalogue.GAMES[key].seat_counts[0])


@register.filter
def first_preset(game: Game) -> str:
    return next(key for key, preset in catalogue.PRESETS.items() if preset.game is type(game))


@register.simple_tag
def bot_levels() -> Mapping[str, str]:
    return bots.LEVEL_NAMES


@register.filter
def next_level(table: TableView) -> str:
    """Its name, if the match leads to one."""
    level = level_after(table)
    return bots.LEVEL_NAMES[level] if level else ""
