"""The cards that one viewer may see. Hidden cards have no other way out.

Every view is built from named fields, and holds no model.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from django.db.models import Prefetch

from accounts.models import Player
from games.matches import record
from games.matches.access import check_may_watch, match_named
from games.matches.deadlines import Credits
from games.matches.models import Match, Round, Seat, Status
from games.matches.table_view import TableView, table_view
from games.rules.cards import Card
from games.rules.game import Game
from games.rules.state import ROUNDS_REMEMBERED, Ending, PlacedBid, RoundResult, SeatView


@dataclass(frozen=True)
class PastRound:
    """A round that has ended. It has hands and a showdown only if it was called."""

    number: int
    result: RoundResult
    board: tuple[Card, ...]
    bids: tuple[PlacedBid, ...]
    hands: tuple[tuple[Card, ...], ...] | None
    showdown: object | None


@dataclass(frozen=True)
class OwnRound:
    """Any round, ended or not, as one seat saw it."""

    number: int
    hand: tuple[Card, ...] = field(repr=False)
    board: tuple[Card, ...]
    bids: tuple[PlacedBid, ...]
    ending: str
    loser: int | None
    # Only if a call showed them.
    hands: tuple[tuple[Card, ...], ...] | None


@dataclass(frozen=True)
class MatchView:
    table: TableView
    round: SeatView | None
    past_rounds: tuple[PastRound, ...]

    @property
    def last_round(self) -> PastRound | None:
        return self.past_rounds[-1] if self.past_rounds else None

    @property
    def last_mover(self) -> int | None:
        """The seat whose bid stands, or else that ended the last round."""
        if self.round and self.round.bids:
            return self.round.bids[-1].seat
        return self.last_round.result.ended_by if self.last_round else None

    @property
    def legal_moves(self) -> list[str]:
        return self.table.game.legal_moves(self.round) if self.round else []


def match_view(table: TableView, viewer: Player | None) -> MatchView:
    """The match as it is now, with the last round that ended."""
    rows = record.read(match_named(table.id), table.round_number - 1)
    return view_of(rows.timed(), viewer)


def latest_view(match_id: str, viewer: Player | None, key: str = "") -> MatchView:
    """For whoever may watch."""
    match = match_named(match_id)
    rows = record.read(match, match.round_number - 1)
    check_may_watch(rows.match, rows.seats, viewer, key)
    return view_of(rows.timed(), viewer)


def spectators_view(match: Match) -> MatchView:
    """It holds no hand. The caller has checked that the match may be watched."""
    return view_of(record.read(match, match.round_number - 1).timed(), None)


def players_views(match_id: str, player_ids: Collection[int]) -> dict[Player, MatchView]:
    """For each of these who has a seat, their own view, from one reading of the match."""
    match = match_named(match_id)
    rows = record.read(match, match.round_number - 1).timed()
    players = (seat.player for seat in rows.seats if seat.player_id in player_ids)
    return {player: view_of(rows, player) for player in players if player}


def view_of(rows: record.TimedRecord, viewer: Player | None) -> MatchView:
    table = table_view(rows.match, rows.seats, viewer, rows.credits)
    past = (past_round(table.game, round) for round in rows.rounds)
    return MatchView(table, _seat_view(rows, table.you), tuple(filter(None, past)))


def bot_view(match: Match) -> tuple[int, str, SeatView] | None:
    """The version, level and view of the bot whose turn it is, if it is a bot's."""
    rows = record.read(match, rounds_from=match.round_number - ROUNDS_REMEMBERED)
    view = _seat_view(rows, rows.match.turn)
    if view is None or view.seat is None or not (level := rows.seats[view.seat].bot_level):
        return None
    return rows.match.version, level, replace(view, shown=record.shown_among(rows.rounds))


def own_round(round: Round, seat: int) -> OwnRound:
    deal = record.deal_of(round)
    return OwnRound(
        number=round.number,
        hand=deal.hands[seat],
        board=deal.board,
        bids=round.placed_bids,
        ending=round.ending,
        loser=round.loser,
        hands=deal.hands if round.ending == Ending.CALL else None,
    )


def _seat_view(rows: record.Record, seat: int | None) -> SeatView | None:
    if rows.match.status != Status.PLAYING:
        return None
    return rows.match.set_up_game().view(record.state_of(rows.seats, rows.rounds[-1]), seat)


def past_round(game: Game, round: Round) -> PastRound | None:
    result = record.result_of(round)
    if result is None:
        return None
    deal, bids = record.deal_of(round), round.placed_bids
    shown = result.ending is Ending.CALL
    return PastRound(
        number=round.number,
        result=result,
        board=deal.board,
        bids=bids,
        hands=deal.hands if shown else None,
        showdown=game.showdown(deal, bids, round.health) if shown else None,
    )


def matches_of(player: Player) -> Iterator[tuple[TableView, list[OwnRound]]]:
    matches = Match.objects.filter(seats__player=player).order_by("created_at", "pk")
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    no_credits = Credits(())
    for match in matches.prefetch_related(seats, "rounds__bids").iterator(chunk_size=100):
        table = table_view(match, list(match.seats.all()), player, no_credits)
        you = table.you
        yield table, [] if you is None else [own_round(round, you) for round in match.rounds.all()]
