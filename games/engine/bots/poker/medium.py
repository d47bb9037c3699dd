"""Plays by the exact odds of its own hand. It reads nothing into who bid what."""

import random
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from games.engine.bots.poker.position import Position
from games.rules.poker.game import Poker
from games.rules.state import CALL, SeatView


class Thresholds(NamedTuple):
    # It calls when the standing bid's chance is below `doubt`, less `way_out` times the chance
    # of its likeliest raise, plus `suspicion` times the bid's chance to a spectator.
    doubt: float
    way_out: float
    suspicion: float
    # A raise is safe enough at this chance.
    comfort: float
    # How much of its chance it gives up for a raise that looks unlikely to the others.
    pressure: float


@dataclass(frozen=True)
class Medium:
    heads_up: Thresholds
    crowded: Thresholds

    def __call__(self, game: Poker, view: SeatView, rng: random.Random) -> str:
        position = Position(game, view)
        if position.must_call:
            return CALL
        limits = self.heads_up if len(position.still_in) == 2 else self.crowded
        own, public = position.own[position.raises], position.public[position.raises]
        if (standing := position.standing) is not None:
            suspicion = limits.suspicion * position.public[standing]
            bar = limits.doubt - limits.way_out * own.max() + suspicion
            if position.own[standing] < min(bar, 1):
                return CALL
        worth = np.minimum(own, limits.comfort) - limits.pressure * public + (own > 0)
        return position.code(position.raises[worth.argmax()])


# From `python -m tools.tuning.poker`.
choose = Medium(
    heads_up=Thresholds(doubt=0.16, way_out=1.31, suspicion=1.36, comfort=0.9, pressure=-0.03),
    crowded=Thresholds(doubt=0.26, way_out=0.95, suspicion=0.67, comfort=0.95, pressure=0.04),
)
