"""Each tie-break of a Swiss or a round robin, as a sum over a player's stages.

Unplayed stages of a Swiss follow article 16 of FIDE's C.07, as of March 2026.
"""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from games.engine.formats.event import Bye, Event, Format, Table, TieBreak
from games.engine.formats.points import HALF, WIN, earned, halves_against
from games.rules.language import Phrase
from games.rules.language import gettext_lazy as _


class Kind(Enum):
    PLAYED = auto()
    FORFEIT_WIN = auto()
    FORFEIT_LOSS = auto()
    BYE = auto()
    REQUESTED_BYE = auto()
    ABSENT = auto()


_GIVEN_UP = (Kind.FORFEIT_LOSS, Kind.REQUESTED_BYE, Kind.ABSENT)
_HEADINGS = {
    Kind.FORFEIT_WIN: _("Won by forfeit"),
    Kind.FORFEIT_LOSS: _("Lost by forfeit"),
    Kind.BYE: _("A bye"),
    Kind.REQUESTED_BYE: _("A requested bye"),
    Kind.ABSENT: _("Not in this stage"),
}
# Translators: %(heading)s says why a stage was not played, such as "Won by forfeit".
_AS_A_WIN = _("%(heading)s: counts as a win.")
_AS_OWN_POINTS = _("%(heading)s: counts as an opponent with the player’s own points.")
_CAPPED_AT_OPPONENT = _(
    "%(heading)s: counts as an opponent with the player’s own points, "
    "capped at what the opponent is worth."
)
_CAPPED_AT_HALF = _(
    "%(heading)s: counts as an opponent with the player’s own points, "
    "capped at half the number of stages."
)
_MEAN = _("The average of the opponents at this table.")
_CREDITED = _("Each stage after an opponent left counts ½ towards their points.")
_LOWEST = _("Left out as the lowest.")
_LOWEST_GIVEN_UP = _("Left out as the lowest stage given up.")


class Outing(NamedTuple):
    """One player's stage."""

    stage: int
    kind: Kind
    points: int
    halves: dict[int, int]


class Share(NamedTuple):
    """What one stage adds to a tie-break."""

    stage: int
    opponents: tuple[int, ...]
    value: int
    # Standings need none of these sentences, so they are translated only on being read.
    notes: tuple[Phrase, ...] = ()
    is_cut: bool = False

    @property
    def note(self) -> str:
        return " ".join(map(str, self.notes))


def total(shares: list[Share]) -> int:
    return sum(share.value for share in shares if not share.is_cut)


