"""The whole match at a glance: its chart, its marked moves and each player's figures."""

from collections.abc import Sequence

from games.engine.analysis.moves import ReviewedRound
from games.engine.analysis.summary import sum_up
from games.matches.table_view import TableView
from games.web.review.chart import chart_of
from games.web.review.links import Links


def overview(table: TableView, rounds: Sequence[ReviewedRound], links: Links) -> dict[str, object]:
    seats = table.placings or table.seats
    return {
        "chart": chart_of(table.game, seats, rounds, links),
        "summaries": [sum_up(rounds, seat.number) for seat in seats],
        "marked": [
            (round.seen.number, move, links.to(round.seen.number, move.number))
            for round in rounds
            for move in round.moves
            if move.mark
        ],
    }
