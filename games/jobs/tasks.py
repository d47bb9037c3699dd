"""Celery's way in. The tasks supply the time and the randomness, and nothing else."""

import secrets
from datetime import datetime

from celery import shared_task
from django.utils import timezone

from games.jobs import bot_turns, match_events
from games.jobs import sweep as sweeping
from games.matches import pauses
from games.notifications import sending
from liars.lib.signs_of_life import show_life


def busy_clock() -> datetime:
    """A long task asks the time at each step, which tells a busy queue from a stuck one."""
    show_life()
    return timezone.now()


@shared_task
def sweep() -> None:
    sweeping.run(busy_clock)


@shared_task
def tend_ladders() -> None:
    sweeping.tend_ladders(busy_clock)


@shared_task
def tend_tournaments() -> None:
    sweeping.tend_tournaments(busy_clock)


@shared_task
def follow_event(event_id: int) -> None:
    match_events.follow(event_id, timezone.now())


@shared_task
def retime_matches(player_id: int | None) -> None:
    pauses.retime_matches(player_id, busy_clock)


@shared_task
def move_bot(match_id: str) -> None:
    bot_turns.take_turn(match_id, timezone.now(), secrets.SystemRandom())


@shared_task
def move_unawaited_bot(match_id: str) -> None:
    """The same work under another name, which Celery routes to another queue."""
    move_bot(match_id)


@shared_task
def send_mail() -> None:
    sending.send_due(busy_clock)
