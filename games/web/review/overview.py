"""What a review says of the match as a whole."""

from collections.abc import Sequence

from games.engine.analysis.moves import review_round, sum_up
from games.matches import seen_rounds
from games.matches.seen_rounds import RoundOutline
from games.matches.table_view import TableView
from games.web.review.chart import chart_of
from games.web.review.links import Links

# Summing up means working out the odds of every move, so a longer match waits to be asked.
MOST_MOVES_UNASKED = 500
MOST_MARKS_SHOWN = 200


def overview(
    table: TableView, outlines: Sequence[RoundOutline], links: Links, is_asked_for: bool
) -> dict[str, object]:
    game, seats = table.game, table.placings or table.seats
    if not is_asked_for and sum(links.move_counts.values()) > MOST_MOVES_UNASKED:
        return {"chart": chart_of(game, seats, outlines, [], links)}
    rounds = [review_round(game, round) for round in seen_rounds.read(table, outlines)]
    marked = [(round.seen.number, move) for round in rounds for move in round.moves if move.mark]
    shown = marked[:MOST_MARKS_SHOWN]
    return {
        "chart": chart_of(game, seats, outlines, shown, links),
        "summaries": [sum_up(rounds, seat.number) for seat in seats],
        "marked": [(number, move, links.to(number, move.number)) for number, move in shown],
        "marked_count": len(marked),
    }
