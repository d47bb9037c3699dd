"""Which faults come when. It follows from the seed alone."""

import random
from enum import StrEnum
from itertools import zip_longest
from typing import NamedTuple

from tests.faults.players import SHORT_CLOCK


class Kind(StrEnum):
    WEB = "web killed"
    POSTGRES = "PostgreSQL killed"
    REDIS = "Redis killed"
    REDIS_WIPED = "Redis killed and wiped"
    REDIS_FLUSHED = "Redis emptied while running"
    REDIS_FROZEN = "Redis frozen"
    WORKER = "worker killed"
    BEAT = "beat killed"
    SMTP = "SMTP hung"


class Fault(NamedTuple):
    kind: Kind
    seconds: float


class Act(NamedTuple):
    """After a pause, some faults at once."""

    pause: float
    faults: list[Fault]


_OUTLASTING = SHORT_CLOCK + 0.5
# Longer than the site waits for a mail server.
_GIVING_UP = 22


def acts(seed, cycles):
    """A list for each cycle, in which every kind of fault comes at least once."""
    rng = random.Random(f"{seed} faults")
    return [_cycle(rng, number) for number in range(cycles)]


def _cycle(rng, number):
    def brief(kind):
        return Fault(kind, round(rng.uniform(0.5, 3 if number else 1.5), 1))

    # The long outage is the web process's and PostgreSQL's by turns.
    long, short = (Kind.POSTGRES, Kind.WEB) if number % 2 else (Kind.WEB, Kind.POSTGRES)
    redis = (Kind.REDIS, Kind.REDIS_WIPED, Kind.REDIS_FLUSHED, Kind.REDIS_FROZEN)
    in_front = [Fault(long, _OUTLASTING), *map(brief, (short, *redis))]
    behind = [brief(Kind.WORKER), brief(Kind.BEAT), brief(Kind.SMTP)]
    if number == 1:
        behind[-1] = Fault(Kind.SMTP, _GIVING_UP)
    if number == 2:
        in_front[-1] = Fault(Kind.REDIS_FROZEN, _OUTLASTING)
    rng.shuffle(in_front)
    rng.shuffle(behind)
    # Those behind come first, so that no restart cures a worker that a later fault leaves deaf.
    return [
        Act(round(rng.uniform(0.3, 4 if number else 1), 1), list(filter(None, faults)))
        for faults in zip_longest(in_front, behind)
    ]
