"""How a showdown lays a bid out, card by card."""

from dataclasses import dataclass

from games.rules.cards import Card


@dataclass(frozen=True)
class Slot:
    """One card that the bid asks for, and the card that fills it, if any does."""

    rank: str | None
    suit: str | None
    card: Card | None
    is_wild: bool = False
