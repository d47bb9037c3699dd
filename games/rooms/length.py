"""How long a room's next match is likely to take."""

from collections.abc import Sequence

from games.engine.formats.tables import even_sizes
from games.lobby.length import Length, length_of
from games.lobby.plans import TablePlan
from games.rooms.queries import MemberView
from games.rooms.terms import Terms


def next_match(terms: Terms, members: Sequence[MemberView]) -> Length | None:
    """At the largest table that a deal would start. Somebody alone is waiting for a friend."""
    players = [each.player.pk for each in members if each.is_dealt_in]
    seat_counts = terms.game().seat_counts
    people = even_sizes(max(1, len(players)), seat_counts[-1])[0]
    bots = terms.bots[: seat_counts[-1] - people]
    game = terms.game(max(seat_counts[0], people + len(bots)))
    return length_of(TablePlan(game, terms.seconds_per_move, bots=bots), players[:people])
