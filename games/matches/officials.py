"""What an official does to clocks. Each act is recorded: who, when, before, after and why."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.audit import record_change
from accounts.models import Player
from games.engine.clocks import Deadline, Reason
from games.matches import deadlines, pauses, turns
from games.matches.access import check_playing, lock
from games.matches.announce import wake
from games.matches.models import Heartbeat, Match, Seat, Status

# Given a match's id, the official, the reason and the time.
Act = Callable[[str, Player, str, datetime], None]


def add_time(match_id: str, official: Player, reason: str, now: datetime) -> None:
    """One whole clock."""
    change = _("Added time: %(before)s → %(after)s")
    with _ruling(match_id, official, change, reason, now) as (match, _seats):
        pauses.add_time(match, match.seconds_per_move, now)


def pause(match_id: str, official: Player, reason: str, now: datetime) -> None:
    change = _("Paused: %(before)s → %(after)s")
    with _ruling(match_id, official, change, reason, now) as (match, _seats):
        pauses.pause(Reason.OFFICIAL_PAUSE, match, None, now)


def resume(match_id: str, official: Player, reason: str, now: datetime) -> None:
    change = _("Resumed: %(before)s → %(after)s")
    with _ruling(match_id, official, change, reason, now) as (match, _seats):
        pauses.resume(match, now)


def call_off(match_id: str, official: Player, reason: str, now: datetime) -> None:
    change = _("Called off: %(before)s → %(after)s")
    with _ruling(match_id, official, change, reason, now) as (match, seats):
        turns.call_off(match, seats, now)


@transaction.atomic
def pause_site(admin: Player, reason: str, now: datetime) -> None:
    _lock_site()
    pause = pauses.pause(Reason.SITE_PAUSE, None, None, now)
    record_change(admin, pause, _("Every clock: running → paused"), reason)


@transaction.atomic
def resume_site(admin: Player, reason: str, now: datetime) -> None:
    _lock_site()
    record_change(admin, pauses.resume(None, now), _("Every clock: paused → running"), reason)
    wake("games.jobs.tasks.retime_matches", None)


def _lock_site() -> None:
    Heartbeat.objects.select_for_update().first()


@contextmanager
def _ruling(
    match_id: str, official: Player, change: str, reason: str, now: datetime
) -> Iterator[tuple[Match, list[Seat]]]:
    with transaction.atomic():
        match, seats = lock(match_id)
        check_playing(match)
        before = _in_words(deadlines.work_out(match))
        pauses.lapse_offer(match, now)
        yield match, seats
        if match.status == Status.PLAYING:
            pauses.clock_changed(match, seats, now)
            after = _in_words(deadlines.work_out(match))
        else:
            after = _("no result")
        record_change(official, match, change % {"before": before, "after": after}, reason)


def _in_words(deadline: Deadline) -> str:
    return _("due %(when)s UTC") % {"when": f"{deadline.at:%Y-%m-%d %H:%M:%S}"}
