from celery import shared_task

from games.jobs.tasks import busy_clock
from liars.ops import pruning


@shared_task
def prune() -> None:
    pruning.prune(busy_clock)
