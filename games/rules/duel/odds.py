"""The exact chance that a bet hits."""

from fractions import Fraction
from math import comb

from games.rules.duel.bets import TRACK

COPIES = 3


def hit_chance(tokens: int, held: int, seen: int, hidden: int) -> Fraction:
    """For one who has `held` of the rank among the cards `seen`, with so many still `hidden`."""
    unseen, outs = COPIES * len(TRACK) - seen, COPIES - held
    hits = sum(
        comb(outs, found) * comb(unseen - outs, hidden - found)
        for found in range(max(0, tokens - held), min(outs, hidden) + 1)
    )
    return Fraction(hits, comb(unseen, hidden))
