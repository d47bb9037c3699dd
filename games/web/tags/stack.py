"""What tells one open round from another."""

from django import template

from games.rules.game import Game

register = template.Library()

# stack.css has their colours.
_CLOTHS = 6


@register.filter
def cloth(number: int, game: Game) -> str:
    """The class that colours a round's felt, from its deal to its showdown."""
    return f"cloth-{number % _CLOTHS}" if game.open_rounds > 1 else ""


@register.filter
def at_round(url: str, number: int | str) -> str:
    return f"{url}{'&' if '?' in url else '?'}round={number}"
