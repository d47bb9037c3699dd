"""The turn service: the one door through which every move enters a match.

Each function is one transaction that locks the match, asks the rules and writes the rows.
"""

import secrets
from dataclasses import asdict
from datetime import datetime

from django.db import transaction

from accounts.models import Player
from games import clocks
from games.matches import record
from games.matches.announce import TASK_GRACE, record_event
from games.matches.errors import NotPlaying, StaleVersion
from games.matches.models import Event, Match, Round, Seat, Status
from games.matches.queries import lock, own_seat
from games.matches.seen import mark_seen
from games.rules.state import State, Step

_shuffler = secrets.SystemRandom()


def start(match: Match, seats: list[Seat], now: datetime) -> None:
    """Draws the seats and the opener, and deals. The caller holds the lock."""
    seats = _shuffler.sample(seats, len(seats))
    for number, seat in enumerate(seats):
        seat.number = number
    Seat.objects.bulk_update(seats, ["number"])
    match.seat_count = len(seats)
    state = match.set_up_game().start(opener=_shuffler.randrange(len(seats)))
    _advance(match, seats, state, now)
    record_event(match, seats, Event.Kind.START, now)


@transaction.atomic
def move(match_id: str, player: Player, version: int, code: str, now: datetime) -> None:
    match, seats = lock(match_id)
    seat = seats.index(own_seat(seats, player))
    round_before = match.round_number - 1
    _play(match, seats, seat, version, code, now)
    mark_seen(match_id, player, round_before, now)


@transaction.atomic
def move_for_bot(match_id: str, seat: int, version: int, code: str, now: datetime) -> None:
    match, seats = lock(match_id)
    _play(match, seats, seat, version, code, now)


@transaction.atomic
def resign(match_id: str, player: Player, now: datetime) -> None:
    match, seats = lock(match_id)
    seat = seats.index(own_seat(seats, player))
    round, state = _round_in_play(match, seats)
    _write(match, seats, round, match.set_up_game().resign(state, seat), now)


@transaction.atomic
def time_out(match_id: str, now: datetime) -> None:
    """Does nothing if a move got in first. A bot is never late: the delay would be ours."""
    match, seats = lock(match_id)
    if match.turn_player_id is None or match.deadline is None or now < match.deadline:
        return
    round, state = _round_in_play(match, seats)
    _write(match, seats, round, match.set_up_game().time_out(state), now)


def _round_in_play(match: Match, seats: list[Seat]) -> tuple[Round, State]:
    if match.status == Status.OPEN:
        raise NotPlaying("The match has not started yet.")
    if match.status != Status.PLAYING:
        raise NotPlaying("The match is over.")
    round = match.rounds.get(number=match.round_number)
    return round, record.state_of(seats, round)


def _play(
    match: Match, seats: list[Seat], seat: int, version: int, code: str, now: datetime
) -> None:
    if version != match.version and match.version:
        raise StaleVersion(_what_came_first(match, seat, version))
    round, state = _round_in_play(match, seats)
    _write(match, seats, round, match.set_up_game().play(state, seat, code), now)


def _what_came_first(match: Match, seat: int, version: int) -> str:
    if not 0 <= version < match.version:
        return f"That move names no version of this match, which is at {match.version}."
    event = match.events.get(version=version + 1)
    if event.seat == seat and event.kind == Event.Kind.TIMEOUT:
        return "Your time ran out before this move arrived."
    if event.seat == seat and event.kind in (Event.Kind.BID, Event.Kind.CALL):
        return "You had already moved, so this second move was not played."
    return "The table changed before this move arrived, so it was not played."


def _write(match: Match, seats: list[Seat], round: Round, step: Step, now: datetime) -> None:
    if step.result is None:
        seat, code = step.state.bids[-1]
        round.bids.create(position=len(step.state.bids) - 1, seat=seat, code=code)
        kind = Event.Kind.BID
    else:
        Round.objects.filter(pk=round.pk).update(**asdict(step.result))
        seat, kind = step.result.ended_by, Event.Kind(step.result.ending)
    _advance(match, seats, step.state, now)
    record_event(match, seats, kind, now, seat)


def _advance(match: Match, seats: list[Seat], state: State, now: datetime) -> None:
    """Deals if a round is due, and starts the next turn's clock."""
    if state.outcome is None and state.deal is None:
        game = match.set_up_game()
        deal = game.deal(state, _shuffler)
        state = game.begin_round(state, deal)
        record.store_deal(match, state, deal)
    record.store_standings(seats, state)
    match.version += 1
    match.status = record.status_of(state)
    match.outcome = state.outcome or ""
    match.round_number = state.round_number
    match.turn = state.turn
    if state.turn is None:
        match.turn_player_id = match.turn_started_at = match.deadline = match.due_at = None
        match.ended_at = now
    else:
        match.turn_player_id = seats[state.turn].player_id
        match.turn_started_at = now
        match.deadline = clocks.deadline(now, match.seconds_per_move)
        match.due_at = match.deadline if match.turn_player_id else now + TASK_GRACE
    match.save()
