"""Finds out which regions of an open page are behind.

Each region carries a stamp of what it was drawn from, and the page sends its stamps back.
"""

from dataclasses import astuple
from datetime import datetime
from typing import Any

from games.matches.seat_view import MatchView
from games.matches.table_view import TableView
from games.web.table import clock_notes
from games.web.table.stack import Stack
from liars.lib.digests import digest


def of(view: MatchView, surroundings: dict[str, Any], now: datetime) -> dict[str, Any]:
    table = view.table
    return {
        "stamp": _play(table, surroundings, now),
        "order_stamp": _order(table, surroundings["stack"]),
        "last_round": table.rounds_ended,
    }


def regions_behind(shown: dict[str, Any], stamps: dict[str, Any]) -> dict[str, object]:
    """A sheet sends its stamp only while it is open, and a closed one is left as it is."""
    return {
        "redraw_play": shown["stamp"] != stamps["stamp"],
        "redraw_order": shown["order_stamp"] != stamps["order_stamp"],
        "new_rounds": range((shown["last_round"] or 0) + 1, stamps["last_round"] + 1),
        "redraw_bids": shown["bids_stamp"] not in ("", stamps["stamp"]),
        "redraw_about": shown["about_stamp"] not in ("", stamps["stamp"]),
    }


def _play(table: TableView, surroundings: dict[str, Any], now: datetime) -> str:
    """Changes whenever the felt, the bar or the dock would. `version` ignores all but play."""
    offer, rematch = surroundings["offer"], surroundings["rematch"]
    stack = surroundings["stack"]
    at_stake = table.ended_at and surroundings["stakes"]()
    fixture = table.ended_at and surroundings["fixture"]()
    return digest(
        (table.version, str(table.status), table.you),
        stack and stack.has_tabs and (stack.choice, stack.is_chosen, [*table.your_orders]),
        (table.ruling, [seat.place for seat in table.seats]),
        ([seat.name for seat in table.seats], table.awaited),
        rematch and (rematch.id, rematch.you_are_challenged),
        offer and (offer.pk, offer.agreed),
        at_stake and (at_stake.result, at_stake.ladder.awaits_replay),
        fixture and fixture.pairing_match.tournament.version,
        (table.deadline, clock_notes.notes(table, now)),
    )


def _order(table: TableView, stack: Stack | None) -> str:
    """Apart from the play's, so that others' bids leave a half-made order alone."""
    on_view = stack and (stack.round.round_number, stack.order and astuple(stack.order))
    return digest(on_view, table.you_are_in, table.your_turn)
