"""What happens on DRAW."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from games.rules.cards import Card
from games.rules.duel.bets import Bet, parse_bet
from games.rules.slots import Slot
from games.rules.state import Deal, PlacedBid


@dataclass(frozen=True)
class Shot:
    seat: int
    bet: Bet
    found: tuple[Card, ...]
    fired: bool
    # The health that the target lost, which for a killing shot can be less than the bet's tokens.
    damage: int
    target_health: int

    @property
    def target(self) -> int:
        return 1 - self.seat

    @property
    def slots(self) -> list[Slot]:
        """Every card of the bet's rank, and then a gap for each that it lacks."""
        gaps = [None] * (self.bet.tokens - len(self.found))
        return [Slot(self.bet.rank, None, card) for card in (*self.found, *gaps)]


class Health(NamedTuple):
    before: int
    after: int

    @property
    def lost(self) -> int:
        return self.before - self.after


@dataclass(frozen=True)
class Shootout:
    shots: tuple[Shot, ...]
    # By seat.
    health: tuple[Health, ...]

    @property
    def used(self) -> set[Card]:
        return {card for shot in self.shots for card in shot.found}


def cards_for(bet: Bet, deal: Deal) -> tuple[Card, ...]:
    return tuple(card for card in chain(*deal.hands) if card[0] == bet.rank)


def fire(deal: Deal, bids: Sequence[PlacedBid], health: Sequence[int | None]) -> Shootout:
    """Each player's last bet fires, the lower first. That is the order they were made in."""
    before = [points or 0 for points in health]
    left, shots = before.copy(), []
    for seat, code in bids[-2:]:
        bet = parse_bet(code)
        found = cards_for(bet, deal)
        alive = left[seat] > 0
        damage = min(bet.tokens, left[1 - seat]) if alive and len(found) >= bet.tokens else 0
        left[1 - seat] -= damage
        shots.append(Shot(seat, bet, found, alive, damage, left[1 - seat]))
    return Shootout(tuple(shots), tuple(map(Health, before, left)))
