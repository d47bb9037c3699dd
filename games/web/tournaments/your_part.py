"""What a tournament's front page says to one player."""

from dataclasses import dataclass
from datetime import datetime

from accounts.models import Player
from accounts.queries import verified_address
from games.engine.formats.event import Format
from games.engine.formats.standings import Standing
from games.engine.formats.terms import planned_stages
from games.matches.table_view import TableView
from games.tournaments import entries, queries
from games.tournaments.models import LIVE, WILLING, Entrant
from games.tournaments.sheets import Sheet, sheets_of
from games.tournaments.snapshot import Snapshot


@dataclass(frozen=True)
class Part:
    entrant: Entrant | None
    line: Standing | None
    is_invited: bool
    objection: str | None
    is_full: bool
    gets_mail: bool
    must_check_in: bool
    matches: list[TableView]
    latest: Sheet | None
    tables_running: int
    has_stage_to_come: bool

    @property
    def is_awaited(self) -> bool:
        """At a table whose match has yet to be dealt."""
        return bool(self.latest and not self.latest.decision and not self.latest.live_match)

    @property
    def has_more_to_play(self) -> bool:
        is_out = self.line is not None and self.line.is_out
        return bool(self.matches) or self.is_awaited or (self.has_stage_to_come and not is_out)


def part_in(so_far: Snapshot, player: Player | None, now: datetime) -> Part | None:
    if player is None:
        return None
    tournament, tables = so_far.tournament, so_far.event.tables
    entrant = entries.entrant_of(tournament, player)
    status = entrant.status if entrant else None
    is_in = status in WILLING
    may_be_new = tournament.status in LIVE and not is_in
    has_mail = may_be_new and entries.invitation_for(tournament, player, "") is not None
    own = sheets_of(so_far, [table for table in tables if player.pk in table.players][-1:])
    planned = planned_stages(tournament.terms, max(2, len(so_far.entrants)))
    return Part(
        entrant=entrant,
        line=next((line for line in so_far.standings if line.key == player.pk), None),
        is_invited=has_mail or status == Entrant.Status.INVITED,
        objection=entries.why_barred(tournament, player, entrant, has_mail) if may_be_new else None,
        is_full=tournament.cap is not None and len(so_far.event.active) >= tournament.cap,
        gets_mail=is_in and verified_address(player) is not None,
        must_check_in=bool(entrant and is_in and not entrant.has_checked_in)
        and tournament.is_checking_in(now),
        matches=queries.running_matches(tournament, player) if own else [],
        latest=own[0] if own else None,
        tables_running=sum(table.places is None for table in tables),
        has_stage_to_come=so_far.event.last_stage < planned
        or tournament.format == Format.DOUBLE_KNOCKOUT,
    )
