"""Pairing a stage, reviewing it, and publishing it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from accounts.models import Player
from games.digests import digest
from games.formats import pairing as formats
from games.formats.event import Bye, Event, Table
from games.matches.errors import InvalidInput
from games.matches.reasons import checked_reason
from games.tournaments import access, log, news, pairings, snapshot
from games.tournaments.errors import Outdated, WrongTime
from games.tournaments.models import Side, Stage, Status, Tournament

_BYES: dict[str, str] = {
    Bye.FULL: "You have a bye.",
    Bye.REQUESTED: "You have the half-point bye that was asked for.",
    Bye.REST: "You rest in this stage.",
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
        stage, _ = tournament.stages.get_or_create(number=number)
        pairings.add(stage, list(same_stage), pairings.deadline_from(tournament, now))
    new = list(tournament.drafts)
    if not new:
        players = [player for table in tables for player in table.players]
        news.tell(tournament, players, "a new pairing", "A ruling has changed your table.", now)
    elif tournament.reviews_pairings and any(table.places is None for table in tables):
        body = "Nobody sees its pairings, or plays, until you publish them."
        news.tell_organisers(tournament, f"stage {new[0].number} awaits your review", body, now)
    else:
        _publish(tournament, new, None, now)


def discard_drafts(tournament: Tournament, now: datetime) -> None:
    """After a change to what they were paired from."""
    if unpublished := list(tournament.drafts):
        tournament.drafts.delete()
        text = f"Stage {unpublished[0].number}, which was under review, is paired afresh."
        if tournament.swaps == Tournament.Swaps.MADE:
            tournament.swaps, text = Tournament.Swaps.UNDONE, f"{text} Its swaps are undone."
        log.record(tournament, None, now, text)


def digest_of_drafts(tournament: Tournament) -> str:
    """Of who sits where in the stages under review."""
    sides = Side.objects.filter(stage__tournament=tournament, stage__published_at=None)
    return digest(*sides.values_list("stage__number", "pairing__number", "player"))


def publish(tournament_id: int, seen: str | None, by: Player, now: datetime) -> None:
    """`seen` is the digest of what the organiser reviewed, or None for whatever there is."""
    with access.ruling(tournament_id, by, now, Status.PLAYING) as tournament:
        unpublished = _under_review(tournament)
        if seen not in (None, digest_of_drafts(tournament)):
            raise Outdated("The pairings have changed since you saw them. Look at them again.")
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
        pairings.reseat(dict(zip(rows, tables, strict=True)))
        tournament.swaps = Tournament.Swaps.MADE
        text = f"Swapped {{}} and {{}} in stage {stage.number}."
        log.record(tournament, by, now, text, [one.pk, other.pk], reason, is_own)


def _under_review(tournament: Tournament) -> list[Stage]:
    if unpublished := list(tournament.drafts):
        return unpublished
    raise WrongTime("No pairings are under review.")


def _publish(
    tournament: Tournament, stages: Sequence[Stage], by: Player | None, now: datetime
) -> None:
    tournament.swaps, deadline = "", pairings.deadline_from(tournament, now)
    tournament.drafts.update(published_at=now)
    tournament.pairings.filter(stage__in=stages).update(deadline=deadline)
    first, last = stages[0].number, stages[-1].number
    text = f"Stage {first} began." if first == last else f"Stages {first} to {last} began."
    log.record(tournament, by, now, text)
    playing = tournament.active_entrants.values("player")
    sides = Side.objects.filter(stage__in=stages, player__in=playing)
    # Tables to be played come last, and so are what a player with several hears of.
    rows = sides.order_by("-pairing__decision").values_list(
        "player", "pairing__bye", "pairing__decision"
    )
    bodies = {
        player: _BYES.get(bye) or _about_the_match(deadline, is_forfeit=bool(decision))
        for player, bye, decision in rows
    }
    headline = f"stage {first} has begun" if first == last else f"{len(stages)} stages have begun"
    news.tell_each(tournament, bodies, headline, now, "tournament_next", deadline)


def _about_the_match(deadline: datetime | None, is_forfeit: bool) -> str:
    if is_forfeit:
        return "Your opponent has left, so you win by forfeit."
    limit = f" If it is still running on {news.WHEN}, it is adjudicated." if deadline else ""
    return f"Your match is ready.{limit}"
