"""The cards that one viewer may see. Hidden cards have no other way out.

Every view is built from named fields, and holds no model.
"""

from collections.abc import Collection, Iterator, Sequence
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
    """A round that has a result. It has hands and a showdown only if it was called."""

    number: int
    result: RoundResult
    board: tuple[Card, ...]
    bids: tuple[PlacedBid, ...]
    hands: tuple[tuple[Card, ...], ...] | None
    showdown: object | None
    # Its place in the order in which the match's rounds ended, from 1.
    result_number: int = 0
    # How many other rounds its ending threw in, or had dealt again.
    also_closed: int = 0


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
    # Every open round, oldest first.
    rounds: tuple[SeatView, ...]
    # In the order in which they ended.
    past_rounds: tuple[PastRound, ...]
    just_ended_a_round: bool

    @property
    def waiting(self) -> list[SeatView]:
        """The rounds that the player on turn has yet to answer."""
        return [round for round in self.rounds if round.turn == self.table.turn]

    @property
    def round(self) -> SeatView | None:
        """The one that they must answer next."""
        return next(iter(self.waiting), None)

    @property
    def last_round(self) -> PastRound | None:
        return self.past_rounds[-1] if self.past_rounds else None

    @property
    def last_mover(self) -> int | None:
        """The seat that made the latest bid or call, ran out of time or resigned."""
        if not self.just_ended_a_round and self.round:
            if self.table.moves_this_turn:
                return self.table.turn
            if bid := self.round.standing_bid:
                return bid.seat
        return self.last_round.result.ended_by if self.last_round else None

    @property
    def legal_moves(self) -> list[str]:
        return self.table.game.legal_moves(self.round) if self.round else []


def match_view(table: TableView, viewer: Player | None) -> MatchView:
    """The match as it is now, with the last round that ended."""
    rows = record.read(match_named(table.id), table.rounds_ended)
    return view_of(rows.timed(), viewer)


def latest_view(match_id: str, viewer: Player | None, key: str = "") -> MatchView:
    """For whoever may watch."""
    match = match_named(match_id)
    rows = record.read(match, match.rounds_ended)
    check_may_watch(rows.match, rows.seats, viewer, key)
    return view_of(rows.timed(), viewer)


def spectators_view(match: Match) -> MatchView:
    """It holds no hand. The caller has checked that the match may be watched."""
    return view_of(record.read(match, match.rounds_ended).timed(), None)


def players_views(match_id: str, version: int, keys: Collection[int]) -> dict[Player, MatchView]:
    """For each of these players who has a seat, their own view, at this version or later."""
    rows = record.kept_or_read(match_id, version)
    players = (seat.player for seat in rows.seats if seat.player_id in keys)
    return {player: view_of(rows, player) for player in players if player}


def view_of(rows: record.TimedRecord, viewer: Player | None) -> MatchView:
    match = rows.match
    state = record.state_of(rows) if match.status == Status.PLAYING else None
    deal = state.round.deal if state else None
    sizes = [len(hand) for hand in deal.hands] if deal else None
    table = table_view(match, rows.seats, viewer, rows.credits, sizes=sizes)
    game = table.game
    return MatchView(
        table=table,
        rounds=tuple(game.view(state, table.you, each) for each in state.rounds) if state else (),
        past_rounds=tuple(past_among(game, rows.rounds)),
        just_ended_a_round=0 < match.result_version == match.version,
    )


def bot_view(match: Match) -> tuple[int, str, SeatView] | None:
    """The version, level and view of the bot whose turn it is, if it is a bot's."""
    rows = record.read(match, results_from=match.rounds_ended + 1 - ROUNDS_REMEMBERED)
    seat = rows.match.turn
    if seat is None or not (level := rows.seats[seat].bot_level):
        return None
    view = rows.match.set_up_game().view(record.state_of(rows), seat)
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


def past_among(game: Game, rounds: Sequence[Round]) -> list[PastRound]:
    """Those with a result, in the order in which they ended."""
    others = [round for round in rounds if not round.ending]
    return [_past_round(game, round, others) for round in record.with_results(rounds)]


def _past_round(game: Game, round: Round, others: Sequence[Round]) -> PastRound:
    result, result_number = record.result_of(round), round.result_number
    assert result is not None
    assert result_number is not None
    deal, bids = record.deal_of(round), round.placed_bids
    shown = result.ending is Ending.CALL
    return PastRound(
        number=round.number,
        result=result,
        board=deal.board,
        bids=bids,
        hands=deal.hands if shown else None,
        showdown=game.showdown(deal, bids, round.health) if shown else None,
        result_number=result_number,
        also_closed=sum(each.result_number == result_number for each in others),
    )


def matches_of(player: Player) -> Iterator[tuple[TableView, list[OwnRound]]]:
    matches = Match.objects.filter(seats__player=player).order_by("created_at", "pk")
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    no_credits = Credits(())
    for match in matches.prefetch_related(seats, "rounds__bids").iterator(chunk_size=100):
        table = table_view(match, list(match.seats.all()), player, no_credits)
        you = table.you
        yield table, [] if you is None else [own_round(round, you) for round in match.rounds.all()]
