"""Every match of one player, round by round, as their own seat saw it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Prefetch

from accounts.models import Player
from games.matches import record
from games.matches.deadlines import Credits
from games.matches.models import Match, Round, Seat
from games.matches.views import TableView, table_view
from games.rules.cards import Card
from games.rules.state import Ending, PlacedBid


@dataclass(frozen=True)
class OwnRound:
    number: int
    hand: tuple[Card, ...] = field(repr=False)
    board: tuple[Card, ...]
    bids: tuple[PlacedBid, ...]
    ending: str
    loser: int | None
    # Only if a call showed them.
    hands: tuple[tuple[Card, ...], ...] | None


def matches_of(player: Player) -> Iterator[tuple[TableView, list[OwnRound]]]:
    matches = Match.objects.filter(seats__player=player).order_by("created_at", "pk")
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    no_credits = Credits(())
    for match in matches.prefetch_related(seats, "rounds__bids").iterator(chunk_size=100):
        table = table_view(match, list(match.seats.all()), player, no_credits)
        you = table.you
        yield table, [] if you is None else [_own(round, you) for round in match.rounds.all()]


def _own(round: Round, seat: int) -> OwnRound:
    deal = record.deal_of(round)
    return OwnRound(
        number=round.number,
        hand=deal.hands[seat],
        board=deal.board,
        bids=record.bids_of(round),
        ending=round.ending,
        loser=round.loser,
        hands=deal.hands if round.ending == Ending.CALL else None,
    )
