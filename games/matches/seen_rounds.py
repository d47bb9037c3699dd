"""The rounds of a match that has ended, for its review. One round can hold thousands of bids."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count

from games.engine.analysis.rounds import SeenRound
from games.matches import record
from games.matches.models import Bid, Round
from games.matches.table_view import TableView
from games.rules.state import Ending, PlacedBid, Standing


class RoundOutline(NamedTuple):
    # Its bids, and whatever ended it.
    move_count: int
    before: tuple[Standing, ...]
    after: tuple[Standing, ...]


def outline(table: TableView) -> list[RoundOutline]:
    """Of every round, without reading its bids."""
    counts = Bid.objects.filter(round__match=table.id).values_list("round").annotate(Count("pk"))
    bids_in = dict(counts.order_by())
    rounds = Round.objects.filter(match=table.id).order_by("number")
    standings = [record.standings_before(round) for round in rounds]
    standings.append(tuple(Standing(seat.cards, seat.health) for seat in table.seats))
    return [
        RoundOutline(bids_in.get(round.pk, 0) + 1, standings[index], standings[index + 1])
        for index, round in enumerate(rounds)
    ]


def read(
    table: TableView, outlines: Sequence[RoundOutline], only: int | None = None
) -> list[SeenRound]:
    """Every round, or only the one of that number, with the hands shown and the viewer's."""
    rounds = Round.objects.filter(match=table.id).order_by("number")
    if only:
        rounds = rounds.filter(number=only)
    bids = defaultdict(list)
    for key, seat, code in Bid.objects.filter(round__in=rounds).values_list(
        "round", "seat", "code"
    ):
        bids[key].append(PlacedBid(seat, code))
    return [_seen(table, round, outlines[round.number - 1], bids[round.pk]) for round in rounds]


def _seen(
    table: TableView, round: Round, outline: RoundOutline, bids: Sequence[PlacedBid]
) -> SeenRound:
    deal, shown = record.deal_of(round), round.ending == Ending.CALL
    hands = (hand if shown or seat == table.you else None for seat, hand in enumerate(deal.hands))
    return SeenRound(
        number=round.number,
        opener=round.opener,
        before=outline.before,
        after=outline.after,
        hands=tuple(hands),
        board=deal.board,
        bids=tuple(bids),
        result=record.result_of(round),
        shown=deal if shown else None,
    )
