"""Celery's way in. The tasks supply the time and the randomness, and nothing else."""

import secrets
from datetime import datetime

from celery import shared_task
from django.utils import timezone

from games import aftermath, bots, pruning
from games import sweep as sweeping
from games.health import pulse
from games.matches import pauses
from games.notifications import sending


def _clock() -> datetime:
    """A long task asks the time at each step, which tells a busy queue from a stuck one."""
    pulse.show_life()
    return timezone.now()


@shared_task
def sweep() -> None:
    sweeping.run(_clock)


@shared_task
def tend_ladders() -> None:
    sweeping.tend_ladders(_clock)


@shared_task
def tend_tournaments() -> None:
    sweeping.tend_tournaments(_clock)


@shared_task
def follow_event(event_id: int) -> None:
    aftermath.follow(event_id, timezone.now())


@shared_task
def retime_matches(player_id: int | None) -> None:
    pauses.retime_matches(player_id, _clock)


@shared_task
def move_bot(match_id: str) -> None:
    bots.take_turn(match_id, timezone.now(), secrets.SystemRandom())


@shared_task
def move_unawaited_bot(match_id: str) -> None:
    """The same work under another name, which Celery routes to another queue."""
    move_bot(match_id)


@shared_task
def send_mail() -> None:
    sending.send_due(_clock)


@shared_task
def prune() -> None:
    pruning.prune(_clock)
