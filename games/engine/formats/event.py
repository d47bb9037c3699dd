"""The values that every format reads and returns. Players are their keys. All are immutable."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple


class Format(StrEnum):
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    DOUBLE_KNOCKOUT = "double_knockout"

    @property
    def is_knockout(self) -> bool:
        return self in (Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT)


class TieBreak(StrEnum):
    BUCHHOLZ_CUT1 = "buchholz_cut1"
    BUCHHOLZ = "buchholz"
    SONNEBORN_BERGER = "sonneborn_berger"
    WINS = "wins"
    DIRECT_ENCOUNTER = "direct_encounter"


class Bye(StrEnum):
    """Why a player is alone at a table."""

    FULL = "full"
    REQUESTED = "requested"
    REST = "rest"


@dataclass(frozen=True)
class Terms:
    format: Format
    table_size: int = 2
    # Of a Swiss. None leaves it to the size of the field.
    stages: int | None = None
    # Of a round robin.
    cycles: int = 1
    all_at_once: bool = False
    # Of a knockout at tables of two.
    best_of: int = 1
    tiebreaks: tuple[TieBreak, ...] = ()


@dataclass(frozen=True)
class Entrant:
    key: int
    # From 1, each once. Late entrants come after all the rest.
    seed: int
    is_late: bool = False
    # Withdrawn or disqualified.
    has_left: bool = False
    is_disqualified: bool = False
    # The stages of a Swiss for which they have asked for a half-point bye.
    requested_byes: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Table:
    """One pairing, however many matches it takes. A bye is a table of one, with place 1."""

    stage: int
    players: tuple[int, ...]
    # In the players' order: 1 is best, and a tie shares the better place. None until decided.
    places: tuple[int, ...] | None = None
    # Those who lost without playing. They are placed below everyone else.
    forfeited: frozenset[int] = frozenset()
    bye: Bye | None = None
    # Where it stands in a knockout's bracket, such as "W2.1".
    slot: str = ""

    @property
    def is_decided(self) -> bool:
        return self.places is not None

    def place_of(self, key: int) -> int:
        assert self.places is not None
        return self.places[self.players.index(key)]


@dataclass(frozen=True)
class Event:
    terms: Terms
    entrants: tuple[Entrant, ...]
    # By stage, and within one from the top.
    tables: tuple[Table, ...] = ()

    @cached_property
    def seeds(self) -> dict[int, int]:
        """By key, best first."""
        by_seed = sorted(self.entrants, key=lambda entrant: entrant.seed)
        return {entrant.key: entrant.seed for entrant in by_seed}

    @cached_property
    def starters(self) -> list[int]:
        """The field at the start, by seed."""
        late = {entrant.key for entrant in self.entrants if entrant.is_late}
        return [key for key in self.seeds if key not in late]

    @cached_property
    def gone(self) -> frozenset[int]:
        return frozenset(entrant.key for entrant in self.entrants if entrant.has_left)

    @cached_property
    def disqualified(self) -> frozenset[int]:
        return frozenset(entrant.key for entrant in self.entrants if entrant.is_disqualified)

    @cached_property
    def active(self) -> list[int]:
        """Those who have not left, by seed."""
        return [key for key in self.seeds if key not in self.gone]

    @cached_property
    def last_stage(self) -> int:
        return max((table.stage for table in self.tables), default=0)

    @cached_property
    def is_all_decided(self) -> bool:
        return all(table.is_decided for table in self.tables)

    def tables_in(self, stage: int) -> list[Table]:
        return [table for table in self.tables if table.stage == stage]


class Progress(NamedTuple):
    """How far a player has got in a knockout. Greater is better."""

    is_alive: bool
    # The last stage at which they sat or were due. It does not part those who are alive.
    stage: int = 0
    # At a final of more than two: minus their place.
    finish: int = 0


ALIVE = Progress(is_alive=True)
NEVER_SEATED = Progress(is_alive=False)
