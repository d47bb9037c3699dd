"""Reads ended rounds by their numbers, for a viewer who may see the table."""

from games.matches.models import Round
from games.matches.seat_view import PastRound, past_round
from games.matches.table_view import TableView


def between(table: TableView, first: int, last: int) -> list[PastRound]:
    """Oldest first. A round that has not ended is left out."""
    rounds = Round.objects.filter(match=table.id, number__range=(first, last))
    past = (past_round(table.game, round) for round in rounds.prefetch_related("bids"))
    return list(filter(None, past))
