"""What a ruling on a table would change. It writes nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine.formats import pairing as formats
from games.engine.formats.event import Table
from games.engine.formats.standings import EntrantStanding, standings
from games.ladders import ledger
from games.ladders.rulings import is_open_to
from games.matches.errors import Forbidden, InvalidInput, NotFound
from games.matches.models import Match, Ruling
from games.matches.models import Status as MatchStatus
from games.matches.results import place_as_played, places_from
from games.tournaments import access, snapshot
from games.tournaments.models import Entrant, PairingMatch, Status, Tournament
from games.tournaments.snapshot import Snapshot
from liars.lib.digests import digest

# A number for each player, lowest first. Whoever is left out forfeits. None plays it again.
Order = Mapping[int, int] | None
OPEN_TO_RULINGS = (Status.PLAYING, Status.FINISHED, Status.CANCELLED)


class NewResult(NamedTuple):
    """Of one match."""

    # By player. Empty to void it.
    places: dict[int, int]
    # Never by a forfeit, or where the match was not played out.
    may_be_rated: bool = False


class Move(NamedTuple):
    before: EntrantStanding
    after: EntrantStanding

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
    # By match.
    results: dict[str, NewResult]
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
        return digest(tables, moves, self.stopped_matches, self.results, self.returning)

    def rating_shifts(self) -> list[ledger.Shift]:
        ladder = self.so_far.tournament.ladder
        rated = {key: new.places if new.may_be_rated else {} for key, new in self.results.items()}
        return ledger.forecast_shifts(ladder, rated) if ladder else []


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
    links = tournament.pairing_matches.filter(counts=True).select_related("match")
    own = list(links.filter(pairing=pairing_id))
    later = list(links.filter(pairing__in=[so_far.pairing_ids[table] for table in struck]))
    results = {link.match_id: NewResult({}) for link in later} | _of_own(tournament, own, order)
    _check_may_rate(tournament, [each for each in own + later if each.match_id in results], by)
    return Effects(
        so_far,
        before,
        after,
        [move for move in moves if move.changes_anything],
        formats.is_over(event),
        struck,
        formats.next_tables(event) if struck and tournament.status != Status.CANCELLED else [],
        [link.match_id for link in own + later if link.match.ended_at is None],
        results,
        returning,
    )


def _ruled(tournament: Tournament, before: Table, order: Order) -> Table:
    if order is None:
        access.check_status(tournament, Status.PLAYING, Status.FINISHED)
        return replace(before, places=None, forfeited=frozenset())
    if not order.keys() <= set(before.players):
        raise InvalidInput(_("Only the players of that table can be placed at it."))
    places = places_from(order, before.players)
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


def _of_own(tournament: Tournament, own: list[PairingMatch], order: Order) -> dict[str, NewResult]:
    """The table's last match takes its result.

    The games of a series stand as they were played, unless the ruling overturns them.
    """
    if not own or not order:
        return {link.match_id: NewResult({}) for link in own}
    *earlier, last = (link.match for link in own)
    seated = [key for key in last.seats.values_list("player", flat=True) if key]
    played = {key: order[key] for key in seated if key in order}
    was_played_out = last.status == MatchStatus.FINISHED
    places = places_from(played, seated) if played else {}
    results = {last.pk: NewResult(places, was_played_out and len(played) == len(seated))}
    if tournament.best_of == 1:
        return results
    if len(order) < 2 or (was_played_out and places != _as_played(last).places):
        return {game.pk: NewResult({}) for game in earlier} | results
    voided = (game for game in earlier if game.ruling == Ruling.VOID)
    return {game.pk: _as_played(game) for game in voided} | results


def _as_played(match: Match) -> NewResult:
    places = {seat.player_id: place_as_played(match, seat) for seat in match.seats.all()}
    return NewResult({key: place for key, place in places.items() if key and place}, True)


def _check_may_rate(tournament: Tournament, changed: list[PairingMatch], by: Player) -> None:
    """A match has one result, so whoever may not change its rating may not change it at all."""
    ladder = tournament.ladder
    for match in (link.match for link in changed):
        is_rated = match.rated and match.status == MatchStatus.FINISHED
        if ladder and is_rated and not is_open_to(by, ladder, match.pk):
            raise Forbidden(
                _(
                    "This would change a rated match that you played, or that whoever runs "
                    "%(ladder)s has ruled on. Ask an admin, or for a match of your own, "
                    "a co-organiser."
                )
                % {"ladder": ladder}
            )
