"""Standing orders and forced moves. Setting an order sends no hint: nobody else may notice."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import Player
from games.matches import turns
from games.matches.errors import InvalidInput, StaleVersion
from games.matches.models import Match, Seat
from games.matches.queries import check_playing, lock, own_seat
from games.matches.table_view import may_move_unasked, order_of
from games.rules.as_said import folded
from games.rules.errors import AlreadyOut, OutOfTurn
from games.rules.game import Game
from games.rules.phrasing import listed, quoted
from games.rules.state import SeatView
from games.rules.terms import normalised
from games.strategies.orders import ANY_BID, Order, forced_move

_EXAMPLES = 3
_ANYTHING = re.compile("(call )?(any|any bid|anything|everything|all|always)")
_AROUND_THE_BID = re.compile(
    r"^(call +)?(anything +)?(from +)?| +((and|or) +)?(up|upwards?|higher|better|above)\W*$",
    re.IGNORECASE,
)


@transaction.atomic
def set_order(
    match_id: str, player: Player, round_number: int, call_from: str, raise_to: str
) -> None:
    """The two bids are typed words. With neither, the order is cancelled."""
    match, seats = lock(match_id)
    seat = own_seat(seats, player)
    check_playing(match)
    if seat.place:
        raise AlreadyOut(_("You are already out of this match."))
    if round_number != match.round_number:
        raise StaleVersion(_("That round has ended, so the order was not set. You have new cards."))
    if seat.number == match.turn and (call_from or raise_to):
        raise OutOfTurn(_("It is your turn now, so the order was not set. Make your move instead."))
    game = match.set_up_game()
    _rows, state = turns.round_in_play(match, seats)
    opening = replace(game.view(state, seat.number), turn=seat.number, bids=())
    Seat.objects.filter(pk=seat.pk).update(
        order_round=round_number if call_from or raise_to else None,
        order_call_from=call_from and _lowest_to_call(game, opening, call_from),
        order_raise_to=raise_to and _one_bid(game, opening, raise_to),
    )


def _lowest_to_call(game: Game, opening: SeatView, text: str) -> str:
    """In "three queens up", "up" is part of the sentence. In a bid it would mean a straight."""
    # Translators: What a player types in a standing order to call every bid.
    anything = pgettext("typed", "anything")
    if _ANYTHING.fullmatch(normalised(text)) or folded(text) == folded(anything):
        return ANY_BID
    return _one_bid(game, opening, _AROUND_THE_BID.sub("", text))


def _one_bid(game: Game, opening: SeatView, text: str) -> str:
    readings = game.readings(text)
    bids = [code for code in game.legal_moves(opening) if code in readings]
    if not bids:
        game.check(opening, readings[-1])
    if len(bids) > 1:
        examples = listed([quoted(game.words(code)) for code in bids[:_EXAMPLES]], "or")
        why = ngettext(
            "%(text)s could be %(count)d bid. Name one, like %(examples)s.",
            "%(text)s could be %(count)d bids. Name one, like %(examples)s.",
            len(bids),
        )
        raise InvalidInput(why % {"text": quoted(text), "count": len(bids), "examples": examples})
    return bids[0]


def carry_out(match: Match, seats: Sequence[Seat], now: datetime) -> bool:
    """Whether it moved for the player on turn, as they had said. It is safe to run twice."""
    may_move = match.turn is not None and may_move_unasked(seats[match.turn], match)
    return may_move and _move_as_ordered(match.pk, now)


@transaction.atomic
def _move_as_ordered(match_id: str, now: datetime) -> bool:
    """Reads the order under the lock, so that one that has been cancelled is never played."""
    match, seats = lock(match_id)
    if match.turn is None or (player := seats[match.turn].player) is None:
        return False
    game = match.set_up_game()
    rows, state = turns.round_in_play(match, seats)
    view = game.view(state, match.turn)
    move = (order_of(seats[match.turn], match) or Order()).move(game, view)
    if move is None and player.automatic_forced_moves:
        move = forced_move(game, view)
    if move is not None:
        turns.write(rows, game.play(state, match.turn, move), now)
    return move is not None
