"""Pairing a stage, reviewing it, and publishing it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.audit import mention
from accounts.models import Player
from games.engine.formats import pairing as formats
from games.engine.formats.event import Bye, Event, Table
from games.matches.errors import InvalidInput
from games.matches.reasons import checked_reason
from games.tournaments import access, log, news, pairings, snapshot
from games.tournaments.access import Outdated, WrongTime
from games.tournaments.models import Pairing, Side, Stage, Status, Tournament
from liars.lib.digests import digest

_BYES: dict[str, Promise] = {
    Bye.FULL: gettext_lazy("You have a bye."),
    Bye.REQUESTED: gettext_lazy("You have the half-point bye that was asked for."),
    Bye.REST: gettext_lazy("You rest in this stage."),
}


def due(event: Event) -> list[Table]:
    """One stage's tables, or all that are left of a round robin whose stages start at once."""
    tables = more = formats.next_tables(event)
    while more and event.terms.all_at_once:
        more = formats.next_tables(replace(event, tables=(*event.tables, *tables)))
        tables = tables + more
    return tables


def add(tournament: Tournament, tables: Sequence[Table], now: datetime) -> None:
    """New stages, or the tables that a ruling has left one short of."""
    for number, same_stage in groupby(tables, attrgetter("stage")):
        stage = tournament.stages.get_or_create(number=number)[0]
        pairings.add(stage, list(same_stage), pairings.deadline_from(tournament, now))
    new = list(tournament.drafts)
    if not new:
        players = [player for table in tables for player in table.players]
        news.tell(
            tournament, players, _("a new pairing"), _("A ruling has changed your table."), now
        )
    elif tournament.reviews_pairings and any(table.places is None for table in tables):
        body = _("Nobody sees its pairings, or plays, until you publish them.")
        news.tell_organisers(
            tournament,
            _("stage %(stage)s awaits your review") % {"stage": new[0].number},
            body,
            now,
        )
    else:
        _publish(tournament, new, None, now)


def pair_drafts_again(tournament: Tournament, now: datetime) -> None:
    """After a change to what they were paired from. With no swaps to keep, the director does it."""
    if not (unpublished := list(tournament.drafts)):
        return
    before = snapshot.read(tournament, with_drafts=True)
    draft = before.event.tables_in(unpublished[0].number)
    rows = unpublished[0].pairings.filter(is_swapped=True).in_bulk()
    swapped = {table: rows[key] for table, key in before.pairing_ids.items() if key in rows}
    tournament.drafts.delete()
    text = _("Stage %(stage)s, which was under review, is paired afresh.")
    text %= {"stage": unpublished[0].number}
    if swapped:
        text += " " + _keep_swaps(tournament, draft, swapped, now)
    log.record(tournament, None, now, text)


def _keep_swaps(
    tournament: Tournament, draft: Sequence[Table], swapped: Mapping[Table, Pairing], now: datetime
) -> str:
    """Says how many of the swapped tables it kept."""
    event = snapshot.read(tournament).event
    tables = [] if event.terms.all_at_once else formats.around_swaps(event, draft, list(swapped))
    line_ups = {table.players for table in tables}
    kept = [table for table in swapped if table.players in line_ups]
    tournament.has_lost_swaps |= len(kept) < len(swapped)
    if kept:
        add(tournament, tables, now)
    for table in kept:
        same = tournament.pairings.filter(stage__number=table.stage, sides__player=table.players[0])
        same.update(is_swapped=True, has_own_ruling=swapped[table].has_own_ruling)
    if len(kept) == len(swapped):
        return _("Its swaps are kept.")
    counts = {"swapped": len(swapped), "kept": len(kept)}
    return _("Of its %(swapped)s swapped tables, %(kept)s could be kept.") % counts


def digest_of_drafts(tournament: Tournament) -> str:
    """Of who sits where in the stages under review."""
    sides = Side.objects.filter(stage__tournament=tournament, stage__published_at=None)
    return digest(*sides.values_list("stage__number", "pairing__number", "player"))


def publish(tournament_id: int, seen: str | None, by: Player, now: datetime) -> None:
    """`seen` is the digest of what the organiser reviewed, or None for whatever there is."""
    with access.ruling(tournament_id, by, now, Status.PLAYING) as tournament:
        unpublished = _under_review(tournament)
        if seen not in (None, digest_of_drafts(tournament)):
            raise Outdated(_("The pairings have changed since you saw them. Look at them again."))
        _publish(tournament, unpublished, by, now)


def swap(
    tournament_id: int, one: Player, other: Player, by: Player, reason: str, now: datetime
) -> None:
    with access.ruling(tournament_id, by, now, Status.PLAYING) as tournament:
        reason, stage = checked_reason(reason), _under_review(tournament)[0]
        event = snapshot.read(tournament, with_drafts=True).event
        if objection := formats.why_not_swap(event, stage.number, one.pk, other.pk):
            raise InvalidInput(objection)
        rows = [stage.pairings.get(sides__player=player) for player in (one, other)]
        is_own = log.sits_at(by, stage.pairings.filter(pk__in=[row.pk for row in rows]))
        tables = formats.swapped(event, stage.number, one.pk, other.pk)
        for row in rows:
            row.has_own_ruling |= is_own
            row.is_swapped = True
        pairings.reseat(dict(zip(rows, tables, strict=True)))
        tournament.has_lost_swaps = False
        names = {"one": mention(one.pk), "other": mention(other.pk), "stage": stage.number}
        text = _("Swapped %(one)s and %(other)s in stage %(stage)s.") % names
        log.record(tournament, by, now, text, reason, is_own)


def _under_review(tournament: Tournament) -> list[Stage]:
    if unpublished := list(tournament.drafts):
        return unpublished
    raise WrongTime(_("No pairings are under review."))


def _publish(
    tournament: Tournament, stages: Sequence[Stage], by: Player | None, now: datetime
) -> None:
    tournament.has_lost_swaps, deadline = False, pairings.deadline_from(tournament, now)
    tournament.drafts.update(published_at=now)
    tournament.pairings.filter(stage__in=stages).update(deadline=deadline)
    first, last = stages[0].number, stages[-1].number
    if first == last:
        text, headline = (
            _("Stage %(stage)s began.") % {"stage": first},
            _("stage %(stage)s has begun") % {"stage": first},
        )
    else:
        text = _("Stages %(first)s to %(last)s began.") % {"first": first, "last": last}
        headline = _("stages %(first)s to %(last)s have begun") % {"first": first, "last": last}
    log.record(tournament, by, now, text)
    playing = tournament.active_entrants.values("player")
    sides = Side.objects.filter(stage__in=stages, player__in=playing)
    # Tables to be played come last, and so are what a player with several hears of.
    rows = sides.order_by("-pairing__decision").values_list(
        "player", "pairing__bye", "pairing__decision"
    )
    bodies = {
        player: str(_BYES[bye]) if bye else _about_the_match(deadline, is_forfeit=bool(decision))
        for player, bye, decision in rows
    }
    news.tell_each(tournament, bodies, headline, now, "tournament_next", when=deadline)


def _about_the_match(deadline: datetime | None, is_forfeit: bool) -> str:
    if is_forfeit:
        return _("Your opponent has left, so you win by forfeit.")
    if deadline is None:
        return _("Your match is ready.")
    return _(
        "Your match is ready. If it is still running on %(when)s, it goes to whoever is ahead."
    ) % {"when": news.WHEN}
