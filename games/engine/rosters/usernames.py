"""How far a column's values are usernames, and those of the rows' own players."""

from collections.abc import Collection, Mapping
from functools import cached_property

from games.engine.rosters.headings import Hint
from games.engine.rosters.known import Known
from games.engine.rosters.rows import Column

_HEADING_RANKS = {Hint.USERNAME: 2, Hint.PLAYER: 1, Hint.NAME: -1, Hint.OTHER: -2}
_MOST_BY_CHANCE = 2


class Evidence:
    """`addresses` has each row's own, if it has one."""

    def __init__(self, column: Column, known: Known, addresses: Mapping[int, str]) -> None:
        self.column, self.hint, self.addresses = column, column.hint, addresses
        self.values = {r: c for r, c in column.cells.items() if not (c.address or c.is_filler)}
        self.hits = {r: known.names[c.name] for r, c in self.values.items() if known.is_somebody(c)}
        confirmed = {r for r in self.values if addresses.get(r) in known.addresses}
        if self.hint is Hint.PLAYER:
            # Some people answer with their full name, which says nothing of the others' answers.
            confirmed = {r for r in confirmed if self.values[r].name}
        self.agreeing = {r for r in confirmed if self.hits.get(r) == known.addresses[addresses[r]]}
        self.differing = confirmed - self.agreeing
        # Above 0 if confirmed addresses bear the column out, and below if they belie it.
        self.backing = len(self.agreeing) - len(self.differing)
        # "Sam" may be anybody's first name, whoever has that username.
        self.doubtful = {r for r in self.hits if self.values[r].is_proper_name} - self.agreeing
        # No real name looks like "ada77" or "@ada".
        self.sure = {
            row
            for row in self.hits
            if (cell := self.values[row]).text.startswith("@")
            or not (cell.is_number or cell.name.replace("-", "").isalpha())
        }
        self.is_unproven = not (self.sure or self.agreeing)
        # Such as handles from another site, among which one "sam" is chance.
        self.is_foreign = self.is_unproven and len(confirmed - self.hits.keys()) > len(self.hits)
        self.heading_rank = _HEADING_RANKS.get(self.hint, 0) if self.hint else 0

    @property
    def may_be_players(self) -> bool:
        if self.hint in (Hint.REAL_NAME, Hint.SEED) or not self.values:
            return False
        if self.hint in (Hint.USERNAME, Hint.PLAYER) or self.backing > 0:
            return True
        # Ranks are small, which tells them from usernames that are all digits.
        most = 2 * len(self.values)
        is_ranks = all(c.is_number and (c.whole_number or 0) <= most for c in self.values.values())
        return (
            not is_ranks or bool(self.column.addresses)
        ) and self.hint is not Hint.NOT_THE_PLAYER

    @property
    def holds_usernames(self) -> bool:
        """Most of its values are, not counting newcomers' names."""
        if self.hint is Hint.USERNAME:
            return bool(self.hits) and not self.is_foreign
        if self._is_borne_out:
            return True
        if self._may_be_real_names or self._may_be_remarks:
            return False
        if self.backing > 0 and len(self.hits) == len(self.values):
            return True
        players = {key for row, key in self.hits.items() if row not in self.doubtful}
        # A word that recurs beside different addresses is nobody's own.
        people = {
            (cell.text.lower(), self.addresses.get(row))
            for row, cell in self.values.items()
            if row in self.usernames or row not in self.addresses or self.hint is Hint.NAME
        }
        return 2 * len(players) > len(people)

    @property
    def _may_be_real_names(self) -> bool:
        """The rows' addresses are then the safer guide."""
        if not self.doubtful.isdisjoint(self.addresses):
            # An Ada who is `ada` here does not show that a Sam is `sam`.
            is_proper = all(self.values[row].is_proper_name for row in self.hits)
            if is_proper or self.hint is Hint.NAME or not self.column.heading:
                return True
        if self.hint not in (Hint.NAME, Hint.OTHER) or not self.addresses:
            return False
        if self.backing < 0 or any(self.values[row].name for row in self.differing):
            return True
        # One or two words may be chance, unless an address bears them out and all the rest fit.
        unproven = {key for row, key in self.hits.items() if row not in self.agreeing}
        is_words = all(self.values[row].name.isalpha() for row in self.hits)
        is_proven = self.backing > 0 and self.usernames.keys() == self.hits.keys()
        return is_words and 0 < len(unproven) <= _MOST_BY_CHANCE and not is_proven

    @property
    def _may_be_remarks(self) -> bool:
        """Few answer an optional question, so one word could be most of its answers."""
        is_few = len(self.hits) <= _MOST_BY_CHANCE and 2 * len(self.hits) < len(self.addresses)
        is_question = bool(self.column.heading) and not self.hint
        return is_question and is_few and self.is_unproven and self.hits.keys() <= {*self.addresses}

    @property
    def _is_borne_out(self) -> bool:
        """Its usernames are no chance, however many newcomers there are or capitals were typed."""
        if self.backing < 0 or self.hint is Hint.OTHER:
            return False
        if self.sure and self.addresses and self.hits.keys() <= self.sure | self.agreeing:
            return self.hint in (Hint.PLAYER, Hint.NAME) or not self.column.heading
        if self.hint is Hint.NAME or not self.column.heading:
            return False
        players = len(set(self.hits.values()))
        is_confirmed = any(not self.values[row].is_proper_name for row in self.agreeing)
        is_half = 2 * players >= len(self.values) and not self.differing
        if self.hint is Hint.PLAYER and not self.doubtful and (is_confirmed or is_half):
            return True
        if players == len(self.values) > _MOST_BY_CHANCE:
            return self.hint is Hint.PLAYER or bool(self.backing or self.sure)
        return bool(self.sure or is_confirmed) and 2 * players > len(self.values)

    @property
    def is_mostly_players(self) -> bool:
        return 2 * len(self.hits) > len(self.usernames)

    @property
    def outranks_names(self) -> bool:
        """A column headed "Name" beside this one holds the real names."""
        if self.hint is Hint.USERNAME:
            return bool(self.usernames) and not self.is_foreign
        is_vouched = self.hint is Hint.PLAYER or (self.hint is None and self.backing > 0)
        return is_vouched and self.holds_usernames and self.is_mostly_players

    def first_dispute(self, other: "Evidence") -> int | None:
        """A row in which the two name different players."""
        return next(
            (row for row, key in self.hits.items() if other.hits.get(row, key) != key), None
        )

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
