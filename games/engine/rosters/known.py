"""Which of a file's values belong to players."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, Protocol

from games.engine.rosters.rows import Cell, Row


class Directory(Protocol):
    """Both map lower-cased text to a player's key, for those that exist."""

    def by_name(self, names: Collection[str]) -> Mapping[str, int]: ...

    def by_address(self, addresses: Collection[str]) -> Mapping[str, int]: ...


class Known(NamedTuple):
    names: Mapping[str, int]
    addresses: Mapping[str, int]

    def is_somebody(self, cell: Cell) -> bool:
        return bool(cell.address) or cell.name in self.names

    def is_anybody_in(self, row: Row, by_number: bool = True) -> bool:
        """Without `by_number`, a username that is all digits may be a count or a sum."""
        cells = row.cells.values()
        return any(self.is_somebody(cell) and (by_number or not cell.is_number) for cell in cells)

    def owner(self, cell: Cell) -> int | None:
        return self.addresses.get(cell.address) if cell.address else self.names.get(cell.name)


def look_up(cells: Iterable[Cell], directory: Directory) -> Known:
    distinct = set(cells)
    return Known(
        directory.by_name({cell.name for cell in distinct} - {""}),
        directory.by_address({cell.address for cell in distinct} - {""}),
    )
