"""The turn service: the one door through which every move enters a match.

Each change is one transaction that locks the match, asks the rules and writes the rows.
"""

import secrets
from datetime import datetime

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine.clocks import Deadline
from games.matches import deadlines, heartbeat, order_delay, record, seating, vacations
from games.matches.access import check_nobody_is_out, check_playing, lock, own_seat
from games.matches.announce import TASK_GRACE, Reply, record_event
from games.matches.errors import StaleVersion
from games.matches.models import IS_PLAY, Closure, Event, Match, Seat, Status
from games.matches.seat_view import MatchView, view_of
from games.matches.seen import note_visit
from games.matches.table_view import may_move_unasked
from games.rules.state import State, Step
from liars.lib import sql

_shuffler = secrets.SystemRandom()
_CHANGED_BY_PLAY = (
    *("version", "status", "outcome", "rated", "deadline", "due_at", "ended_at"),
    *("round_number", "rounds_ended", "result_version"),
    *(field.name for field in Match._meta.fields if field.name.startswith("turn")),
)


def start(match: Match, seats: list[Seat], now: datetime) -> None:
    """Seats the players, draws the opener and deals. The caller holds the lock."""
    seats = seating.in_order(match, seats, now, _shuffler)
    for number, seat in enumerate(seats):
        seat.number = number
    Seat.objects.bulk_update(seats, ["number"])
    match.seat_count = len(seats)
    state = match.set_up_game().start(opener=_shuffler.randrange(len(seats)))
    match.version = match.turn_version = 1
    match.turn_started_at = now
    _advance(record.Record(match, seats, []).timed(), state, now)
    match.save()
    record_event(match, seats, Event.Kind.START, now)


@transaction.atomic
def move(match_id: str, player: Player, version: int, code: str, now: datetime) -> MatchView:
    """Returns the match as the move left it."""
    match, seats = lock(match_id)
    seat = own_seat(seats, player)
    seat.seen_round, seat.seen_at = match.rounds_ended, now
    rows, step = _try_move(match, seats, seats.index(seat), version, code)
    is_first = match.version == match.turn_version
    waited = deadlines.seconds_waited(match, now) if is_first else None
    # Not sooner, or a clock that the vacation holds could run out between two rounds.
    if _stops_the_clock(match, step) and (rows.credits.vacation_end(player.pk) or now) > now:
        # First, since the next clock may be this player's too.
        vacations.end(player, now, moved_in=match.pk)
        rows = rows.timed()
    # Before `write`, which changes these rows in place and queues the hint that asks for them.
    record.keep_for_sockets(rows)
    write(rows, step, now, Reply(player, waited))
    sql.update(seat, ["seen_round", "seen_at"])
    return view_of(rows, player)


@transaction.atomic
def move_for_seat(match_id: str, seat: int, version: int, code: str, now: datetime) -> None:
    """A bot's move."""
    match, seats = lock(match_id)
    write(*_try_move(match, seats, seat, version, code), now)


@transaction.atomic
def resign(match_id: str, player: Player, now: datetime) -> None:
    match, seats = lock(match_id)
    seat = seats.index(own_seat(seats, player))
    rows, state = round_in_play(match, seats)
    write(rows, match.set_up_game().resign(state, seat), now)
    note_visit(match_id, player, now)


def time_out(match: Match, seats: list[Seat], now: datetime) -> None:
    """Works the deadline out afresh, and acts only if the site was up when it passed.

    A bot is never late: the delay would be ours. The caller holds the lock.
    """
    mover = None if match.turn is None else seats[match.turn].player
    if mover is None:
        return
    # Read before the deadline's outages, so that none from before this moment is missed.
    up_until = heartbeat.up_until(now)
    rows, state = round_in_play(match, seats)
    deadline = rows.credits.running_deadline(match)
    if up_until and deadline.at <= up_until and _is_owed_a_vacation(mover, deadline, seats):
        vacations.start_in_place_of_timeout(mover, now)
        rows = rows.timed()
        deadline = rows.credits.running_deadline(match)
    if up_until and deadline.at <= up_until:
        if match.refereed and not own_seat(seats, mover).has_moved:
            # In a tournament this is a forfeit, and a match with one is never rated.
            match.rated = False
        write(rows, match.set_up_game().time_out(state), now)
        return
    if deadline.at != match.deadline:
        record_event(match, seats, Event.Kind.CLOCK, now)
    deadlines.keep(match, deadline, now)
    match.save(update_fields=["deadline", "due_at"])


def _is_owed_a_vacation(mover: Player, deadline: Deadline, seats: list[Seat]) -> bool:
    """Not for a forgotten match against bots, which would spend days that are meant for people."""
    people = sum(seat.player_id is not None for seat in seats)
    can_help = deadline.turn.stops_for_vacation and deadline.saved_by is None
    return mover.automatic_vacation and can_help and people > 1


def call_off(match: Match, seats: list[Seat], now: datetime, by: int | None = None) -> None:
    check_nobody_is_out(seats)
    stop(match, seats, Closure.CALLED_OFF, now, by)


