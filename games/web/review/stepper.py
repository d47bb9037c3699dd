"""One round, or a stretch of a long one, laid out so that stepping through it needs no request."""

from dataclasses import dataclass

from games.engine.analysis.moves import ReviewedMove, review_move, stakes_of
from games.engine.analysis.rounds import SeenRound
from games.matches.seat_view import PastRound
from games.matches.table_view import TableView
from games.rules.game import Game
from games.rules.state import PlacedBid
from games.web.review.links import Links

MOST_STEPS = 30


@dataclass(frozen=True)
class ReviewStep:
    move: ReviewedMove
    bids_so_far: tuple[PlacedBid, ...]
    url: str
    controls: dict[str, str]


def stepper(table: TableView, seen: SeenRound, move_number: int, links: Links) -> dict[str, object]:
    move_count = links.move_counts[seen.number]
    first = move_number - (move_number - 1) % MOST_STEPS
    last = min(first + MOST_STEPS - 1, move_count)
    steps = [
        ReviewStep(
            review_move(table.game, seen, number),
            bids_so_far=seen.bids[:number],
            url=links.to(seen.number, number),
            controls=links.controls(seen.number, number),
        )
        for number in range(first, last + 1)
    ]
    places = zip(table.seats, seen.before, seen.hands, strict=True)
    return {
        "round": seen,
        "past": _as_at_the_table(table.game, seen),
        "steps": steps,
        "current": steps[move_number - first],
        "move_count": move_count,
        "earlier_moves": first > 1 and links.to(seen.number, first - 1),
        "later_moves": last < move_count and links.to(seen.number, last + 1),
        "stakes": stakes_of(table.game, seen) if last == move_count else (),
        "dealt_in": [(seat, standing, hand) for seat, standing, hand in places if standing.cards],
    }


def _as_at_the_table(game: Game, seen: SeenRound) -> PastRound | None:
    """So that the table's own templates can tell how the round ended."""
    if seen.result is None:
        return None
    health = [standing.health for standing in seen.before]
    hands = seen.shown.hands if seen.shown else None
    showdown = seen.shown and game.showdown(seen.shown, seen.bids, health)
    return PastRound(seen.number, seen.result, seen.board, seen.bids, hands, showdown)
