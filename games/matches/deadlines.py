"""Hands what is stored to `clocks.deadline`, and stores its answer."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from accounts.models import Player
from games.engine import clocks
from games.engine.clocks import Credit, Deadline, Reason, Turn
from games.engine.local_time import quiet_hours
from games.matches.models import ClockCredit, Match, Seat
from liars.lib.sql import placeholders, select

_SOONEST_LOOK = timedelta(seconds=1)
_SOONEST_LOOK_WHILE_HELD = timedelta(minutes=1)


class Credits:
    """All that bears on some tables' running turns, read in one query."""

    def __init__(self, tables: Iterable[tuple[Match, Sequence[Seat]]]) -> None:
        running = [(match, seats) for match, seats in tables if match.turn_started_at]
        starts = [match.turn_started_at for match, _ in running if match.turn_started_at]
        players = {seat.player_id for _, seats in running for seat in seats}
        players |= {match.turn_player_id for match, _ in running}
        self._rows: dict[tuple[int | None, str | None], list[ClockCredit]] = {}
        if starts:
            matches = [match.pk for match, _ in running]
            rows = select(
                ClockCredit,
                "ends_at >= %s AND (player_id IS NULL AND match_id IS NULL"
                f" OR match_id IN ({placeholders(matches)})"
                f" OR player_id IN ({placeholders(players)})) ORDER BY starts_at, id",
                [min(starts), *matches, *players],
            )
            for row in rows:
                self._rows.setdefault((row.player_id, row.match_id), []).append(row)

    def deadline(self, match: Match) -> Deadline | None:
        """None unless the match is being played."""
        return self.running_deadline(match) if match.turn_started_at else None

    def running_deadline(self, match: Match) -> Deadline:
        assert match.turn_started_at is not None
        turn = Turn(
            match.turn_started_at,
            match.seconds_per_move,
            quiet_hours(match.turn_zone, match.turn_quiet_from, match.turn_quiet_until),
            match.turn_weekend_zone,
            match.allows_vacation,
            match.turn_showdown,
        )
        owners = dict.fromkeys([(None, None), (None, match.pk), (match.turn_player_id, None)])
        rows = (row for owner in owners for row in self._rows.get(owner, ()))
        return clocks.deadline(
            turn, [_credit(row) for row in rows if row.version in (None, match.clock_version)]
        )

    def vacation_end(self, player_id: int | None) -> datetime | None:
        """Of the player's latest vacation, which may be over."""
        vacations = self._rows.get((player_id, None), ()) if player_id else ()
        return max((row.ends_at for row in vacations), default=None)


def _credit(row: ClockCredit) -> Credit:
    adds = timedelta(seconds=row.added_seconds)
    return Credit(Reason(row.reason), row.starts_at, row.ends_at, adds, row.open_ended)


def work_out(match: Match) -> Deadline:
    return Credits([(match, ())]).running_deadline(match)


def seconds_taken(match: Match, now: datetime) -> float:
    """Over the round that must be answered now."""
    deadline = work_out(match)
    taken = deadline.time_taken(now) - deadline.time_taken(round_came_up_at(match))
    return max(0, taken.total_seconds())


def round_came_up_at(match: Match) -> datetime:
    assert match.turn_started_at is not None
    return match.turn_started_at + match.turn_round_came_up


def seconds_waited(match: Match, now: datetime) -> int:
    """Since the running turn began, or since its showdown ended."""
    return max(0, int((now - _showdown_until(match)).total_seconds()))


def _showdown_until(match: Match) -> datetime:
    assert match.turn_started_at is not None
    return match.turn_started_at + match.turn_showdown


def time_site_was_stopped(start: datetime, end: datetime) -> timedelta:
    """By outages, and by pauses of the whole site."""
    rows = ClockCredit.objects.filter(player=None, match=None, ends_at__gt=start)
    return clocks.time_stopped(map(_credit, rows), start, end)


def allow_for_showdowns(match: Match, seats: Sequence[Seat], is_call: bool, now: datetime) -> None:
    """Sets how long the next turn's clock waits. It comes before the move is stored.

    A page plays showdowns one after another, and a bot waits for none, so one can outlast several
    turns. Whoever has moved since a showdown is not watching it, so quick play saves up no time.
    """
    to_watch = max(_showdown_until(match) - now, timedelta(0)) + is_call * clocks.SHOWDOWN
    rounds_ended = match.rounds_ended + is_call
    watchers = [seat for seat in seats if seat.player_id and not seat.place]
    most_unseen = max((rounds_ended - seat.seen_round for seat in watchers), default=0)
    match.turn_showdown = min(to_watch, most_unseen * clocks.SHOWDOWN)


def start_clock(match: Match, mover: Player | None, credits: Credits, now: datetime) -> None:
    """For a new turn, or after a call. The caller saves the match."""
    match.turn_player, match.turn_started_at, match.turn_round_came_up = mover, now, timedelta(0)
    match.turn_zone = mover.time_zone if mover else ""
    match.turn_quiet_from = mover.quiet_from if mover else None
    match.turn_quiet_until = mover.quiet_until if mover else None
    # A host who has deleted their account has no zone, so the table keeps the one that it had.
    if match.pauses_weekends and (match.host.is_active or not match.turn_weekend_zone):
        match.turn_weekend_zone = match.host.time_zone
    keep(match, credits.running_deadline(match), now)


def run_on(match: Match, credits: Credits, now: datetime) -> None:
    """The turn goes on to its next round, on the same clock. The caller saves the match."""
    deadline = credits.running_deadline(match)
    match.turn_round_came_up = now - deadline.turn.started
    keep(match, deadline, now)


def keep(match: Match, deadline: Deadline, now: datetime) -> None:
    """Has the sweep look again no later than the turn could run out. The caller saves.

    Nothing that happens to the site or to a player then has to touch their matches.
    """
    wait = deadline.at - now
    if deadline.is_held_at(now):
        left = min(deadline.time_left(now), deadline.turn.clock)
        wait = min(wait, max(left, _SOONEST_LOOK_WHILE_HELD))
    match.deadline, match.due_at = deadline.at, now + max(wait, _SOONEST_LOOK)
