"""Prometheus metrics. All are read as they are asked for, so any web process gives the same."""

import logging
from collections.abc import Iterator, Mapping
from datetime import datetime

from django.conf import settings
from django.db import Error as DatabaseError
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from games.matches.models import Heartbeat
from liars.lib import redis_link
from liars.ops.health import pulse, queries

logger = logging.getLogger(__name__)


class SiteMetrics(Collector):
    def __init__(self, now: datetime) -> None:
        self.now = now

    def collect(self) -> Iterator[Metric]:
        if settings.REDIS_URL:
            answers = redis_link.attempt(redis_link.client().ping)
            yield _gauge("redis_up", "Whether Redis answers.", bool(answers))
        try:
            stored = [*_play(self.now), *_outbox(self.now), *_processes(self.now)]
        except DatabaseError as error:
            logger.warning("The metrics could not be read: %r", error)
            stored = []
        yield _gauge("database_up", "Whether the database answers.", bool(stored))
        yield from stored


def _play(now: datetime) -> Iterator[Metric]:
    events = queries.unhandled_events(now)
    yield _gauge("sweep_lag_seconds", "How late the most overdue match is.", queries.sweep_lag(now))
    yield _gauge("unhandled_events", "Changes that no worker has followed up yet.", events.size)
    yield _gauge("unhandled_event_age_seconds", "The age of the oldest.", events.age)
    yield _gauge("running_matches", "Matches being played.", queries.running_matches())
    yield _gauges("players", "Those who are not deleted or deactivated.", "kind", queries.players())
    yield CounterMetricFamily("liars_moves", "Moves ever made.", queries.moves_ever())


def _outbox(now: datetime) -> Iterator[Metric]:
    messages = {channel.value: each for channel, each in queries.unsent_messages(now).items()}
    waiting = {"notice": queries.due_notices(now), **messages}
    sizes = {kind: each.size for kind, each in waiting.items()}
    ages = {kind: each.age for kind, each in waiting.items()}
    retrying = {kind: each.retrying for kind, each in messages.items()}
    failed = {channel.value: count for channel, count in queries.failed_messages().items()}
    yield _gauges("outbox_size", "Due notices and unsent messages.", "kind", sizes)
    yield _gauges("outbox_age_seconds", "How late the most overdue is.", "kind", ages)
    yield _gauges("outbox_retrying", "Messages that will be tried again.", "kind", retrying)
    yield _gauges("outbox_failed", "Recent messages that were given up.", "kind", failed)


def _processes(now: datetime) -> Iterator[Metric]:
    last = Heartbeat.objects.values_list("at", flat=True).first()
    heartbeat = queries.age(now, last) if last else queries.NEVER
    yield _gauge("heartbeat_age_seconds", "Since the site could last take a move.", heartbeat)
    signs = queries.signs(now)
    beat = min((sign.idle for sign in signs if sign.part == pulse.BEAT), default=queries.NEVER)
    yield _gauge("beat_age_seconds", "Since beat last sent a task.", beat)
    queues = [sign for sign in signs if sign.part != pulse.BEAT]
    worker = min((sign.heard_ago for sign in queues), default=queries.NEVER)
    yield _gauge("worker_age_seconds", "Since any worker was heard from.", worker)
    silences: dict[str, float] = {}
    for sign in queues:
        if sign.is_running:
            silences[sign.part] = max(sign.idle, silences.get(sign.part, 0))
    yield _gauges("queue_age_seconds", "Since its slowest worker made progress.", "queue", silences)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"liars_{name}", meaning, value)


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"liars_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
