"""One round, laid out with every move, so that stepping through it needs no request."""

from dataclasses import dataclass

from games.engine.analysis.moves import ReviewedBid, ReviewedEnding, ReviewedRound
from games.engine.analysis.rounds import SeenRound
from games.matches.seat_view import PastRound
from games.matches.table_view import TableView
from games.rules.game import Game
from games.rules.state import PlacedBid
from games.web.review.links import Links


@dataclass(frozen=True)
class Step:
    move: ReviewedBid | ReviewedEnding
    bids_so_far: tuple[PlacedBid, ...]
    url: str
    controls: dict[str, str]


def stepper(
    table: TableView, round: ReviewedRound, move_number: int, links: Links
) -> dict[str, object]:
    seen = round.seen
    steps = [
        Step(
            move,
            bids_so_far=seen.bids[: move.number],
            url=links.to(seen.number, move.number),
            controls=links.controls(seen.number, move.number),
        )
        for move in round.moves
    ]
    places = zip(table.seats, seen.before, seen.hands, strict=True)
    return {
        "round": seen,
        "past": _as_at_the_table(table.game, seen),
        "steps": steps,
        "current": steps[move_number - 1],
        "stakes": round.stakes,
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
