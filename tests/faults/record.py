"""What the harness saw for itself. Times are seconds since the epoch."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple


class Move(NamedTuple):
    match: str
    version: int
    player: str | None
    code: str


class Span(NamedTuple):
    start: float
    end: float


@dataclass
class Record:
    # Of each tournament.
    stages: int

    sent: set[Move] = field(default_factory=set)
    acknowledged: list[Move] = field(default_factory=list)
    # Of each request for a move that was acknowledged.
    move_times: list[Span] = field(default_factory=list)
    # Each request that had to be made again: its status, or the kind of failure.
    retried: list[str] = field(default_factory=list)

    # Matches that were to be played out, to run out of time, and to be left waiting.
    played: list[str] = field(default_factory=list)
    controls: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    # As the API last gave each.
    tournaments: list[dict] = field(default_factory=list)
    invited: list[str] = field(default_factory=list)

    faults: Counter = field(default_factory=Counter)
    # While the web process or PostgreSQL was surely down, and while Redis was down or frozen.
    site_down: list[Span] = field(default_factory=list)
    redis_down: list[Span] = field(default_factory=list)
    # Seconds from PostgreSQL's return to the site's, and from a fault's end to the next sweep.
    site_returns: list[float] = field(default_factory=list)
    sweep_returns: list[float] = field(default_factory=list)

    def seconds_a_move(self, *spans):
        """Of those that began during any of the spans."""
        return [
            move.end - move.start
            for move in self.move_times
            if any(span.start <= move.start < span.end for span in spans)
        ]
