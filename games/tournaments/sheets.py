"""Tables as pages, exports and the API show them: with names, points and matches."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from games.engine.formats.bracket import goes_on
from games.engine.formats.event import Table
from games.engine.formats.series import game_wins
from games.engine.formats.standings import points_at
from games.tournaments.models import Pairing, PairingMatch, Side
from games.tournaments.snapshot import Snapshot

# Past so many, the whole tournament's rows are read, since a query takes only so many keys.
_MOST_KEYS = 500


@dataclass(frozen=True)
class Place:
    key: int
    name: str
    seed: int | None
    place: int | None
    points: float | None
    forfeited: bool
    stalled: bool
    is_ahead: bool
    # Only in a series.
    games: int | None


@dataclass(frozen=True)
class Sheet:
    id: int
    table: Table
    number: int
    places: tuple[Place, ...]
    decision: str
    has_own_ruling: bool
    deadline: datetime | None
    # Those that count, in order.
    matches: tuple[str, ...]
    live_match: str | None

    @property
    def names(self) -> list[str]:
        return [place.name for place in self.places]


def sheets_of(so_far: Snapshot, tables: Sequence[Table]) -> list[Sheet]:
    rows = Pairing.objects.filter(tournament=so_far.tournament)
    if len(tables) <= _MOST_KEYS:
        rows = Pairing.objects.filter(pk__in=[so_far.pairing_ids[table] for table in tables])
    pairings = {pairing.pk: pairing for pairing in rows}
    links = defaultdict(list)
    for link in PairingMatch.objects.filter(pairing__in=rows, counts=True):
        links[link.pairing_id].append(link)
    stalled = set(
        Side.objects.filter(pairing__in=rows, stalled=True).values_list("pairing", "player")
    )
    return [
        _sheet(so_far, table, pairing, links[pairing.pk], stalled)
        for table in tables
        if (pairing := pairings.get(so_far.pairing_ids[table]))
    ]


def _sheet(
    so_far: Snapshot,
    table: Table,
    pairing: Pairing,
    links: Sequence[PairingMatch],
    stalled: set[tuple[int, int]],
) -> Sheet:
    games, ahead = _games(so_far, table, pairing, links), _ahead(so_far, table)
    places = tuple(
        Place(
            key,
            so_far.name(key),
            so_far.entrants[key].seed,
            table.places[index] if table.places else None,
            points_at(table, key) if table.places else None,
            key in table.forfeited,
            (pairing.pk, key) in stalled,
            key in ahead,
            games.get(key),
        )
        for index, key in enumerate(table.players)
    )
    return Sheet(
        pairing.pk,
        table,
        so_far.slot_numbers.get(pairing.slot, pairing.number),
        places,
        pairing.decision,
        pairing.has_own_ruling,
        None if table.places else pairing.deadline,
        tuple(link.match_id for link in links),
        next((link.match_id for link in links if link.is_live), None),
    )


def _ahead(so_far: Snapshot, table: Table) -> set[int]:
    if table.places is None:
        return set()
    if so_far.tournament.is_knockout:
        return set(goes_on(so_far.event, table))
    is_draw = len(table.players) > 1 and max(table.places) == 1
    firsts = (key for key, place in zip(table.players, table.places, strict=True) if place == 1)
    return set() if is_draw or table.bye else set(firsts)


def _games(
    so_far: Snapshot, table: Table, pairing: Pairing, links: Sequence[PairingMatch]
) -> dict[int, int]:
    """Not once a ruling has taken the place of the score."""
    is_by_play = pairing.decision in ("", Pairing.Decision.PLAYED)
    if so_far.tournament.best_of == 1 or not (links and is_by_play):
        return {}
    higher = min(table.players, key=so_far.event.seeds.__getitem__)
    wins = game_wins([link.winner_id for link in links if not link.is_live], higher)
    return {key: wins[key] for key in table.players}
