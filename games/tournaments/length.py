"""How long a tournament is likely to take, and when it will end."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import inf
from statistics import fmean

from games.engine.formats.event import Format
from games.engine.formats.terms import planned_stages
from games.engine.length import durations, expected_play
from games.matches.reliability import mean_replies
from games.tournaments.models import Entrant, Tournament

# Of a larger field, so many stand for all.
_MOST_PLAYERS_ASKED = 64
# A stage that has outlasted its estimate is taken to need this much of it still.
_LEAST_LEFT = 1 / 4


@dataclass(frozen=True)
class Estimate:
    players: int
    stages: int
    match_seconds: int
    usual_seconds: int
    # With a deadline for each stage.
    longest_seconds: int | None
    is_mostly_adjudicated: bool
    is_one_sitting: bool
    basis: durations.Basis
    open_rounds: int
    # From the time set for its start, or else from now.
    ends_at: datetime
    has_start: bool


def estimate(
    tournament: Tournament, players: int, now: datetime, entrants: Sequence[int] = ()
) -> Estimate | None:
    """`entrants` are the players' keys, where known. None for a game whose length has no model."""
    game = tournament.set_up_game(min(players, tournament.table_size))
    play, clock, seats = expected_play(game), tournament.seconds_per_move, game.seat_count
    if play is None:
        return None
    asked = entrants[:_MOST_PLAYERS_ASKED]
    replies = mean_replies(asked, clock)
    field = [*replies, *[None] * ((len(asked) or 1) - len(replies))]
    # At a table of people like each of them.
    matches = [durations.usual_seconds(play, seats, clock, [own] * seats) for own in field]
    match = fmean(matches)
    with_the_slowest = match + (max(matches) - match) / seats

    stages, limit = planned_stages(tournament.terms, players), tournament.stage_seconds
    # A series is over once one side has won most of it, which takes about this many matches.
    series = tournament.best_of - (tournament.best_of - 1) / 4
    lengths = [
        min(
            series * max(match * durations.slowest_of(tables, seats), with_the_slowest),
            limit or inf,
        )
        for tables in _tables_by_stage(tournament, players, stages)
    ]
    return Estimate(
        players=players,
        stages=stages,
        match_seconds=round(match),
        usual_seconds=round(sum(lengths)),
        longest_seconds=limit and len(lengths) * limit,
        is_mostly_adjudicated=limit is not None and limit < series * match,
        is_one_sitting=durations.is_one_sitting(clock, seats),
        basis=durations.basis(clock, seats, bool(replies)),
        open_rounds=game.open_rounds,
        ends_at=_end(tournament, lengths, now),
        has_start=tournament.starts_at is not None,
    )


def for_field(tournament: Tournament, field: Sequence[Entrant], now: datetime) -> Estimate | None:
    """Before the start, or while it runs."""
    keys = [entrant.player_id for entrant in field]
    # Its stages were planned for all who have played in it.
    players = tournament.entrants.exclude(seed=None).count() if tournament.started_at else len(keys)
    return estimate(tournament, max(2, players), now, keys)


def _tables_by_stage(tournament: Tournament, players: int, stages: int) -> list[int]:
    """How many each stage waits for. Stages that all start at once count as one."""
    tables = max(1, players // tournament.table_size)
    if tournament.all_at_once:
        return [tables * stages]
    if not tournament.is_knockout:
        return [tables] * stages
    stages_to_halve = 2 if tournament.format == Format.DOUBLE_KNOCKOUT else 1
    return [max(1, tables >> (stage // stages_to_halve)) for stage in range(stages)]


def _end(tournament: Tournament, lengths: list[float], now: datetime) -> datetime:
    if tournament.started_at is None:
        return max(now, tournament.starts_at or now) + timedelta(seconds=sum(lengths))
    began = list(tournament.published_stages.values_list("published_at", flat=True))
    if not tournament.all_at_once and tournament.drafts.exists():
        began.append(now)
    running, *later = lengths[min(len(began) or 1, len(lengths)) - 1 :]
    spent = (now - max(filter(None, began), default=now)).total_seconds()
    return now + timedelta(seconds=max(running - spent, _LEAST_LEFT * running) + sum(later))
