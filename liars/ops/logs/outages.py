"""Keeps a fault that repeats from filling the log.

While Redis or PostgreSQL is down, everything fails at once, and one line stands for it all. Code
that tries again and again logs with `extra={"repeats": True}`, and keeps its own words.
"""

import logging
import threading
from dataclasses import dataclass

import psycopg
import redis
from kombu.exceptions import OperationalError as BrokerError

from liars.ops.logs.redaction import chain, error_of

# With no failure for this long, the next one is a new outage.
OVER_SECONDS = 60
REMINDER_SECONDS = 15 * 60
_REDIS_ERRORS = (redis.ConnectionError, redis.TimeoutError, redis.OutOfMemoryError, BrokerError)
# Connection failures, too many connections, and a server that is stopping or starting.
_POSTGRES_STATES = ("08", "53300", "57P")


@dataclass
class _Outage:
    told_at: float
    last_at: float
    failures: int = 1


class OneLineAnOutage(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._outages: dict[str, _Outage] = {}
        self._lock = threading.Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", 0) >= 500 and not error_of(record):
            # /healthz, which is asked every few seconds, or the echo of an error in the API.
            return False
        found = _failed_part(record)
        with self._lock:
            failures = self._count(found[0], record.created) if found else None
            if getattr(record, "repeats", False):
                return self._count(record.msg, record.created) is not None
        if found is None:
            return True
        if failures is None:
            return False
        record.name, record.exc_info, record.exc_text = __name__, None, None
        record.levelno, record.levelname = logging.ERROR, "ERROR"
        record.msg, record.args = "%s does not answer: %s", found
        if failures > 1:
            record.msg = f"%s still does not answer, after {failures} failures: %s"
        return True

    def _count(self, part: str, now: float) -> int | None:
        """The failures so far, if it is time to tell of them."""
        outage = self._outages.get(part)
        if outage is None or now - outage.last_at > OVER_SECONDS:
            self._outages[part] = _Outage(now, now)
            return 1
        outage.last_at = now
        outage.failures += 1
        if now - outage.told_at < REMINDER_SECONDS:
            return None
        outage.told_at = now
        return outage.failures


def _failed_part(record: logging.LogRecord) -> tuple[str, BaseException] | None:
    if record.levelno >= logging.CRITICAL:
        return None
    args = record.args if isinstance(record.args, tuple) else ()
    for carried in (error_of(record), *args):
        for error in chain(carried) if isinstance(carried, BaseException) else ():
            if isinstance(error, _REDIS_ERRORS):
                return "Redis", error
            if isinstance(error, psycopg.OperationalError) and (
                error.sqlstate is None or error.sqlstate.startswith(_POSTGRES_STATES)
            ):
                return "The database", error
    return None
