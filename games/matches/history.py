"""Every match of one player, round by round, as their own seat saw it."""

from collections.abc import Iterator

from django.db.models import Prefetch

from accounts.models import Player
from games.matches.deadlines import Credits
from games.matches.models import Match, Seat
from games.matches.table_view import TableView, table_view
from games.matches.views import OwnRound, own_round


def matches_of(player: Player) -> Iterator[tuple[TableView, list[OwnRound]]]:
    matches = Match.objects.filter(seats__player=player).order_by("created_at", "pk")
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    no_credits = Credits(())
    for match in matches.prefetch_related(seats, "rounds__bids").iterator(chunk_size=100):
        table = table_view(match, list(match.seats.all()), player, no_credits)
        you = table.you
        yield table, [] if you is None else [own_round(round, you) for round in match.rounds.all()]
