"""What an official does to clocks. Each act is recorded: who, when, before, after and why."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction

from accounts.audit import record_change
from accounts.models import Player
from games import clocks
from games.matches import deadlines, pauses, turns
from games.matches.models import Heartbeat, Match, Seat, Status
from games.matches.queries import check_playing, lock


def add_time(match_id: str, official: Player, reason: str, now: datetime) -> None:
    """One whole clock."""
    with _ruling(match_id, official, "Added time", reason, now) as (match, _):
        pauses.add_time(match, match.seconds_per_move, now)


def pause(match_id: str, official: Player, reason: str, now: datetime) -> None:
    with _ruling(match_id, official, "Paused", reason, now) as (match, _):
        pauses.pause(match, None, now)


def resume(match_id: str, official: Player, reason: str, now: datetime) -> None:
    with _ruling(match_id, official, "Resumed", reason, now) as (match, _):
        pauses.resume(match, now)


def call_off(match_id: str, official: Player, reason: str, now: datetime) -> None:
    with _ruling(match_id, official, "Called off", reason, now) as (match, seats):
        turns.call_off(match, seats, now)


@transaction.atomic
def pause_site(admin: Player, reason: str, now: datetime) -> None:
    _lock_site()
    record_change(admin, pauses.pause(None, None, now), "Every clock: running → paused", reason)


@transaction.atomic
def resume_site(admin: Player, reason: str, now: datetime) -> None:
    _lock_site()
    record_change(admin, pauses.resume(None, now), "Every clock: paused → running", reason)


def _lock_site() -> None:
    Heartbeat.objects.select_for_update().first()


@contextmanager
def _ruling(
    match_id: str, official: Player, act: str, reason: str, now: datetime
) -> Iterator[tuple[Match, list[Seat]]]:
    with transaction.atomic():
        match, seats = lock(match_id)
        check_playing(match)
        before = _in_words(deadlines.work_out(match, seats))
        match.offers.all().delete()
        yield match, seats
        after = match.outcome
        if match.status == Status.PLAYING:
            pauses.clock_changed(match, seats, now)
            after = _in_words(deadlines.work_out(match, seats))
        record_change(official, match, f"{act}: {before} → {after}", reason)


def _in_words(deadline: clocks.Deadline) -> str:
    return f"due {deadline.at:%Y-%m-%d %H:%M:%S} UTC"
