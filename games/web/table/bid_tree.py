"""Every bid of a game, as the tree of questions that the picker asks.

The tree is the same for every turn, so each process grows it once. Its bids are numbered in the
tree's order, and a turn only flags the legal ones.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.utils.translation import get_language

from games.rules.game import Choice, Game
from games.rules.phrasing import capitalised

# One character for each bid of the tree: "1" if it is on offer, and "0" if not.
Flags = str


@dataclass(frozen=True)
class Branch:
    """One answer. It leads to a further question, or else to a single bid."""

    key: str
    label: str
    # The numbers of the bids that it leads to.
    start: int
    stop: int
    question: str
    branches: tuple["Branch", ...]

    def count(self, flags: Flags) -> int:
        return flags.count("1", self.start, self.stop)


@dataclass(frozen=True, eq=False)
class BidTree:
    root: Branch
    codes: tuple[str, ...]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {code: number for number, code in enumerate(self.codes)}

    def flags(self, codes: Collection[str]) -> Flags:
        """A call among them is left out, since it is no bid."""
        flags, one = bytearray(b"0" * len(self.codes)), ord("1")
        for number in map(self._numbers.get, codes):
            if number is not None:
                flags[number] = one
        return flags.decode()


# By game and language.
_trees: dict[tuple[str, str | None], BidTree] = {}


def of(game: Game) -> BidTree:
    key = (game.key, get_language())
    if key not in _trees:
        paths = {code: game.choices(code) for code in game.every_bid()}
        codes = sorted(paths, key=lambda code: [choice.order for choice in paths[code]])
        _trees[key] = BidTree(_grow("", "", 0, [paths[code] for code in codes]), tuple(codes))
    return _trees[key]


def in_hex(flags: Flags) -> str:
    """As a page carries them, in a quarter of the room."""
    return f"{int(flags, 2):x}"


def _grow(key: str, label: str, start: int, paths: Sequence[Sequence[Choice]]) -> Branch:
    """`paths` holds, for each bid of the branch, the answers that are still to be given."""
    if not paths[0]:
        return Branch(key, label, start, start + 1, "", ())
    branches, stop = [], start
    for answer, group in groupby(paths, lambda path: path[0].key):
        alike = list(group)
        rests = [path[1:] for path in alike]
        branches.append(_grow(answer, capitalised(alike[0][0].label), stop, rests))
        stop += len(alike)
    return Branch(key, label, start, stop, capitalised(paths[0][0].question), tuple(branches))
