"""What a rated table shows of ratings: what is at stake, and afterwards what changed."""

from dataclasses import dataclass, field

from accounts.models import Player
from games.engine import elo
from games.ladders import access, results
from games.ladders.models import Ladder, Member
from games.matches.models import Seat, Status
from games.matches.table_view import TableView

DRAW = 1.5


@dataclass(frozen=True)
class Stakes:
    ladder: Ladder
    # Today's, by name, until the match ends. A newcomer's member is not saved.
    ratings: dict[str, Member] = field(default_factory=dict)
    # The viewer's change for each place that they can still take.
    by_place: dict[float, int] = field(default_factory=dict)
    # Free seats are counted at the viewer's own rating.
    is_a_guess: bool = False
    result: results.Result | None = None


def at(table: TableView, viewer: Player | None) -> Stakes | None:
    if not table.rated:
        return None
    ladder = access.ladder_of(table.id)
    if table.ended_at:
        return Stakes(ladder, result=results.of_match(table.id))
    keys = [
        *Seat.objects.filter(match=table.id).values_list("player", flat=True),
        viewer and viewer.pk,
    ]
    known = {
        each.player.username: each
        for each in ladder.members.filter(player__in=keys).select_related("player")
    }
    names = [*(seat.name for seat in table.seats), *table.awaited]
    ratings = {name: known.get(name) or Member() for name in names}
    if viewer is None or viewer.is_guest or not (viewer.username in ratings or table.free_seats):
        return Stakes(ladder, ratings)

    own = known.get(viewer.username) or Member()
    others = [each.rating for name, each in ratings.items() if name != viewer.username]
    unknown = table.game.seat_count - 1 - len(others)
    others += [own.rating] * unknown
    k = elo.k_after(own.matches)
    by_place = {
        place: elo.shown_change(own.rating, elo.stake(own.rating, k, others, place))
        for place in _places_left(table)
    }
    return Stakes(ladder, ratings, by_place, unknown > 0)


def _places_left(table: TableView) -> list[float]:
    if table.your_seat and table.your_seat.place:
        return [table.your_seat.place]
    out = len(table.placings) if table.status == Status.PLAYING else 0
    places: list[float] = list(range(1, table.game.seat_count - out + 1))
    return sorted([*places, DRAW]) if table.game.two_can_draw else places
