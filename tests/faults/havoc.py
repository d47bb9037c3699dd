"""Carries a fault out, undoes it, and records when things were down."""

import time
from contextlib import contextmanager

from tests.faults import sockets, tables
from tests.faults.record import Span
from tests.faults.schedule import Kind

_FEWEST_MOVES_WITHOUT_REDIS = 3


class Havoc:
    def __init__(self, players):
        self.players, self.stack, self.record = players, players.stack, players.record
        self.invitational = tables.open_tournament(players, "Never started", stages=1)

    def prepare(self, fault, rng):
        """Sets up what the fault is to endanger, while the site is still up."""
        if fault.kind in (Kind.WEB, Kind.POSTGRES):
            tables.open_control(self.players, rng)
        elif fault.kind in (Kind.SMTP, Kind.WORKER):
            self.stack.smtp.held, self.stack.smtp.is_hanging = 0, True
            # Unlike a notice, an invitation goes at once.
            address = f"guest{len(self.record.invited)}@example.test"
            self.players.post(self.players.names[0], f"{self.invitational}/roster", content=address)
            self.record.invited.append(address)

    def strike(self, fault):
        outages = {
            Kind.WEB: self._web_killed,
            Kind.POSTGRES: self._postgres_killed,
            Kind.REDIS: self._redis_killed,
            Kind.REDIS_WIPED: self._redis_wiped,
            Kind.REDIS_FLUSHED: self._redis_flushed,
            Kind.REDIS_FROZEN: self._redis_frozen,
            Kind.WORKER: self._worker_killed,
            Kind.BEAT: self._beat_killed,
            Kind.SMTP: self._mail_stuck,
        }
        with outages[fault.kind]():
            self.stack.sleep(fault.seconds)
        self.record.faults[fault.kind] += 1

    @contextmanager
    def _web_killed(self):
        with _killed(self.stack.web):
            since = time.time()
            yield
        self.record.site_down.append(Span(since, self.stack.wait_for_web()))

    @contextmanager
    def _postgres_killed(self):
        with _killed(self.stack.postgres):
            since = time.time()
            yield
        back_at = time.time()
        self.record.site_down.append(Span(since, self.stack.postgres.refused_at))
        self.stack.wait_for_web()
        self.record.site_returns.append(time.time() - back_at)

    @contextmanager
    def _redis_killed(self):
        with _killed(self.stack.redis), self._timing_moves():
            sockets.check_a_program_hears_of_its_turns(self.players)
            yield

    @contextmanager
    def _redis_wiped(self):
        with _killed(self.stack.redis), self._timing_moves():
            self.stack.redis.wipe()
            yield

    @contextmanager
    def _redis_flushed(self):
        self.stack.redis.flush()
        yield

    @contextmanager
    def _redis_frozen(self):
        self.stack.redis.freeze()
        with self._timing_moves():
            yield
        self.stack.redis.thaw()

    @contextmanager
    def _timing_moves(self):
        since, moves = time.time(), self.record.move_times
        yield
        self.stack.wait_for(
            lambda: sum(move.start > since for move in moves) >= _FEWEST_MOVES_WITHOUT_REDIS,
            "moves without Redis",
        )
        self.record.redis_down.append(Span(since, time.time()))

    @contextmanager
    def _worker_killed(self):
        """In the middle of sending a mail."""
        with self._mail_stuck(), _killed(self.stack.worker):
            yield

    def _beat_killed(self):
        return _killed(self.stack.beat)

    @contextmanager
    def _mail_stuck(self):
        self.stack.wait_for(lambda: self.stack.smtp.held, "a mail to hang")
        yield
        self.stack.smtp.is_hanging = False


@contextmanager
def _killed(process):
    process.kill()
    yield
    process.start()
