"""Tournaments as they are listed, a player's part in them, and who is holding one up."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from accounts.models import Player
from accounts.queries import has_verified_address
from accounts.relations import unheard_by
from games.ladders.trophies import TROPHIES
from games.matches.models import Match, Seat
from games.matches.queries import LIST_LENGTH, views_of
from games.matches.table_view import TableView
from games.notifications.models import Notice
from games.tournaments import pairings
from games.tournaments.access import visible_to
from games.tournaments.models import (
    LIVE,
    WILLING,
    Entrant,
    PairingMatch,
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
    return Tournament.objects.filter(visible_to(viewer)).annotate(
        entered=Subquery(field.values("tournament").annotate(count=Count("pk")).values("count")),
        own_status=Subquery(own.values("status")),
        is_not_checked_in=Exists(own.filter(status__in=WILLING, has_checked_in=False)),
        awaits_review=Exists(drafts.filter(tournament__in=run)),
    )


def of_player(player: Player) -> Q:
    """The unfinished tournaments that they run, are in, wait for or are invited to."""
    standing = player.entries.filter(status__in=[*WILLING, EntryStatus.INVITED])
    return Q(status__in=LIVE) & (_run_by(player) | Q(pk__in=standing.values("tournament")))


def on_the_home_page(player: Player, now: datetime) -> list[Tournament]:
    invited = player.entries.filter(status=EntryStatus.INVITED).values("tournament")
    unwelcome = Q(pk__in=invited, organiser__in=unheard_by(player, now))
    return list(listing(player).filter(of_player(player), ~unwelcome).order_by("-pk")[:LIST_LENGTH])


def _run_by(player: Player) -> Q:
    return Q(organiser=player) | Q(pk__in=player.co_organised.values("pk"))


def unanswered_invitations(tournament: Tournament) -> int:
    to_players = tournament.entrants.filter(status=EntryStatus.INVITED)
    return tournament.invitations.count() + to_players.count()


def trophies_of(player: Player, viewer: Player | None = None) -> list[Entrant]:
    shown = Tournament.objects.filter(visible_to(viewer), status=Status.FINISHED)
    won = player.entries.filter(final_place__in=TROPHIES, tournament__in=shown)
    return list(won.select_related("tournament").order_by("-tournament__ended_at"))


class Fixture(NamedTuple):
    """Where a match stands in its tournament."""

    pairing_match: PairingMatch
    # Best first, and only if something other than this match's play has decided the table.
    ruled: list[Side]
    # Whether the viewer has another match of the tournament to go to.
    has_next: bool


def fixture_of(table: TableView, viewer: Player | None) -> Fixture | None:
    links = PairingMatch.objects.select_related("tournament", "pairing__stage")
    link = links.filter(match=table.id).first() if table.refereed else None
    if link is None:
        return None
    ruled = []
    if link.counts and link.pairing and link.pairing.decision not in ("", "played"):
        ruled = list(link.pairing.sides.select_related("player").order_by("place"))
    running = link.tournament.live_matches.filter(match__ended_at=None).values("match")
    own = Seat.objects.filter(match__in=running, place=None, player=viewer)
    return Fixture(link, ruled, bool(viewer and table.ended_at) and own.exists())


def last_table_of(entrant: Entrant) -> int | None:
    """The key of the last pairing in which they were dealt a match."""
    own = PairingMatch.objects.filter(
        tournament=entrant.tournament_id, match__seats__player=entrant.player
    )
    return own.exclude(pairing=None).values_list("pairing", flat=True).last()


def mover_at(tournament: Tournament, pairing_id: int) -> Player | None:
    live = tournament.live_matches.filter(pairing=pairing_id)
    return Player.objects.filter(pk__in=live.values("match__turn_player")).first()


def running_matches(tournament: Tournament, player: Player) -> list[TableView]:
    """Those that the player is still in, the most urgent first."""
    own = Match.objects.filter(seats__player=player, seats__place=None, ended_at=None)
    live = own.filter(pairing_match__tournament=tournament, pairing_match__is_live=True)
    tables = views_of(live, player)
    return sorted(tables, key=lambda table: (not table.your_turn, table.deadline))


@dataclass(frozen=True)
class Holdup:
    """A running match, as its organiser sees it: with no cards."""

    table: TableView
    pairing_match: PairingMatch
    label: str
    waited_seconds: int
    mean_seconds: int | None
    is_nudged: bool
    gets_mail: bool


def holdups(tournament: Tournament, limit: int, now: datetime) -> tuple[list[Holdup], int]:
    """Whoever has kept their table waiting longest comes first. Also how many there are in all."""
    live = tournament.live_matches.filter(match__ended_at=None)
    first = live.select_related("pairing__stage").order_by("match__turn_started_at", "pk")
    shown = first.annotate(gets_mail=has_verified_address("match__turn_player"))[:limit]
    links = {link.match_id: link for link in shown}
    tables = {each.id: each for each in views_of(Match.objects.filter(pk__in=links), None)}
    seats = Seat.objects.filter(match__in=links, turns_taken__gt=0)
    # As anybody could time them, or a mean would give a standing order away.
    means = {
        (s.match_id, s.number): round((s.seconds_taken + s.seconds_excused) / s.turns_taken)
        for s in seats
    }
    nudges = Notice.objects.filter(kind=Notice.Kind.NUDGE, match__in=links)
    nudged = set(nudges.values_list("match", "version"))
    labels = pairings.labels(tournament, (link.pairing for link in links.values() if link.pairing))
    found = [
        Holdup(
            table,
            link,
            labels[link.pairing],
            max(0, round((now - table.clock.turn.started).total_seconds())),
            means.get((key, table.turn)),
            (key, table.turn_version) in nudged,
            link.gets_mail,
        )
        for key, link in links.items()
        if (table := tables[key]).clock and link.pairing
    ]
    return found, live.count()
