"""The rounds of a match that has ended, for its review. One round can hold thousands of bids."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from django.db.models import Count

from games.engine.analysis.rounds import SeenRound
from games.matches import record
from games.matches.models import Bid, Round
from games.matches.table_view import TableView
from games.rules.game import Game
from games.rules.state import Ending, PlacedBid, Standing


class RoundOutline(NamedTuple):
    number: int
    # Its bids, and whatever ended it.
    move_count: int
    before: tuple[Standing, ...]
    lives_left: tuple[int, ...]


def outline(table: TableView) -> list[RoundOutline]:
    """Of every round, in the order in which they ended, without reading their bids."""
    counts = Bid.objects.filter(round__match=table.id).values_list("round").annotate(Count("pk"))
    bids_in = dict(counts.order_by())

    def place_in_story(round: Round) -> tuple[bool, float, bool]:
        """A round with no result comes just before the result that closed it."""
        return round.number == table.round_number, round.result_number or inf, bool(round.ending)

    rounds = sorted(Round.objects.filter(match=table.id), key=place_in_story)
    deals = [record.standings_before(round) for round in rounds]
    deals.append(tuple(Standing(seat.next_cards, seat.health) for seat in table.seats))
    lives, outlines = _lives(table.game, deals[0]), []
    for round, before, following in zip(rounds, deals, deals[1:], strict=False):
        # The following round may have been dealt before this one ended, and not show its cost.
        if round.loser is not None:
            lives[round.loser] -= 1 + round.extra_cards
        if round.went_out is not None:
            lives[round.went_out] = 0
        lives = list(map(min, lives, _lives(table.game, following)))
        move_count = bids_in.get(round.pk, 0) + 1
        outlines.append(RoundOutline(round.number, move_count, before, tuple(lives)))
    return outlines


def _lives(game: Game, standings: Sequence[Standing]) -> list[int]:
    return [game.lives(standing) if standing.cards else 0 for standing in standings]


def read(table: TableView, outlines: Sequence[RoundOutline]) -> list[SeenRound]:
    """These rounds in full, with the hands shown and the viewer's."""
    rounds = Round.objects.filter(match=table.id, number__in=[each.number for each in outlines])
    bids = defaultdict(list)
    for key, seat, code in Bid.objects.filter(round__in=rounds).values_list(
        "round", "seat", "code"
    ):
        bids[key].append(PlacedBid(seat, code))
    by_number = {round.number: (round, bids[round.pk]) for round in rounds}
    return [_seen(table, each, *by_number[each.number]) for each in outlines]


def _seen(
    table: TableView, outline: RoundOutline, round: Round, bids: Sequence[PlacedBid]
) -> SeenRound:
    deal, shown = record.deal_of(round), round.ending == Ending.CALL
    hands = (hand if shown or seat == table.you else None for seat, hand in enumerate(deal.hands))
    return SeenRound(
        number=round.number,
        opener=round.opener,
        before=outline.before,
        lives_left=outline.lives_left,
        hands=tuple(hands),
        board=deal.board,
        bids=tuple(bids),
        result=record.result_of(round),
        shown=deal if shown else None,
    )
