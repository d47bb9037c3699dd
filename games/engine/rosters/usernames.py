"""How far a column's values are usernames, and those of the rows' own players."""

from collections.abc import Collection, Mapping
from functools import cached_property

from games.engine.rosters.headings import Hint
from games.engine.rosters.known import Known
from games.engine.rosters.rows import Column

_HEADING_RANKS = {Hint.USERNAME: 2, Hint.PLAYER: 1, Hint.NAME: -1, Hint.OTHER: -2}


class Evidence:
    """`addresses` has each row's own, if it has one."""

    def __init__(self, column: Column, known: Known, addresses: Mapping[int, str]) -> None:
        self.column, self.hint, self.addresses = column, column.hint, addresses
        self.values = {r: c for r, c in column.cells.items() if not (c.address or c.is_filler)}
        self.hits = {r: known.names[c.name] for r, c in self.values.items() if known.is_somebody(c)}
        confirmed = {r for r in self.values if addresses.get(r) in known.addresses}
        self.agreeing = {r for r in confirmed if self.hits.get(r) == known.addresses[addresses[r]]}
        # Above 0 if confirmed addresses bear the column out, and below if they belie it.
        self.backing = 2 * len(self.agreeing) - len(confirmed)
        # "Sam" may be anybody's first name, whoever has that username.
        self.doubtful = {r for r in self.hits if self.values[r].is_proper_name} - self.agreeing
        self.heading_rank = _HEADING_RANKS.get(self.hint, 0) if self.hint else 0

    @property
    def may_be_players(self) -> bool:
        if self.hint in (Hint.FIRST_OR_LAST_NAME, Hint.SEED) or not self.values:
            return False
        if self.hint in (Hint.USERNAME, Hint.PLAYER) or self.backing > 0:
            return True
        # Ranks are small, which tells them from usernames that are all digits.
        most = 2 * len(self.values)
        is_ranks = all(c.is_number and (c.whole_number or 0) <= most for c in self.values.values())
        return not is_ranks and self.hint is not Hint.NOT_THE_PLAYER

    @property
    def holds_usernames(self) -> bool:
        """Most of its values are, not counting newcomers' names."""
        if self.hint is Hint.USERNAME:
            return bool(self.hits)
        players = {key for row, key in self.hits.items() if row not in self.doubtful}
        if self.hint in (Hint.NAME, Hint.OTHER) and self.addresses:
            # One or two words, with nothing to bear them out, may be chance.
            is_words = all(self.values[row].name.isalpha() for row in self.hits)
            if self.backing < 0 or (not self.backing and is_words and len(players) <= 2):
                return False
        elif self.backing > 0 and len(self.hits) == len(self.values):
            return True
        may_mix = self.hint is Hint.NAME or not self.column.heading
        if may_mix and not self.doubtful.isdisjoint(self.addresses):
            return False
        # A word that recurs beside different addresses is nobody's own.
        people = {
            (cell.text.lower(), self.addresses.get(row))
            for row, cell in self.values.items()
            if row in self.usernames or row not in self.addresses or self.hint is Hint.NAME
        }
        return 2 * len(players) > len(people)

    @property
    def is_half_players(self) -> bool:
        size = len(self.column.cells)
        words = [row for row in self.hits if not self.values[row].is_number]
        return len(words) == size or 2 * (len(words) - len(self.doubtful)) >= size

    @cached_property
    def usernames(self) -> dict[int, str]:
        """Known or not, but without what can only be a real name."""
        cells = self.values.items()
        return {r: c.name for r, c in cells if r in self.hits or (c.name and not c.is_proper_name)}

    def may_stand_in(self, rows: Collection[int]) -> bool:
        """Whether it may say who is meant in these rows, where nothing else does."""
        is_list = self.column.addresses or not (self.column.heading or self.addresses)
        if is_list or self.doubtful.isdisjoint(rows):
            return True
        hits = len(self.hits.keys() & rows)
        is_chance = self.hint is Hint.NAME and self.addresses and hits + self.backing < 2
        return 2 * hits > len(rows) and self.backing >= 0 and not is_chance
