"""What a table's regions are drawn from, apart from the talk. It needs no request."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from accounts.models import Player
from games.engine.clocks import LONGEST_CLOCK, is_correspondence
from games.ladders import stakes
from games.matches import orders, presence
from games.matches.errors import NotFound
from games.matches.models import Offer
from games.matches.progress import MatchProgress
from games.matches.queries import offers_at, own_offer, table_for
from games.matches.seat_view import MatchView
from games.matches.table_view import TableView
from games.notifications.wording import how_offer_ended
from games.rules.state import SeatView
from games.tournaments.queries import fixture_of
from games.web.table import clock_notes, screen_reader, stamps
from games.web.table.picker import Picker
from games.web.table.stack import Stack

# Past this, only a page that has the list open asks for it.
_MOST_BIDS_SENT = 12
# Template variables that a move leaves empty. A missing one takes far longer to look up.
_NO_PART_OF_A_MOVE = dict.fromkeys(
    ["in_room", "key", "lines", "problem", "redraw_about", "with_talk"], ""
)


@dataclass(frozen=True)
class Surroundings:
    """What is the same for every viewer, and so is read once for them all."""

    progress: MatchProgress
    offers: list[Offer]
    present: set[int]
    now: datetime

    @classmethod
    def read(
        cls, progress: MatchProgress, now: datetime, present: set[int] | None = None
    ) -> "Surroundings":
        match_id = progress.match_id
        offers = offers_at(match_id) if progress.has_offers else []
        if present is None:
            present = presence.present_keys(match_id, now)
        return cls(progress, offers, present, now)


def context(
    view: MatchView, stack: Stack | None, viewer: Player | None, around: Surroundings
) -> dict[str, Any]:
    table, now = view.table, around.now
    own = own_offer(around.offers, table, now)
    offer = next((offer for offer in around.offers if offer.stands_at(now)), None)
    is_against_bots = sum(not seat.is_site_bot for seat in table.seats) == 1
    # Such a match has a clock only so that it ends if it is forgotten.
    is_untimed = is_against_bots and table.seconds_per_move == LONGEST_CLOCK
    found = {
        "view": view,
        "stack": stack,
        "table": table,
        "mark": around.progress.at(table.version).mark,
        "present": around.present,
        "offer": offer,
        "proposer": offer and table.seats[offer.agreed[0]],
        "offer_ended": how_offer_ended(own) if own and not own.stands_at(now) else "",
        "rematch": _live_rematch(table, viewer),
        "clock": clock_notes.describe(table, now),
        "is_slow": is_correspondence(table.seconds_per_move),
        "is_against_bots": is_against_bots,
        "is_untimed": is_untimed,
        "is_early": bool(view.round and _is_early(view.round)),
        # Called only by the regions that show them.
        "order_will_answer": viewer and partial(orders.will_answer, table, viewer),
        "news": partial(screen_reader.of, table, stack),
        "stakes": cache(partial(stakes.at, table, viewer)),
        "fixture": cache(partial(fixture_of, table, viewer)),
    }
    return found | stamps.of(view, found, now)


def can_follow_a_move(view: MatchView) -> bool:
    """The start and the end of a match change more than a move does.

    So does a room's table for whoever is out, since the next deal may not wait for its end.
    """
    table = view.table
    return view.round is not None and table.version > 1 and (table.you_are_in or not table.party_id)


def after_a_move(
    view: MatchView, player: Player, around: Surroundings, site: dict[str, object]
) -> str:
    """The update for a player's page that is just one move behind.

    `site` has what a request's context processors would give.
    """
    table, round = view.table, view.round
    assert round is not None
    stack = Stack(view, round)
    ended = [table.rounds_ended] if view.just_ended_a_round else []
    changed = _NO_PART_OF_A_MOVE | {
        "redraw_play": True,
        "redraw_bids": len(round.bids) <= _MOST_BIDS_SENT,
        "redraw_order": bool(ended) or stack.has_tabs or table.you in (table.turn, view.last_mover),
        "here": reverse("table", args=[table.id]),
        "new_rounds": ended,
        "picker": Picker(table.game, round, table.coach) if table.your_turn else None,
    }
    # Django finds an active language in half the time that it takes to fall back on the site's.
    with translation.override(translation.get_language()):
        values = site | context(view, stack, player, around) | changed
        return render_to_string("table/updates.html", values | {"user": player, "now": around.now})


def _is_early(round: SeatView) -> bool:
    """In the first round, and until the viewer has moved."""
    if round.seat is None:
        return False
    return round.round_number == 1 or not round.seats[round.seat].has_moved


def _live_rematch(table: TableView, viewer: Player | None) -> TableView | None:
    if table.rematch_id is None:
        return None
    try:
        rematch = table_for(table.rematch_id, viewer)
    except NotFound:
        return None
    return None if rematch.ended_at else rematch
