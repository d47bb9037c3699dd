"""A win rate, and how far to trust it."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    mean: float
    low: float
    high: float


def rate(shares: Sequence[float]) -> Rate:
    """Wilson's 95% interval, from one share of the wins for each set of deals.

    A set's matches share their deals, so they are not independent. The sets count as so many
    single matches as would give the same spread.
    """
    mean, sets = fmean(shares), len(shares)
    spread = variance(shares) if sets > 1 else 0
    trials = sets * mean * (1 - mean) / spread if spread else sets
    pull = _Z**2 / trials
    middle = (mean + pull / 2) / (1 + pull)
    margin = _Z * sqrt(mean * (1 - mean) / trials + pull / (4 * trials)) / (1 + pull)
    return Rate(mean, max(0, middle - margin), min(1, middle + margin))
