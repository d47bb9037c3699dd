"""What a ruling on a table would change. It writes nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Player
from games.digests import digest
from games.formats import pairing as formats
from games.formats.event import Table
from games.formats.standings import Standing, standings
from games.ladders import forecast
from games.ladders.rulings import is_open_to
from games.matches.errors import InvalidInput, NotFound
from games.matches.models import Status as MatchStatus
from games.tournaments import access, pairings, snapshot
from games.tournaments.models import Bout, Entrant, Status, Tournament
from games.tournaments.snapshot import Snapshot

# A number for each player, lowest first. Whoever is left out forfeits. None plays it again.
Order = Mapping[int, int] | None
OPEN_TO_RULINGS = (Status.PLAYING, Status.FINISHED)


class Move(NamedTuple):
    before: Standing
    after: Standing

    @property
    def changes_anything(self) -> bool:
        return self.changes_result or self.before.place != self.after.place

    @property
    def changes_result(self) -> bool:
        """And not merely a place, as others move past."""
        return (self.before.points, self.before.is_out) != (self.after.points, self.after.is_out)


@dataclass(frozen=True)
class Effects:
    so_far: Snapshot
    before: Table
    after: Table
    moves: list[Move]
    ends_it: bool
    struck: list[Table]
    # What takes the place of those struck out, as far as it is known yet.
    new_tables: list[Table]
    stopped_matches: list[str]
    # By rated match: places by player, or none to void it.
    rated: dict[str, dict[int, int]]
    # Those that this organiser may not change on the ladder.
    kept_ratings: list[str]
    # Withdrawn, and needed for the table to be played again.
    returning: list[int]

    @property
    def concerned(self) -> set[int]:
        return {key for table in (self.before, *self.struck) for key in table.players}

    @property
    def has_other_moves(self) -> bool:
        return not all(move.changes_result for move in self.moves)

    @property
    def has_later_stage(self) -> bool:
        return self.so_far.event.last_stage > self.before.stage

    @property
    def discards_draft(self) -> bool:
        return self.so_far.tournament.drafts.exists()

    @property
    def digest(self) -> str:
        """Of all that the preview shows but others' ratings, which move with every result."""
        moves = [(old.key, old.place, old.points, new.place, new.points) for old, new in self.moves]
        tables = [
            (table.stage, table.players, table.places, sorted(table.forfeited))
            for table in (self.before, self.after, *self.struck, *self.new_tables)
        ]
        return digest(tables, moves, self.stopped_matches, self.rated, self.returning)

    def rating_shifts(self) -> list[forecast.Shift]:
        ladder = self.so_far.tournament.ladder
        return forecast.shifts(ladder, self.rated) if ladder else []


def preview(tournament: Tournament, pairing_id: int, order: Order, by: Player) -> Effects:
    access.check_status(tournament, *OPEN_TO_RULINGS)
    so_far = snapshot.read(tournament)
    before = so_far.table(pairing_id)
    if before is None or before.bye:
        raise NotFound(_("There is no such table. A ruling may have struck it out."))
    after = _ruled(tournament, before, order)
    struck = formats.knock_on(so_far.event, before, after)
    kept = (after if table == before else table for table in so_far.event.tables)
    event = replace(so_far.event, tables=tuple(table for table in kept if table not in struck))
    returning = _needed_back(so_far, before) if order is None else []
    back = (replace(e, has_left=False) if e.key in returning else e for e in event.entrants)
    event = replace(event, entrants=tuple(back))
    old = {line.key: line for line in so_far.standings}
    moves = [Move(old[line.key], line) for line in standings(event)]
    bouts = tournament.bouts.filter(counts=True).select_related("match")
    own = list(bouts.filter(pairing=pairing_id))
    later = list(bouts.filter(pairing__in=[so_far.pairing_ids[table] for table in struck]))
    rated, ladder = _for_the_ladder(tournament, own, later, order), tournament.ladder
    played = {bout.match_id for bout in own + later if bout.match.ended_at} & rated.keys()
    not_theirs = sorted(key for key in played if ladder and not is_open_to(by, ladder, key))
    return Effects(
        so_far,
        before,
        after,
        [move for move in moves if move.changes_anything],
        formats.is_over(event),
        struck,
        formats.next_tables(event) if struck else [],
        [bout.match_id for bout in own + later if bout.match.ended_at is None],
        {key: places for key, places in rated.items() if key not in not_theirs},
        not_theirs,
        returning,
    )


def _ruled(tournament: Tournament, before: Table, order: Order) -> Table:
    if order is None:
        return replace(before, places=None, forfeited=frozenset())
    if not order.keys() <= set(before.players):
        raise InvalidInput(_("Only the players of that table can be placed at it."))
    places = pairings.places_from(order, before.players)
    is_draw = len(order) == 2 and max(places.values()) == 1
    if is_draw and tournament.is_knockout and tournament.table_size == 2:
        raise InvalidInput(_("A knockout’s table needs a winner."))
    after = replace(
        before, places=tuple(places.values()), forfeited=frozenset(places.keys() - order.keys())
    )
    if after == before:
        raise InvalidInput(_("That is the result that already counts."))
    return after


def _needed_back(so_far: Snapshot, table: Table) -> list[int]:
    seated = [so_far.entrants[key] for key in table.players]
    able = [e for e in seated if e.player.is_active and e.status != Entrant.Status.DISQUALIFIED]
    if len(able) < 2:
        raise InvalidInput(_("It cannot be played again, since a player is disqualified or gone."))
    withdrawn = [entrant.player_id for entrant in able if entrant.has_left]
    return withdrawn if len(able) - len(withdrawn) < 2 else []


def _for_the_ladder(
    tournament: Tournament, own: list[Bout], later: list[Bout], order: Order
) -> dict[str, dict[int, int]]:
    """The games of a series stay rated as they were played, unless it is played again.

    A running match is void, in case it ends before it is stopped.
    """

    def is_rated(bout: Bout) -> bool:
        return bout.match.rated and bout.match.status != MatchStatus.ABORTED

    void = later + own if order is None else later
    rated: dict[str, dict[int, int]] = {bout.match_id: {} for bout in void if is_rated(bout)}
    if order is not None and tournament.best_of == 1 and own and is_rated(own[-1]):
        seated = [key for key in own[-1].match.seats.values_list("player", flat=True) if key]
        played = {key: order[key] for key in seated if key in order}
        is_whole = len(played) == len(seated) and own[-1].match.ended_at is not None
        rated[own[-1].match_id] = pairings.places_from(played, seated) if is_whole else {}
    return rated
