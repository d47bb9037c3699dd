"""Reads a tournament's rows as the values that the formats work on."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from games.engine.formats.event import Bye, Event, Table
from games.engine.formats.event import Entrant as Contender
from games.engine.formats.standings import EntrantStanding, standings
from games.tournaments import pairings, seeding
from games.tournaments.models import Entrant, Side, Tournament
from liars.lib import sql


@dataclass(frozen=True)
class Snapshot:
    tournament: Tournament
    event: Event
    # The field, by player, in the order of the seeds.
    entrants: dict[int, Entrant]
    pairing_ids: dict[Table, int]

    @cached_property
    def standings(self) -> list[EntrantStanding]:
        return standings(self.event)

    @cached_property
    def slot_numbers(self) -> dict[str, int]:
        return pairings.slot_numbers(self.tournament, len(self.event.starters))

    def name(self, player_id: int) -> str:
        return self.entrants[player_id].player.name

    def table(self, pairing_id: int) -> Table | None:
        return next((table for table, key in self.pairing_ids.items() if key == pairing_id), None)


def read(tournament: Tournament, with_drafts: bool = False) -> Snapshot:
    """It needs no lock: the tables come in one query, and whoever has sat stays in the field."""
    pairing_ids = dict(_tables(tournament, with_drafts))
    field = _field(tournament)
    entrants = tuple(
        Contender(
            each.player_id,
            each.seed or seed,
            each.is_late,
            each.has_left,
            each.status == Entrant.Status.DISQUALIFIED,
            frozenset(each.bye_stages),
        )
        for seed, each in enumerate(field, 1)
    )
    event = Event(tournament.terms, entrants, tuple(pairing_ids))
    return Snapshot(tournament, event, {each.player_id: each for each in field}, pairing_ids)


def fingerprint(tournament: Tournament) -> Hashable:
    """Changes whenever the snapshot of a started tournament would, and is far cheaper to read.

    The version is not enough: deleting an account changes a name, and a restore reuses versions.
    """
    field = sql.rows(
        "SELECT player_id, username, is_bot, seed, status, is_late, final_place"
        " FROM tournaments_entrant JOIN accounts_player p ON p.id = player_id"
        " WHERE tournament_id = %s ORDER BY player_id",
        [tournament.pk],
    )
    sides = sql.rows(
        "SELECT pairing_id, player_id, place, forfeited, bye"
        " FROM tournaments_side s JOIN tournaments_pairing p ON p.id = pairing_id"
        " WHERE tournament_id = %s ORDER BY s.id",
        [tournament.pk],
    )
    own = (tournament.version, tournament.slug, tournament.status, tournament.terms)
    return own, tuple(field), tuple(sides)


def _field(tournament: Tournament) -> list[Entrant]:
    entrants = tournament.entrants.select_related("player")
    if seeded := list(entrants.exclude(seed=None).order_by("seed")):
        return seeded
    return seeding.in_seed_order(tournament, list(entrants.filter(status=Entrant.Status.ENTERED)))


def _tables(tournament: Tournament, with_drafts: bool) -> Iterator[tuple[Table, int]]:
    sides = Side.objects.filter(stage__tournament=tournament)
    if not with_drafts:
        sides = sides.exclude(stage__published_at=None)
    rows = sides.order_by("stage__number", "pairing__number", "pk").values_list(
        *("pairing", "stage__number", "pairing__bye", "pairing__slot"),
        *("player", "place", "forfeited"),
        named=True,
    )
    for key, group in groupby(rows, attrgetter("pairing")):
        seated = list(group)
        first, places = seated[0], tuple(side.place for side in seated if side.place)
        table = Table(
            first.stage__number,
            tuple(side.player for side in seated),
            places or None,
            frozenset(side.player for side in seated if side.forfeited),
            Bye(first.pairing__bye) if first.pairing__bye else None,
            first.pairing__slot,
        )
        yield table, key
