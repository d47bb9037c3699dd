"""Where the pips go on a card that is 100 wide and 140 high."""

from typing import NamedTuple

_LEFT, _MIDDLE, _RIGHT = 37, 50, 63
_TOP, _CENTRE, _BOTTOM = 32, 70, 108


def _pairs(*heights: int) -> list[tuple[int, int]]:
    return [(x, y) for y in heights for x in (_LEFT, _RIGHT)]


def _singles(*heights: int) -> list[tuple[int, int]]:
    return [(_MIDDLE, y) for y in heights]


_LAYOUTS = {
    "2": _singles(_TOP, _BOTTOM),
    "3": _singles(_TOP, _CENTRE, _BOTTOM),
    "4": _pairs(_TOP, _BOTTOM),
    "5": _pairs(_TOP, _BOTTOM) + _singles(_CENTRE),
    "6": _pairs(_TOP, _CENTRE, _BOTTOM),
    "7": _pairs(_TOP, _CENTRE, _BOTTOM) + _singles(51),
    "8": _pairs(_TOP, _CENTRE, _BOTTOM) + _singles(51, 89),
    "9": _pairs(_TOP, 57, 83, _BOTTOM) + _singles(_CENTRE),
    "T": _pairs(_TOP, 57, 83, _BOTTOM) + _singles(44, 96),
}


class Pip(NamedTuple):
    x: int
    y: int
    upside_down: bool


def pips(rank: str) -> list[Pip]:
    """None for the ace and the court cards, which have pictures."""
    return [Pip(x, y, y > _CENTRE) for x, y in _LAYOUTS.get(rank, [])]
