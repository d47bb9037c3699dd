"""Tournaments as they are listed, a player's part in them, and who is holding one up."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from accounts.models import Player
from accounts.queries import has_verified_address
from games.ladders.trophies import TROPHIES
from games.matches.models import Match, Seat
from games.matches.queries import LIST_LENGTH, views_of
from games.matches.table_view import TableView
from games.notifications.models import Notice
from games.tournaments import numbering
from games.tournaments.models import (
    LIVE,
    WILLING,
    Bout,
    Entrant,
    Pairing,
    Side,
    Stage,
    Status,
    Tournament,
)

EntryStatus = Entrant.Status


def listing(viewer: Player | None) -> QuerySet[Tournament]:
    """Each with how many have `entered`, and with what it asks of the viewer."""
    entrants = Entrant.objects.filter(tournament=OuterRef("pk")).order_by()
    field = entrants.filter(Q(status=EntryStatus.ENTERED) | Q(seed__isnull=False))
    own = entrants.filter(player=viewer)
    run = Tournament.objects.filter(_run_by(viewer)) if viewer else Tournament.objects.none()
    drafts = Stage.objects.filter(tournament=OuterRef("pk"), published_at=None)
    return Tournament.objects.annotate(
        entered=Subquery(field.values("tournament").annotate(count=Count("pk")).values("count")),
        own_status=Subquery(own.values("status")),
        is_not_checked_in=Exists(own.filter(status__in=WILLING, has_checked_in=False)),
        awaits_review=Exists(drafts.filter(tournament__in=run)),
    )


def of_player(player: Player) -> Q:
    """The unfinished tournaments that they run, are in, wait for or are invited to."""
    standing = player.entries.filter(status__in=[*WILLING, EntryStatus.INVITED])
    return Q(status__in=LIVE) & (_run_by(player) | Q(pk__in=standing.values("tournament")))


def on_the_home_page(player: Player) -> list[Tournament]:
    return list(listing(player).filter(of_player(player)).order_by("-pk")[:LIST_LENGTH])


def _run_by(player: Player) -> Q:
    return Q(organiser=player) | Q(pk__in=player.co_organised.values("pk"))


def unanswered_invitations(tournament: Tournament) -> int:
    to_players = tournament.entrants.filter(status=EntryStatus.INVITED)
    return tournament.invitations.count() + to_players.count()


def trophies_of(player: Player) -> list[Entrant]:
    won = player.entries.filter(final_place__in=TROPHIES, tournament__status=Status.FINISHED)
    return list(won.select_related("tournament").order_by("-tournament__ended_at"))


class Fixture(NamedTuple):
    """Where a match stands in its tournament."""

    bout: Bout
    # Best first, and only if something other than this match's play has decided the table.
    ruled: list[Side]


def fixture_of(table: TableView) -> Fixture | None:
    bouts = Bout.objects.select_related("tournament", "pairing__stage")
    bout = bouts.filter(match=table.id).first() if table.refereed else None
    if bout is None:
        return None
    if bout.counts and bout.pairing and bout.pairing.decision not in ("", "played"):
        return Fixture(bout, list(bout.pairing.sides.select_related("player").order_by("place")))
    return Fixture(bout, [])


def corrected_among(tables: Iterable[TableView]) -> set[str]:
    """The matches of tables whose result an organiser has changed."""
    ended = [table.id for table in tables if table.refereed and table.ended_at]
    bouts = Bout.objects.filter(match__in=ended, counts=True)
    changed = bouts.filter(pairing__decision=Pairing.Decision.CORRECTED)
    return set(changed.values_list("match", flat=True))


def running_matches(tournament: Tournament, player: Player) -> list[TableView]:
    """The most urgent first."""
    own = Seat.objects.filter(player=player).values("match")
    bouts = tournament.bouts.filter(is_live=True, match__in=own)
    tables = views_of(Match.objects.filter(pk__in=bouts.values("match"), ended_at=None), player)
    return sorted(tables, key=lambda table: (not table.your_turn, table.deadline))


@dataclass(frozen=True)
class Holdup:
    """A running match, as its organiser sees it: with no cards."""

    table: TableView
    bout: Bout
    label: str
    waited_seconds: int
    mean_seconds: int | None
    is_nudged: bool
    gets_mail: bool


def holdups(tournament: Tournament, limit: int, now: datetime) -> tuple[list[Holdup], int]:
    """Whoever has kept their table waiting longest comes first. Also how many there are in all."""
    live = tournament.bouts.filter(is_live=True, match__ended_at=None)
    first = live.select_related("pairing__stage").order_by("match__turn_started_at", "pk")
    shown = first.annotate(gets_mail=has_verified_address("match__turn_player"))[:limit]
    bouts = {bout.match_id: bout for bout in shown}
    tables = {each.id: each for each in views_of(Match.objects.filter(pk__in=bouts), None)}
    seats = Seat.objects.filter(match__in=bouts, turns_taken__gt=0)
    means = {(s.match_id, s.number): round(s.seconds_taken / s.turns_taken) for s in seats}
    nudges = Notice.objects.filter(kind=Notice.Kind.NUDGE, match__in=bouts)
    nudged = set(nudges.values_list("match", "version"))
    labels = numbering.labels(tournament, (bout.pairing for bout in bouts.values() if bout.pairing))
    found = [
        Holdup(
            table,
            bout,
            labels[bout.pairing],
            max(0, round((now - table.clock.turn.started).total_seconds())),
            means.get((key, table.turn)),
            (key, table.version) in nudged,
            bout.gets_mail,
        )
        for key, bout in bouts.items()
        if (table := tables[key]).clock and bout.pairing
    ]
    return found, live.count()
