"""Calls on Redis that the caller can do without. After one fails, the next are not even tried."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from django.conf import settings
from redis import Redis
from redis.backoff import NoBackoff
from redis.client import Pipeline
from redis.exceptions import ConnectionError as LostConnection
from redis.retry import Retry

logger = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE_SECONDS = 0.25
# Longer than a request lasts, so that a request waits for a frozen Redis at most once.
REST_SECONDS = 1

_failed_at: float | None = None


@cache
def client() -> Redis:
    """Only where `settings.REDIS_URL` is set."""
    assert settings.REDIS_URL
    return Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=PATIENCE_SECONDS,
        socket_connect_timeout=PATIENCE_SECONDS,
        # Once, for a connection that dates from before a restart.
        retry=Retry(NoBackoff(), 1, supported_errors=(LostConnection,)),
    )


def attempt(call: Callable[[], T]) -> T | None:
    """Returns None if the call failed, or was not tried."""
    global _failed_at
    if _failed_at is not None:
        if time.monotonic() - _failed_at < REST_SECONDS:
            return None
        # So that other threads do not also wait to see whether it is back.
        _failed_at = time.monotonic()
    try:
        answer = call()
    except Exception as error:
        logger.warning(
            "Redis does not answer. Play goes on, and the rest waits: %r",
            error,
            extra={"repeats": True},
        )
        _failed_at = time.monotonic()
        return None
    if _failed_at is not None:
        logger.info("Redis answers again.")
        _failed_at = None
    return answer


def update(key: str, change: Callable[[Pipeline], T]) -> T | None:
    """Attempts a transaction, which starts again if somebody else writes the key meanwhile."""
    watching: Any = change
    return attempt(lambda: cast(T, client().transaction(watching, key, value_from_callable=True)))
