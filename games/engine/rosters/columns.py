"""Which columns hold the usernames, the addresses and the seeds, going by their values."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from games.engine.rosters.headings import Hint, is_plain
from games.engine.rosters.known import Known
from games.engine.rosters.rows import Column
from games.engine.rosters.usernames import Evidence


class Role(StrEnum):
    # Addresses may stand among them, as in a mixed list.
    USERNAME = "username"
    ADDRESS = "address"
    SEED = "seed"
    # Read as a username only in a row that says nothing else of who is meant.
    NAME = "name"


class Tie(NamedTuple):
    """Two columns that fit a role equally well, and the position of a row in which they differ."""

    role: Role
    one: Column
    other: Column
    row: int


class Casting:
    """Gives columns their roles. `named` has those that the sender chose, or None for no column."""

    def __init__(
        self, columns: Sequence[Column], known: Known, named: Mapping[Role, Column | None]
    ) -> None:
        self.known = known
        self.roles = {column.number: role for role, column in named.items() if column}
        # One column may be named for both, and addresses may stand among usernames.
        if mixed := named.get(Role.USERNAME):
            self.roles[mixed.number] = Role.USERNAME
        self.ties: list[Tie] = []
        free = [column for column in columns if column.number not in self.roles]
        if Role.ADDRESS not in named:
            self._cast_addresses(free)
        if Role.USERNAME not in named:
            mail = [column for column in columns if self.roles.get(column.number) is Role.ADDRESS]
            addresses = {row: each for column in mail for row, each in column.addresses.items()}
            self._cast_usernames([Evidence(column, known, addresses) for column in free])
        if Role.SEED not in named:
            self._cast_seeds([column for column in free if column.number not in self.roles])

    def _cast_addresses(self, columns: Sequence[Column]) -> None:
        holding = [column for column in columns if column.addresses]
        # One address among remarks is nobody's own.
        own = [
            each
            for each in holding
            if each.hint is not Hint.NOT_THE_PLAYER
            and (each.hint or not each.heading or 2 * len(each.addresses) >= len(each.cells))
        ]
        if not own and not self.roles:
            found = (Evidence(column, self.known, {}) for column in columns)
            own = [] if any(e.may_be_players and e.holds_usernames for e in found) else holding
        most = max((len(set(column.addresses.values())) for column in own), default=0)

        def rank(column: Column) -> tuple[int, ...]:
            addresses = set(column.addresses.values())
            has_players = any(address in self.known.addresses for address in addresses)
            merits = (is_plain(column.heading), 2 * len(addresses) > most, has_players)
            return merits if column.heading else ()

        self._cast(Role.ADDRESS, own, rank, lambda column: column.addresses)

    def _cast_usernames(self, every: Sequence[Evidence]) -> None:
        possible = [each for each in every if each.may_be_players]
        if not possible and not self.roles:
            possible = [e for e in every if e.values and e.hint is not Hint.REAL_NAME]
        found = {each.column.number: each for each in possible}

        def rank(column: Column) -> tuple[int, ...]:
            each = found[column.number]
            merits = (len(set(each.hits.values())) + each.backing, each.heading_rank)
            # Without headings, two columns of players may be one list.
            return merits if column.heading else (each.backing,)

        firm = [each for each in possible if each.holds_usernames]
        if backings := [each.backing for each in possible if each.outranks_names]:
            least = max(0, *backings)
            firm = [e for e in firm if e.hint is not Hint.NAME or e.sure or e.backing > least]
        if firm and not firm[0].column.heading and not firm[0].addresses:
            # "Ada, bo" may be two players, or one and her first name.
            firm += [e for e in possible if e.is_half_players and not e.holds_usernames]
        # Perhaps nobody in it has an account yet, or all are mistyped.
        firm = firm or [e for e in possible if e.hint is Hint.USERNAME and not e.is_foreign][:1]
        self._cast(
            Role.USERNAME, [e.column for e in firm], rank, lambda c: found[c.number].usernames
        )
        if firm and firm[0].column.heading:
            self._doubt_narrow_win(max(firm, key=lambda each: rank(each.column)), firm)
        else:
            self._cast_stand_in(possible)

    def _doubt_narrow_win(self, winner: Evidence, firm: Sequence[Evidence]) -> None:
        """Neither a typo nor an unknown heading may hand the role, unnoticed, to other players."""
        for rival in firm:
            is_close = rival.is_mostly_players and rival.backing >= winner.backing
            row = winner.first_dispute(rival)
            has_claim = rival.heading_rank > winner.heading_rank or (
                rival.hint is Hint.NAME and not winner.hint and len(rival.hits) >= len(winner.hits)
            )
            if is_close and has_claim and row is not None:
                self.ties.append(Tie(Role.USERNAME, winner.column, rival.column, row))
                return

    def _cast_stand_in(self, possible: Sequence[Evidence]) -> None:
        """The likeliest column for the rows of which no other has told who is meant."""
        chosen = {e for e in possible if self.roles.get(e.column.number) is Role.USERNAME}
        rest = [e for e in possible if e not in chosen and e.hint is not Hint.EMAIL]
        if not rest:
            return
        told = {*rest[0].addresses, *(row for each in chosen for row in each.column.cells)}
        best = max(rest, key=lambda e: (len(e.hits.keys() - told), e.heading_rank))
        untold = best.values.keys() - told
        if untold and best.may_stand_in(untold) and not (chosen and best.doubtful & untold):
            is_main = not told or best.column.number in self.roles
            self.roles[best.column.number] = Role.USERNAME if is_main else Role.NAME

    def _cast_seeds(self, columns: Sequence[Column]) -> None:
        def seeds(column: Column) -> dict[int, int]:
            return {r: c.whole_number or 0 for r, c in column.cells.items() if not c.is_filler}

        def fits(column: Column) -> bool:
            numbers = set(seeds(column).values())
            is_distinct = 0 not in numbers and len(numbers) == len(seeds(column))
            if column.heading:
                return column.hint is Hint.SEED and (is_distinct or is_plain(column.heading))
            # A numbering stands in front of the players, and seeds behind them.
            is_behind = is_distinct and column.number > min(self.roles, default=column.number)
            return is_behind and 1 in numbers and 1 < max(numbers) < 2 * len(numbers)

        self._cast(Role.SEED, list(filter(fits, columns)), lambda c: (is_plain(c.heading),), seeds)

    def _cast(
        self,
        role: Role,
        rivals: Sequence[Column],
        rank: Callable[[Column], tuple[int, ...]],
        says: Callable[[Column], Mapping[int, object]],
    ) -> None:
        """The best, and any that fill its gaps and never differ, as a form's branches do."""
        said: dict[int, tuple[object, Column]] = {}
        for column in sorted(rivals, key=rank, reverse=True):
            values = says(column)
            row = next((r for r in values if r in said and said[r][0] != values[r]), None)
            if row is None and (not said or any(r not in said for r in values)):
                self.roles[column.number] = role
                said |= {r: (value, column) for r, value in values.items()}
            elif row is not None and not self.ties and rank(column) == rank(said[row][1]):
                self.ties.append(Tie(role, said[row][1], column, row))