def stop(
    match: Match, seats: list[Seat], closure: Closure, now: datetime, by: int | None = None
) -> None:
    """Ends the match with no places, and shows no cards. The caller holds the lock."""
    for seat in seats:
        seat.place = None
    Seat.objects.bulk_update(seats, ["place"])
    match.version += 1
    match.status, match.outcome = Status.ABORTED, closure
    _end(match, now)
    match.save()
    record_event(match, seats, Event.Kind.CALLED_OFF, now, by)


def round_in_play(match: Match, seats: list[Seat]) -> tuple[record.TimedRecord, State]:
    """The record also has the round that ended last, which a view shows."""
    check_playing(match)
    rounds = record.rounds_of(match.pk, match.rounds_ended)
    rows = record.Record(match, seats, rounds).timed()
    return rows, record.state_of(rows)


def _try_move(
    match: Match, seats: list[Seat], seat: int, version: int, code: str
) -> tuple[record.TimedRecord, Step]:
    if version != match.version and match.version:
        raise StaleVersion(_what_came_first(match, seat, version))
    rows, state = round_in_play(match, seats)
    return rows, match.set_up_game().play(state, seat, code)


def _what_came_first(match: Match, seat: int, version: int) -> str:
    if not 0 <= version < match.version:
        why = _("That move names no version of this match, which is at %(version)d.")
        return why % {"version": match.version}
    event = match.events.get(IS_PLAY, version=version + 1)
    if event.seat == seat and event.kind == Event.Kind.TIMEOUT:
        return _("Your time ran out before this move arrived.")
    if event.seat == seat and event.kind in (Event.Kind.BID, Event.Kind.CALL):
        return _("You had already moved, so this second move was not played.")
    return _("The table changed before this move arrived, so it was not played.")


def write(rows: record.TimedRecord, step: Step, now: datetime, reply: Reply | None = None) -> None:
    """Brings the rows up to date, here and in the database. They were read under the lock."""
    match, seats = rows.match, rows.seats
    assert match.turn is not None
    seat = step.result.ended_by if step.result else match.turn
    kind = Event.Kind(step.result.ending) if step.result else Event.Kind.BID
    if match.refereed:
        _charge_time(match, seats, seat, reply, now)
    if _stops_the_clock(match, step):
        deadlines.allow_for_showdowns(match, seats, kind == Event.Kind.CALL, now)
    record.store_step(rows, step)
    if step.state.mover != match.turn or kind in (Event.Kind.TIMEOUT, Event.Kind.RESIGNATION):
        match.turn_version = match.version
    _advance(rows, step.state, now)
    sql.update(match, _CHANGED_BY_PLAY)
    # The sweep follows its own timeouts, once no other deadline waits.
    can_wait = kind == Event.Kind.TIMEOUT or _only_notices_follow(rows, step)
    record_event(match, seats, kind, now, seat, reply, can_wait)


def _stops_the_clock(match: Match, step: Step) -> bool:
    return step.result is not None or step.state.mover != match.turn


def _only_notices_follow(rows: record.TimedRecord, step: Step) -> bool:
    """And no bot's move, standing order, rating, stage, or offer that lacks one voice fewer."""
    match = rows.match
    if match.turn is None:
        return not (match.rated or match.refereed)
    somebody_went_out = step.result is not None and step.result.went_out is not None
    return not (
        somebody_went_out or match.waits_for_bot or may_move_unasked(rows.seats[match.turn], match)
    )


def _charge_time(
    match: Match, seats: list[Seat], actor: int, reply: Reply | None, now: datetime
) -> None:
    """Somebody else's resignation also ends the turn, but is no move of this seat's."""
    taken = deadlines.seconds_taken(match, now)
    excused = 0 if reply else min(taken, order_delay.of(match, seats).total_seconds())
    is_first_on_its_clock = actor == match.turn and match.version == match.clock_version
    match.seats.filter(number=match.turn).update(
        seconds_taken=F("seconds_taken") + taken - excused,
        seconds_excused=F("seconds_excused") + excused,
        turns_taken=F("turns_taken") + int(is_first_on_its_clock),
    )


def _advance(rows: record.TimedRecord, state: State, now: datetime) -> None:
    """Deals the rounds that are due, and sees to the clock. The caller saves the match."""
    match, seats = rows.match, rows.seats
    if state.undealt:
        state = match.set_up_game().deal_all(state, _shuffler)
        record.store_deals(rows, state)
    record.store_standings(match, seats, state)
    match.status = record.status_of(match, state)
    match.outcome = state.outcome or ""
    match.turn = state.turn
    if state.turn is None:
        _end(match, now)
        return
    match.round_number = state.round.number
    if match.clock_version == match.version:
        deadlines.start_clock(match, seats[state.turn].player, rows.credits, now)
    else:
        deadlines.run_on(match, rows.credits, now)
    if match.waits_for_bot:
        match.due_at = now + TASK_GRACE


def _end(match: Match, now: datetime) -> None:
    match.turn = match.turn_player_id = match.turn_started_at = None
    match.turn_zone = match.turn_weekend_zone = ""
    match.turn_quiet_from = match.turn_quiet_until = match.deadline = match.due_at = None
    match.ended_at = now
