"""A Duel is counted in health: what a seat's shot takes, less what the other's takes from it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, product
from math import comb, prod

from games.engine.analysis.rounds import SeenRound, Stake
from games.rules.cards import Card
from games.rules.duel.bets import Bet, parse_bet
from games.rules.duel.game import Duel
from games.rules.duel.shots import fire
from games.rules.state import CALL, Deal, PlacedBid, SeatView

LUCK_IS_FAIR = True
_CLEARLY_BETTER = 1
# How much less likely a player is to make a bet, for each card of it that they lack.
_FOR_EACH_CARD_SHORT = Fraction(1, 10)


def stakes(game: Duel, round: SeenRound) -> list[Stake]:
    """Each shot is priced from its shooter's seat.

    From the target's, every honest bet would look like a fluke, and both players unlucky.
    """
    assert round.shown is not None
    health = [game.lives(standing) for standing in round.before]
    expected, dealt = [0.0, 0.0], [0, 0]
    for shot in fire(round.shown, round.bids, health).shots:
        if shot.fired:
            chance = _chance_as_read(game, round.view(shot.seat, len(round.bids)), shot.bet)
            expected[shot.seat] = float(chance * min(shot.bet.tokens, health[shot.target]))
            dealt[shot.seat] = shot.damage
    return [
        Stake(seat, expected[seat] - expected[1 - seat], dealt[seat] - dealt[1 - seat])
        for seat in (0, 1)
    ]


def better_than_calling(game: Duel, view: SeatView) -> str | None:
    """The best raise, if it is clearly better even though it would fire second."""
    assert view.seat is not None
    worths = {
        code: _worth(game, view, (view.bids[-1], PlacedBid(view.seat, code)))
        for code in game.legal_moves(view)
        if code != CALL
    }
    enough = _worth(game, view, view.bids[-2:]) + _CLEARLY_BETTER
    return max(
        (code for code in worths if worths[code] >= enough), key=worths.__getitem__, default=None
    )


def _chance_as_read(game: Duel, view: SeatView, bet: Bet) -> Fraction:
    """If the opponent has bet on the same rank, they probably hold some of it."""
    theirs = [parse_bet(code) for seat, code in view.bids if seat != view.seat]
    claimed = max((each.tokens for each in theirs if each.rank == bet.rank), default=0)
    held = sum(card[0] == bet.rank for card in view.hand or ())
    weights = {
        len(cards): chance * _FOR_EACH_CARD_SHORT ** max(0, claimed - len(cards))
        for chance, cards in _other_hands(game, view, {bet.rank})
    }
    hits = (weight for count, weight in weights.items() if held + count >= bet.tokens)
    return sum(hits, Fraction()) / sum(weights.values())


def _worth(game: Duel, view: SeatView, bets: Sequence[PlacedBid]) -> Fraction:
    """The health that the seat can expect to take, less what it loses, if these bets fire."""
    health = [game.lives(standing) for standing in view.seats]
    worth = Fraction()
    for chance, cards in _other_hands(game, view, {parse_bet(code).rank for _, code in bets}):
        for shot in fire(Deal((view.hand or (), cards)), bets, health).shots:
            worth += chance * (shot.damage if shot.seat == view.seat else -shot.damage)
    return worth


def _other_hands(
    game: Duel, view: SeatView, ranks: set[str]
) -> Iterator[tuple[Fraction, tuple[Card, ...]]]:
    """Each number of these ranks that the opponent may hold: its chance, and such cards."""
    hand = view.hand or ()
    unseen = [card for card in game.deck if card not in hand]
    piles = [[card for card in unseen if card[0] == rank] for rank in ranks]
    rest = len(unseen) - sum(map(len, piles))
    for counts in product(*(range(len(pile) + 1) for pile in piles)):
        if sum(counts) <= len(hand):
            held = list(zip(piles, counts, strict=True))
            ways = prod(comb(len(pile), count) for pile, count in held)
            ways *= comb(rest, len(hand) - sum(counts))
            cards = chain.from_iterable(pile[:count] for pile, count in held)
            yield Fraction(ways, comb(len(unseen), len(hand))), tuple(cards)
