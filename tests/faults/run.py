"""One run: play goes on through every fault, and then the site is left to settle."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from typing import NamedTuple

from tests.faults import hurry, schedule, sockets, stored, tables
from tests.faults.havoc import Havoc
from tests.faults.players import Players
from tests.faults.record import Record


class Plan(NamedTuple):
    seed: int
    # The fewest to play out. Play also goes on for as long as the faults do.
    matches: int
    cycles: int
    players: int
    # How many matches run at once among people, with bots, and in a tournament each.
    tables: int
    bot_tables: int
    tournaments: int
    stages: int
    hurries: bool


def run(stack, plan):
    """What the harness saw, and what the site holds."""
    print(f"Seed {plan.seed}", flush=True)
    record = Record(plan.stages)
    with stack.showing_logs_on_failure(), ThreadPoolExecutor(100) as pool:
        try:
            players = Players(stack, record, plan.players)
            for process in (stack.web, stack.worker, stack.beat):
                process.start()
            stack.wait_for_web()
            _Run(players, plan, pool).play()
        finally:
            stack.stopping.set()
        for process in stack.processes:
            process.check_alive()
    return record, stored.read(stack)


class _Run:
    def __init__(self, players, plan, pool):
        self.players, self.stack, self.record = players, players.stack, players.record
        self.plan, self.pool = plan, pool
        self.threads = []
        self.faults_are_over = False
        self.began = time.monotonic()

    def play(self):
        rng, havoc = self._rng("controls"), Havoc(self.players)
        if self.plan.hurries:
            self._start(hurry.keep_hurrying, self.stack, self.record)
        playing = list(self._start_playing())
        for acts in schedule.acts(self.plan.seed, self.plan.cycles):
            tables.leave_waiting(self.players, rng)
            for act in acts:
                self.stack.sleep(act.pause)
                self._say(", ".join(f"{kind} for {seconds} s" for kind, seconds in act.faults))
                for fault in act.faults:
                    havoc.prepare(fault, rng)
                self._finish([self._start(havoc.strike, each) for each in act.faults], "a fault")
            self._wait_for_a_sweep()
        self.faults_are_over, self.players.thinking_seconds = True, 0.05
        self._say("the faults are over")
        self._finish([*playing, self._start(sockets.check_hints_flow, self.players)], "play")
        self._say("play is over")
        self._wait_for(
            lambda: stored.is_settled(self.stack, self.record), "the site to settle", 0.5
        )
        self._say("the site has settled")

    def _start_playing(self):
        plan, players = self.plan, self.players
        for number in range(plan.tournaments):
            path = tables.start_tournament(players, f"Open {number}", plan.stages)
            yield self._start(tables.play_tournament, players, path, self._rng(path))
        for name, kinds, count in (
            ("people", tables.AMONG_PEOPLE, plan.tables),
            ("bots", tables.WITH_BOTS, plan.bot_tables),
        ):
            for number in range(count):
                first = 2 * number % len(kinds)
                own, rng = cycle(kinds[first:] + kinds[:first]), self._rng(f"{name} {number}")
                yield self._start(tables.keep_playing, players, own, self._is_enough, rng)

    def _is_enough(self):
        return self.faults_are_over and len(self.record.played) >= self.plan.matches

    def _wait_for_a_sweep(self):
        """Asks for a look at a ladder, which takes beat, Redis, the worker and PostgreSQL."""
        began, ladder = time.monotonic(), "WHERE slug = 'duel'"
        with self.stack.postgres.connect() as database:
            database.execute(f"UPDATE ladders_ladder SET due_at = now() {ladder}")
            is_claimed = f"SELECT due_at > now() FROM ladders_ladder {ladder}"
            self._wait_for(lambda: database.execute(is_claimed).fetchone()[0], "a sweep")
        self.record.sweep_returns.append(time.monotonic() - began)

    def _start(self, work, *args):
        self.threads.append(self.pool.submit(work, *args))
        return self.threads[-1]

    def _finish(self, threads, what):
        self._wait_for(lambda: all(each.done() for each in threads), f"{what} to end")

    def _wait_for(self, condition, what, every=0.1):
        """It raises whatever any thread has raised."""

        def is_met():
            answer = condition()
            for thread in filter(lambda each: each.done(), self.threads):
                thread.result()
            return answer

        self.stack.wait_for(is_met, what, every)

    def _rng(self, name):
        return random.Random(f"{self.plan.seed} {name}")

    def _say(self, words):
        print(f"{time.monotonic() - self.began:5.0f} s: {words}", flush=True)
