"""The shape of a knockout's bracket at tables of two, before anyone sits in it."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

FIRST_FINAL, SECOND_FINAL = "F1", "F2"


class Takes(StrEnum):
    # Not translated: keys.
    WINNER, LOSER = "Winner", "Loser"


class Feed(NamedTuple):
    takes: Takes
    slot: str


class Slot(NamedTuple):
    name: str
    stage: int
    # Empty in the first round, which is filled by seed.
    feeds: tuple[Feed, ...] = ()


def round_of(slot: str) -> str:
    """Such as "W2" for "W2.1"."""
    return slot.partition(".")[0]


def rounds_for(players: int) -> int:
    return max(1, (players - 1).bit_length())


def first_round(rounds: int) -> dict[str, tuple[int, int]]:
    """The seeds in each slot."""
    line = [1]
    for _ in range(rounds):
        line = [each for seed in line for each in (seed, 2 * len(line) + 1 - seed)]
    pairs = zip(line[::2], line[1::2], strict=True)
    return {f"W1.{number}": pair for number, pair in enumerate(pairs, 1)}


@cache
def layout(rounds: int, is_double: bool) -> tuple[Slot, ...]:
    """By stage, so that each slot comes after those that feed it."""
    winners = [[Slot(name, 1) for name in first_round(rounds)]]
    for number in range(2, rounds + 1):
        winners.append(_round(f"W{number}", number, _winners(winners[-1])))
    slots = [slot for each in winners for slot in each]
    if is_double:
        slots += _second_chances(winners)
    return tuple(sorted(slots, key=lambda slot: slot.stage))


def _second_chances(winners: list[list[Slot]]) -> list[Slot]:
    """The losers play each other, then those who drop from the next round, and so on by turns."""
    slots: list[Slot] = []
    survivors = _losers(winners[0])
    for number, dropping in enumerate(winners[1:], 2):
        stage = 2 * number - 2
        among_themselves = _round(f"L{stage - 1}", stage, survivors)
        dropped = _drop_order(_losers(dropping), number, len(winners))
        pairs = zip(dropped, _winners(among_themselves), strict=True)
        with_dropped = _round(f"L{stage}", stage + 1, [feed for pair in pairs for feed in pair])
        slots += among_themselves + with_dropped
        survivors = _winners(with_dropped)
    stage = 2 * len(winners)
    replay = (Feed(Takes.LOSER, FIRST_FINAL), Feed(Takes.WINNER, FIRST_FINAL))
    return [
        *slots,
        Slot(FIRST_FINAL, stage, (*_winners(winners[-1]), *survivors)),
        Slot(SECOND_FINAL, stage + 1, replay),
    ]


def _drop_order(losers: list[Feed], number: int, rounds: int) -> list[Feed]:
    """Sends each round's losers to another part of the bracket than those whom they beat."""
    half = len(losers) // 2
    shifted = losers[half:] + losers[:half]
    if rounds == 4:
        # Sixteen follow the published bracket, which crosses within each half first.
        return shifted[::-1] if number == 2 else losers[::-1]
    return (losers[::-1], shifted[::-1], shifted, losers)[(number - 2) % 4]


def _round(name: str, stage: int, feeds: list[Feed]) -> list[Slot]:
    pairs = zip(feeds[::2], feeds[1::2], strict=True)
    return [Slot(f"{name}.{number}", stage, pair) for number, pair in enumerate(pairs, 1)]


def _winners(slots: list[Slot]) -> list[Feed]:
    return [Feed(Takes.WINNER, slot.name) for slot in slots]


def _losers(slots: list[Slot]) -> list[Feed]:
    return [Feed(Takes.LOSER, slot.name) for slot in slots]
