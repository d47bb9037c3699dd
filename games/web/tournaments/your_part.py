"""What a tournament's front page says to one player."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from accounts.models import Player
from accounts.queries import verified_address
from games.engine.formats.event import Format
from games.engine.formats.standings import EntrantStanding
from games.engine.formats.terms import planned_stages
from games.matches.table_view import TableView
from games.tournaments import entries, queries
from games.tournaments.models import LIVE, WILLING, Entrant, Pairing, Tournament
from games.tournaments.snapshot import Snapshot


@dataclass(frozen=True)
class YourPart:
    player: Player
    entrant: Entrant | None
    line: EntrantStanding | None
    is_invited: bool
    objection: str | None
    is_full: bool
    must_check_in: bool
    matches: list[TableView]
    latest: Pairing | None
    latest_stage: int | None
    tables_running: int
    has_stage_to_come: bool

    @property
    def gets_mail(self) -> bool:
        return verified_address(self.player) is not None

    @cached_property
    def is_awaited(self) -> bool:
        """At a table whose match has yet to be dealt."""
        if self.latest is None or self.latest.decision:
            return False
        return not self.latest.pairing_matches.filter(counts=True, is_live=True).exists()

    @property
    def has_more_to_play(self) -> bool:
        is_out = self.line is not None and self.line.is_out
        return bool(self.matches) or self.is_awaited or (self.has_stage_to_come and not is_out)


def part_in(
    tournament: Tournament, so_far: Snapshot, player: Player | None, now: datetime
) -> YourPart | None:
    if player is None:
        return None
    tables = so_far.event.tables
    entrant = so_far.entrants.get(player.pk) or entries.entrant_of(tournament, player)
    status = entrant.status if entrant else None
    is_in = status in WILLING
    may_be_new = tournament.status in LIVE and not is_in
    has_mail = may_be_new and entries.invitation_for(tournament, player, "") is not None
    last = next((table for table in reversed(tables) if player.pk in table.players), None)
    planned = planned_stages(tournament.terms, max(2, len(so_far.entrants)))
    return YourPart(
        player=player,
        entrant=entrant,
        line=next((line for line in so_far.standings if line.key == player.pk), None),
        is_invited=has_mail or status == Entrant.Status.INVITED,
        objection=entries.why_barred(tournament, player, entrant, has_mail) if may_be_new else None,
        is_full=tournament.cap is not None and len(so_far.event.active) >= tournament.cap,
        must_check_in=bool(entrant and is_in and not entrant.has_checked_in)
        and tournament.is_checking_in(now),
        matches=queries.running_matches(tournament, player) if last else [],
        latest=Pairing.objects.filter(pk=so_far.pairing_ids[last]).first() if last else None,
        latest_stage=last.stage if last else None,
        tables_running=sum(table.places is None for table in tables),
        has_stage_to_come=so_far.event.last_stage < planned
        or tournament.format == Format.DOUBLE_KNOCKOUT,
    )
