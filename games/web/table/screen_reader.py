"""What a screen reader is told of the play. A page speaks each item once, when its key is new."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.names import GuestName, spelled_out
from games.matches.models import Status
from games.matches.table_view import TableView
from games.rules.cards import Card, card_name
from games.rules.game import Game
from games.rules.state import SeatView
from games.web.table.stack import Stack


class Item(NamedTuple):
    key: str
    sentence: str


def of(table: TableView, stack: Stack | None) -> list[Item]:
    """In the order in which it happened. Ended rounds and results are read from the page."""
    if table.status == Status.OPEN:
        seated = _("%(name)s has sat down.")
        return [
            Item(f"seat-{seat.player_id or seat.name}", seated % {"name": spelled_out(seat.name)})
            for seat in table.seats
        ]
    if stack is None:
        return []
    items = _several_rounds(table, stack) if stack.has_tabs else _one_round(table, stack.round)
    if table.your_turn and stack.is_at_the_move:
        turn = _("Your turn, %(step)d of %(steps)d.") if stack.shows_step else _("Your turn.")
        items.append(
            Item(f"turn-{table.version}", turn % {"step": stack.step, "steps": stack.steps})
        )
    return items


def _one_round(table: TableView, round: SeatView) -> list[Item]:
    deal = Item(f"deal-{round.round_number}", " ".join(_deal(table.game, round)))
    return [deal, *_bids(table, round)]


def _several_rounds(table: TableView, stack: Stack) -> list[Item]:
    """Each bid with its round. A hand is told only to somebody who must answer, or has asked."""
    items = [
        Item(key, _("Round %(number)d: %(said)s") % {"number": round.round_number, "said": said})
        for round in stack.view.rounds
        for key, said in _bids(table, round)
    ]
    if table.your_turn or stack.is_chosen:
        round = stack.round
        standing = [bid.sentence for bid in _bids(table, round)][-1:]
        key = f"deal-{round.round_number}-{table.your_turn}"
        items.append(Item(key, " ".join([*_deal(table.game, round), *standing])))
    return items


def _deal(game: Game, round: SeatView) -> Iterator[str]:
    yield ngettext(
        "Round %(number)d, with %(count)d card in play.",
        "Round %(number)d, with %(count)d cards in play.",
        round.cards_in_play,
    ) % {"number": round.round_number, "count": round.cards_in_play}
    if round.hand:
        yield _("Your hand: %(cards)s.") % {"cards": _named(game, round.hand)}
    if round.board:
        yield _("Face up: %(cards)s.") % {"cards": _named(game, round.board)}


def _named(game: Game, cards: Sequence[Card]) -> str:
    wild = _("%(card)s (wild)")
    return ", ".join(
        wild % {"card": card_name(card)} if card in game.wild_cards else card_name(card)
        for card in sorted(cards, key=game.deck.index)
    )


def _bids(table: TableView, round: SeatView) -> Iterator[Item]:
    """Once round the table, which is all that can pass between a player's turns."""
    for position, (seat, code) in list(enumerate(round.bids))[-len(table.seats) :]:
        sentence = _("You say %(bid)s.") if seat == table.you else _("%(name)s says %(bid)s.")
        name = table.seats[seat].name
        # The seats say who is a guest. It would be tiresome to hear at every bid.
        name = name if isinstance(name, GuestName) else spelled_out(name)
        said = {"name": name, "bid": table.game.words(code)}
        yield Item(f"bid-{round.round_number}-{position}", sentence % said)
