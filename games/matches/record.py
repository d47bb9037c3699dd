"""Converts between stored rows and the rules' values."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from games.matches.access import match_named, seats_of
from games.matches.deadlines import Credits
from games.matches.models import Bid, Match, Round, Seat, Status
from games.rules.state import (
    Deal,
    Ending,
    OpenRound,
    Outcome,
    PlacedBid,
    RoundResult,
    ShownRound,
    Standing,
    State,
)
from liars.lib import sql

STANDING_FIELDS = [field.name for field in fields(Standing)]


@dataclass(frozen=True)
class Record:
    """A match's rows as they stood at one version, with its latest rounds."""

    match: Match
    seats: list[Seat]
    rounds: list[Round]

    def timed(self) -> "TimedRecord":
        """With the clock's credits, read now."""
        match, seats = self.match, self.seats
        return TimedRecord(match, seats, self.rounds, Credits([(match, seats)]))


@dataclass(frozen=True)
class TimedRecord(Record):
    credits: Credits


def read(match: Match, rounds_from: int) -> Record:
    """Reads the rest without a lock, again if a move has landed since the match was read."""
    match_id = match.pk
    while True:
        seats = seats_of(match_id)
        rounds = rounds_of(match_id, rounds_from)
        unchanged = "SELECT 1 FROM matches_match WHERE id = %s AND version = %s"
        if sql.rows(unchanged, [match_id, match.version]):
            return Record(match, seats, rounds)
        match = match_named(match_id)


def rounds_of(match_id: str, first: int) -> list[Round]:
    """From this number on, with their bids."""
    query = "SELECT * FROM matches_round WHERE match_id = %s AND number >= %s ORDER BY number"
    rounds = list(Round.objects.raw(query, [match_id, first]))
    placed: dict[int, list[PlacedBid]] = {round.pk: [] for round in rounds}
    query = f"SELECT * FROM matches_bid WHERE round_id IN ({sql.placeholders(placed)})"
    for bid in Bid.objects.raw(f"{query} ORDER BY position", list(placed)):
        placed[bid.round_id].append(PlacedBid(bid.seat, bid.code))
    for round in rounds:
        round.placed_bids = tuple(placed[round.pk])
    return rounds


def standing_of(seat: Seat) -> Standing:
    return Standing(**{name: getattr(seat, name) for name in STANDING_FIELDS})


def standings_before(round: Round) -> tuple[Standing, ...]:
    """Only the cards and the health, which is all that a round stores."""
    return tuple(map(Standing, map(len, round.hands), round.health))


def deal_of(round: Round) -> Deal:
    return Deal(tuple(tuple(hand) for hand in round.hands), tuple(round.board))


def result_of(round: Round) -> RoundResult | None:
    if round.ended_by is None:
        return None
    return RoundResult(Ending(round.ending), round.ended_by, round.loser, round.went_out)


def state_of(seats: Sequence[Seat], round: Round) -> State:
    """The state during a round that has not ended."""
    standings = tuple(standing_of(seat) for seat in seats)
    open_round = OpenRound(round.number, round.opener, deal_of(round), round.placed_bids)
    state = State(standings, (open_round,), round.number, round.opener)
    return replace(state, mover=state.next_in(open_round))


def shown_among(rounds: Sequence[Round]) -> tuple[ShownRound, ...]:
    called = (round for round in rounds if round.ending == Ending.CALL)
    return tuple(ShownRound(deal_of(round), round.placed_bids) for round in called)


def verdict_on(match: Match, round: Round) -> tuple[int, bool]:
    """Whose bid the call of this round met, and whether it was true."""
    seat, code = round.placed_bids[-1]
    return seat, match.set_up_game().is_true(deal_of(round), code)


def status_of(match: Match, state: State) -> Status:
    """At a rated table a no-show loses, or a bad hand could be dodged."""
    if state.outcome is None:
        return Status.PLAYING
    is_aborted = state.outcome is Outcome.NO_SHOW and not match.rated
    return Status.ABORTED if is_aborted else Status.FINISHED


def standings_to_store(match: Match, state: State) -> list[Standing]:
    """The seats' standings. An aborted match places nobody."""
    aborted = status_of(match, state) is Status.ABORTED
    return [replace(standing, place=None) if aborted else standing for standing in state.seats]


def store_bid(round: Round, bid: PlacedBid) -> None:
    seat, code = bid
    sql.insert(Bid(round_id=round.pk, position=len(round.placed_bids), seat=seat, code=code))
    round.placed_bids += (bid,)


def store_result(match: Match, round: Round, result: RoundResult) -> None:
    seat, was_true = verdict_on(match, round) if result.ending is Ending.CALL else (None, None)
    told = {name: getattr(result, name) for name in ("ending", "ended_by", "loser", "went_out")}
    _store(round, **told, called_seat=seat, called_bid_was_true=was_true)


def store_standings(match: Match, seats: Sequence[Seat], state: State) -> None:
    for seat, standing in zip(seats, standings_to_store(match, state), strict=True):
        if standing_of(seat) != standing:
            _store(seat, **vars(standing))


def store_deal(match: Match, state: State, deal: Deal) -> Round:
    round = Round(
        match_id=match.pk,
        number=state.round_number,
        opener=state.round.opener,
        hands=deal.hands,
        board=deal.board,
        health=[standing.health for standing in state.seats],
    )
    sql.insert(round)
    round.placed_bids = ()
    return round


def _store(row: Round | Seat, **values: object) -> None:
    for name, value in values.items():
        setattr(row, name, value)
    sql.update(row, values)
