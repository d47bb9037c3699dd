"""Converts between stored rows and the rules' values."""

import time
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from operator import attrgetter

from django.db import transaction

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
    Step,
)
from liars.lib import sql

STANDING_FIELDS = [field.name for field in fields(Standing)]
# Short, since a standing order or a restore changes a match without counting as a move.
_SECONDS_KEPT = 1
# A row for each bid, and one for a round that has none.
_ROUNDS_AND_BIDS = f"""
SELECT number, seat, code, {sql.all_columns(Round)}
FROM matches_round LEFT JOIN matches_bid ON round_id = matches_round.id
WHERE match_id = %s AND (result_number IS NULL OR result_number >= %s) ORDER BY number, position
"""


@dataclass(frozen=True)
class Record:
    """A match's rows as they stood at one version, with its open and its latest rounds."""

    match: Match
    seats: list[Seat]
    # By number.
    rounds: list[Round]

    @property
    def open_rounds(self) -> list[Round]:
        return [round for round in self.rounds if round.result_number is None]

    def timed(self) -> "TimedRecord":
        """With the clock's credits, read now."""
        match, seats = self.match, self.seats
        return TimedRecord(match, seats, self.rounds, Credits([(match, seats)]))


@dataclass(frozen=True)
class TimedRecord(Record):
    credits: Credits


# This process's latest moves, each with the time at which it is too old.
_kept: deque[tuple[TimedRecord, float]] = deque(maxlen=32)


def read(match: Match, results_from: int) -> Record:
    """Reads the rest without a lock, again if a move has landed since the match was read."""
    match_id = match.pk
    while True:
        seats = seats_of(match_id)
        rounds = rounds_of(match_id, results_from)
        unchanged = "SELECT 1 FROM matches_match WHERE id = %s AND version = %s"
        if sql.rows(unchanged, [match_id, match.version]):
            return Record(match, seats, rounds)
        match = match_named(match_id)


def keep_for_sockets(rows: TimedRecord) -> None:
    """From the commit on, and as it leaves them."""
    transaction.on_commit(lambda: _kept.append((rows, time.monotonic() + _SECONDS_KEPT)))


def kept_or_read(match_id: str, version: int) -> TimedRecord:
    """A move that this process has just taken need not be read back."""
    # A copy, because other threads add to it.
    for rows, until in _kept.copy():
        if (rows.match.pk, rows.match.version) == (match_id, version) and time.monotonic() < until:
            return rows
    match = match_named(match_id)
    return read(match, match.rounds_ended).timed()


def rounds_of(match_id: str, results_from: int) -> list[Round]:
    """With their bids: those that are open, and those that this result or a later one closed."""
    rounds: dict[int, Round] = {}
    placed = defaultdict(list)
    for number, seat, code, *round_row in sql.rows(_ROUNDS_AND_BIDS, [match_id, results_from]):
        if number not in rounds:
            rounds[number] = sql.from_row(Round, round_row)
        if code is not None:
            placed[number].append(PlacedBid(seat, code))
    for number, round in rounds.items():
        round.placed_bids = tuple(placed[number])
    return list(rounds.values())


def with_results(rounds: Iterable[Round]) -> list[Round]:
    """Those that have one, in the order in which they ended."""
    return sorted((round for round in rounds if round.ending), key=attrgetter("result_number"))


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
    ending = Ending(round.ending)
    return RoundResult(ending, round.ended_by, round.loser, round.went_out, round.extra_cards)


def state_of(rows: Record) -> State:
    """Of a match that is being played, whose newest round is always open."""
    assert rows.match.turn is not None
    rounds = tuple(
        OpenRound(round.number, round.opener, deal_of(round), round.placed_bids)
        for round in rows.open_rounds
    )
    return State(tuple(map(standing_of, rows.seats)), rounds, rounds[-1].number, rows.match.turn)


def shown_among(rounds: Sequence[Round]) -> tuple[ShownRound, ...]:
    called = (round for round in with_results(rounds) if round.ending == Ending.CALL)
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


def store_step(rows: Record, step: Step) -> None:
    """A move in the round that had to be answered, and what it did to the others."""
    match, result = rows.match, step.result
    others = {round.number: round for round in rows.open_rounds}
    played = others.pop(match.round_number)
    still_open = {round.number: round for round in step.state.rounds}
    match.version += 1
    if result is None:
        _store_bid(played, still_open[played.number].bids[-1])
        return
    match.rounds_ended, match.result_version = match.rounds_ended + 1, match.version
    _store_result(match, played, result)
    for seat in rows.seats:
        orders = {key: order for key, order in seat.orders.items() if int(key) in still_open}
        if orders != seat.orders:
            _store(seat, orders=orders)
    if step.state.outcome:
        return
    for number, round in others.items():
        if number not in still_open:
            _store(round, result_number=match.rounds_ended)


def _store_bid(round: Round, placed: PlacedBid) -> None:
    seat, code = placed
    sql.insert(Bid(round_id=round.pk, position=len(round.placed_bids), seat=seat, code=code))
    round.placed_bids += (placed,)


def _store_result(match: Match, round: Round, result: RoundResult) -> None:
    seat, was_true = verdict_on(match, round) if result.ending is Ending.CALL else (None, None)
    verdict = {"called_seat": seat, "called_bid_was_true": was_true}
    _store(round, **vars(result), **verdict, result_number=match.rounds_ended)


def store_standings(match: Match, seats: Sequence[Seat], state: State) -> None:
    for seat, standing in zip(seats, standings_to_store(match, state), strict=True):
        if standing_of(seat) != standing:
            _store(seat, **vars(standing))


def store_deals(rows: Record, state: State) -> None:
    """Those of the state's rounds that are not stored yet."""
    stored = {round.number for round in rows.rounds}
    for dealt in state.rounds:
        if dealt.deal and dealt.number not in stored:
            round = Round(
                match_id=rows.match.pk,
                number=dealt.number,
                opener=dealt.opener,
                hands=dealt.deal.hands,
                board=dealt.deal.board,
                health=[standing.health for standing in state.seats],
            )
            sql.insert(round)
            round.placed_bids = ()
            rows.rounds.append(round)


def _store(row: Round | Seat, **values: object) -> None:
    for name, value in values.items():
        setattr(row, name, value)
    sql.update(row, values)
