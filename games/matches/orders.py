"""Standing orders and forced moves. Setting an order sends no hint: nobody else may notice."""

import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Player
from games.engine.bots.orders import ANY_BID, Order, forced_move, prospects
from games.matches import deadlines, order_delay, turns
from games.matches.access import check_playing, lock, own_seat
from games.matches.errors import StaleVersion
from games.matches.models import Match, Seat
from games.matches.seat_view import match_view
from games.matches.table_view import TableView, may_move_unasked, order_of
from games.rules.errors import AlreadyOut, IllegalMove, OutOfTurn
from games.rules.game import Game
from games.rules.state import CALL, SeatView
from games.rules.typed_bids import check_length, folded

_ANYTHING = re.compile(
    r"\W*(call +)?(any|any +bid|anything|everything|all|always)\W*", re.IGNORECASE
)
_AROUND_THE_BID = re.compile(
    r"^(call +)?(anything +)?(from +)?| +((and|or) +)?(up|upwards?|higher|better|above)\W*$",
    re.IGNORECASE,
)


@transaction.atomic
def set_order(
    match_id: str, player: Player, round_number: int, call_from: str, raise_to: str
) -> None:
    """For one open round. The two bids are typed words. With neither, the order is cancelled."""
    match, seats = lock(match_id)
    seat = own_seat(seats, player)
    check_playing(match)
    if seat.place:
        raise AlreadyOut(_("You are already out of this match."))
    _rows, state = turns.round_in_play(match, seats)
    round = next((each for each in state.rounds if each.number == round_number), None)
    if round is None:
        raise StaleVersion(_("That round has ended, so the order was not set. You have new cards."))
    seat.orders.pop(str(round_number), None)
    if call_from or raise_to:
        game = match.set_up_game()
        view = game.view(state, seat.number, round)
        if view.turn == seat.number == match.turn:
            raise OutOfTurn(
                _("It is your turn now, so the order was not set. Make your move instead.")
            )
        opening = replace(view, turn=view.seat, bids=())
        order = Order(
            call_from and _lowest_to_call(game, opening, call_from),
            raise_to and _one_bid(game, opening, raise_to),
        )
        _check_possible(game, view, order)
        seat.orders[str(round_number)] = asdict(order)
    seat.save(update_fields=["orders"])


def _lowest_to_call(game: Game, opening: SeatView, text: str) -> str:
    """In "three queens up", "up" is part of the sentence. In a bid it would mean two pair."""
    check_length(text)
    # Translators: What a player types in a standing order to call every bid.
    anything = pgettext("typed", "anything")
    if _ANYTHING.fullmatch(text) or folded(text) == folded(anything):
        return ANY_BID
    return _one_bid(game, opening, _AROUND_THE_BID.sub("", text))


def _one_bid(game: Game, opening: SeatView, text: str) -> str:
    """If no reading fits the cards in play, it says so, and does not ask which was meant."""
    if CALL not in (meaning := game.read(text)).moves:
        game.legal_among(opening, meaning)
    return game.read_bid(text)


def _check_possible(game: Game, view: SeatView, order: Order) -> None:
    """Raises IllegalMove, with the cause, if the order asks for what cannot happen this round."""
    as_if_on_turn = replace(view, turn=view.seat)
    if order.raise_to:
        game.check(as_if_on_turn, order.raise_to)
    ahead = prospects(game, view)
    if not (ahead.faced or ahead.raises):
        raise IllegalMove(_("The round will end before your turn comes: too few raises are left."))
    if order.raise_to and order.raise_to not in ahead.raises:
        raise IllegalMove(
            _("You could never raise to %(bid)s: the bidding will be past it by your turn.")
            % {"bid": game.words(order.raise_to)}
        )


def carry_out(match: Match, seats: Sequence[Seat], now: datetime) -> bool:
    """Whether it moved for the player on turn, or will after its delay. It is safe to run twice."""
    may_move = match.turn is not None and may_move_unasked(seats[match.turn], match)
    return may_move and _move_as_ordered(match.pk, now)


def will_answer(table: TableView, player: Player) -> bool:
    """Whether the turn is this player's own, but its next move is going to be made for them."""
    if not (table.your_turn and (table.your_order or player.automatic_forced_moves)):
        return False
    view = match_view(table, player)
    return bool(view.round and _move_for(player, view.table.your_order, table.game, view.round))


@transaction.atomic
def _move_as_ordered(match_id: str, now: datetime) -> bool:
    """Reads the order under the lock, so that one that has been cancelled is never played."""
    match, seats = lock(match_id)
    if match.turn is None or (player := seats[match.turn].player) is None:
        return False
    game = match.set_up_game()
    rows, state = turns.round_in_play(match, seats)
    order = order_of(seats[match.turn], match)
    move = _move_for(player, order, game, game.view(state, match.turn))
    if move is None:
        return False
    delay, came_up_at = order_delay.of(match, seats), deadlines.round_came_up_at(match)
    if delay and now < came_up_at + delay:
        match.due_at = came_up_at + delay
        match.save(update_fields=["due_at"])
    else:
        turns.write(rows, game.play(state, match.turn, move), now)
    return True


def _move_for(player: Player, order: Order | None, game: Game, view: SeatView) -> str | None:
    move = (order or Order()).move(game, view)
    return move or (forced_move(game, view) if player.automatic_forced_moves else None)
