"""SQLite has one writer at a time, and no queue: the others nap for up to 0.1 s between tries.

So a busy site's moves would wait while nobody wrote, and the unluckiest for seconds. Here the
threads of a process wait in line, and SQLite's own lock is left to keep processes apart.
"""

import re
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from liars.sqlite.fair_lock import FairLock

_WRITES = re.compile(r"\s*(BEGIN IMMEDIATE|INSERT|UPDATE|DELETE)\b")
_LOCKS_BY_FILE: dict[str, FairLock] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._execute_in_turn)
        self._held: FairLock | None = None

    def _execute_in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self._held is None and _WRITES.match(sql):
            self._wait_for_turn()
        try:
            return execute(sql, *rest)
        finally:
            self._end_turn_if_done()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._end_turn_if_done()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._end_turn_if_done()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()

    def _wait_for_turn(self) -> None:
        lock = _LOCKS_BY_FILE.setdefault(str(self.settings_dict["NAME"]), FairLock())
        if not lock.acquire(self.settings_dict["OPTIONS"]["timeout"]):
            # Not translated: SQLite's own words, for the log.
            raise OperationalError("database is locked")
        self._held = lock

    def _end_turn_if_done(self) -> None:
        if self._held and not self.connection.in_transaction:
            self._end_turn()

    def _end_turn(self) -> None:
        if lock := self._held:
            self._held = None
            lock.release()