class Crosstable:
    def __init__(self, event: Event) -> None:
        self._is_swiss = event.terms.format is Format.SWISS
        self._stages = event.last_stage
        seats: dict[int, dict[int, Table]] = {key: {} for key in event.seeds}
        for table in event.tables:
            for key in table.players:
                seats[key][table.stage] = table
        self.outings = {key: self._outings(key, tables) for key, tables in seats.items()}
        self.points = {key: sum(each.points for each in row) for key, row in self.outings.items()}
        self._worth = {key: self.points[key] + self._credit(key) for key in seats}
        self._credited = {key for key in seats if self._worth[key] != self.points[key]}

    def shares(self, tiebreak: TieBreak, key: int, tied: Collection[int]) -> list[Share]:
        """`tied` are those who are equal on everything before this tie-break."""
        outings = self.outings[key]
        match tiebreak:
            case TieBreak.BUCHHOLZ:
                return [self._buchholz(key, each) for each in outings]
            case TieBreak.BUCHHOLZ_CUT1:
                return _cut(outings, [self._buchholz(key, each) for each in outings])
            case TieBreak.SONNEBORN_BERGER:
                return [self._sonneborn_berger(key, each) for each in outings]
            case TieBreak.WINS:
                return [_win(each) for each in outings if each.points == WIN]
            case TieBreak.DIRECT_ENCOUNTER:
                return self.encounters(key, tied)

    def encounters(self, key: int, tied: Collection[int]) -> list[Share]:
        return [
            Share(each.stage, rivals, HALF * sum(each.halves[rival] for rival in rivals))
            for each in self.outings[key]
            if each.kind is Kind.PLAYED and (rivals := tuple(k for k in each.halves if k in tied))
        ]

    def _outings(self, key: int, tables: dict[int, Table]) -> list[Outing]:
        outings = []
        for stage in range(1, self._stages + 1):
            table = tables.get(stage)
            if table is None:
                if self._is_swiss:
                    outings.append(Outing(stage, Kind.ABSENT, 0, {}))
            elif table.is_decided and table.bye is not Bye.REST:
                kind = _kind(table, key) if self._is_swiss else Kind.PLAYED
                outings.append(Outing(stage, kind, earned(table, key), halves_against(table, key)))
        return outings

    def _credit(self, key: int) -> int:
        """Half a point for each stage missed with none taken up since. A requested bye has it."""
        credit = 0
        for stage, each in zip(
            range(self._stages, 0, -1), reversed(self.outings[key]), strict=False
        ):
            # A stage is skipped in the outings while its table is still being played.
            if each.stage != stage or each.kind not in _GIVEN_UP:
                break
            credit += HALF * (each.kind is Kind.ABSENT)
        return credit

    def _buchholz(self, key: int, outing: Outing) -> Share:
        opponents = tuple(outing.halves)
        if opponents:
            worth = sum(map(self._worth.__getitem__, opponents)) // len(opponents)
            if outing.kind is Kind.PLAYED:
                return Share(outing.stage, opponents, worth, self._notes(opponents))
            cap, capped = worth, _CAPPED_AT_OPPONENT
        else:
            cap, capped = HALF * self._stages, _CAPPED_AT_HALF
        note = capped if cap < self.points[key] else _AS_OWN_POINTS
        notes = (note % {"heading": _HEADINGS[outing.kind]},)
        return Share(outing.stage, opponents, min(cap, self.points[key]), notes)

    def _sonneborn_berger(self, key: int, outing: Outing) -> Share:
        if outing.kind is not Kind.PLAYED:
            stand_in = self._buchholz(key, outing)
            return stand_in._replace(value=stand_in.value * outing.points // WIN)
        opponents = tuple(outing.halves)
        doubled = sum(self._worth[other] * halves for other, halves in outing.halves.items())
        value = doubled // (2 * len(opponents))
        return Share(outing.stage, opponents, value, self._notes(opponents))

    def _notes(self, opponents: tuple[int, ...]) -> tuple[Phrase, ...]:
        notes = (_MEAN,) if len(opponents) > 1 else ()
        return notes if self._credited.isdisjoint(opponents) else (*notes, _CREDITED)


def _kind(table: Table, key: int) -> Kind:
    if table.bye:
        return Kind.REQUESTED_BYE if table.bye is Bye.REQUESTED else Kind.BYE
    if key in table.forfeited:
        return Kind.FORFEIT_LOSS
    return Kind.FORFEIT_WIN if len(table.forfeited) == len(table.players) - 1 else Kind.PLAYED


def _win(outing: Outing) -> Share:
    is_played = outing.kind is Kind.PLAYED
    notes = () if is_played else (_AS_A_WIN % {"heading": _HEADINGS[outing.kind]},)
    return Share(outing.stage, tuple(outing.halves), WIN, notes)


def _cut(outings: list[Outing], shares: list[Share]) -> list[Share]:
    given_up = [s for s, each in zip(shares, outings, strict=True) if each.kind in _GIVEN_UP]
    lowest = min(given_up or shares, key=lambda share: share.value, default=None)
    why = _LOWEST_GIVEN_UP if given_up else _LOWEST
    return [
        share._replace(is_cut=True, notes=(*share.notes, why)) if share is lowest else share
        for share in shares
    ]
