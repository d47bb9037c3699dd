"""Reads ended rounds by the order of their results, for a viewer who may see the table."""

from games.matches.models import Round
from games.matches.seat_view import PastRound, past_among
from games.matches.table_view import TableView


def between(table: TableView, first: int, last: int) -> list[PastRound]:
    """From one result number to another, in that order."""
    rounds = Round.objects.filter(match=table.id, result_number__range=(first, last))
    return past_among(table.game, list(rounds.prefetch_related("bids")))
