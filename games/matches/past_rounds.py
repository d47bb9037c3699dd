"""Reads ended rounds by the order of their results, for a viewer who may see the table."""

from games.matches.models import Round
from games.matches.seat_view import PastRound, past_among
from games.matches.table_view import TableView


def between(table: TableView, first: int, last: int) -> list[PastRound]:
    """From one result number to another, in that order."""
    rounds = Round.objects.filter(match=table.id, result_number__range=(first, last))
    return past_among(table.game, list(rounds.prefetch_related("bids")))


def numbers(table: TableView) -> dict[int, int]:
    """Each ended round's result number, by its own number, in the order of those."""
    if table.game.open_rounds == 1:
        # They end in order, which spares every page a query.
        return {number: number for number in range(1, table.rounds_ended + 1)}
    ended = Round.objects.filter(match=table.id, result_number__lte=table.rounds_ended)
    rows = ended.exclude(ending="").order_by("number").values_list("number", "result_number")
    return {number: result for number, result in rows if result}
