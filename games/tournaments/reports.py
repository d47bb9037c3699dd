"""A tournament as outside programs get it, from the API and in exported files."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any

from pydantic import BaseModel, Field

from games.engine.formats.event import Format
from games.tournaments.models import Status
from games.tournaments.sheets import Sheet, sheets_of
from games.tournaments.snapshot import Snapshot


class TableReport(BaseModel):
    players: list[str]
    # Not translated: the API's reference is in English.
    matches: list[str] = Field(description="Those that count, in order.")
    # Not translated: as above.
    places: list[int] | None = Field(description="In the players' order, once it is decided.")
    points: list[float] | None
    forfeited: list[str]
    # Not translated: as above.
    decision: str | None = Field(description="played, forfeit, adjudicated, awarded or corrected.")
    deadline: datetime | None


class StageReport(BaseModel):
    number: int
    byes: list[str]
    tables: list[TableReport]


class StandingReport(BaseModel):
    place: int
    player: str
    seed: int
    status: str
    points: float
    tiebreaks: dict[str, float]


class Report(BaseModel):
    id: str
    name: str
    game: str
    rules: dict[str, Any]
    format: Format
    table_size: int
    seconds_per_move: int
    ladder: str | None
    club: str | None
    status: Status
    paused: bool
    awaits_review: bool
    stages: list[StageReport]
    standings: list[StandingReport]


def report_of(so_far: Snapshot) -> Report:
    tournament = so_far.tournament
    return Report(
        id=tournament.slug,
        name=tournament.name,
        game=tournament.game,
        rules=tournament.rules,
        format=Format(tournament.format),
        table_size=tournament.table_size,
        seconds_per_move=tournament.seconds_per_move,
        ladder=tournament.ladder.slug if tournament.ladder else None,
        club=tournament.club.slug if tournament.club else None,
        status=Status(tournament.status),
        paused=tournament.paused_at is not None,
        awaits_review=tournament.drafts.exists(),
        stages=stages_of(so_far),
        standings=standings_of(so_far),
    )


def stages_of(so_far: Snapshot) -> list[StageReport]:
    by_stage = groupby(sheets_of(so_far, so_far.event.tables), lambda sheet: sheet.table.stage)
    return [_stage(number, list(sheets)) for number, sheets in by_stage]


def standings_of(so_far: Snapshot) -> list[StandingReport]:
    return [
        StandingReport(
            place=line.place,
            player=so_far.name(line.key),
            seed=so_far.event.seeds[line.key],
            status=so_far.entrants[line.key].status,
            points=line.points,
            tiebreaks={kind.value: value for kind, value in line.tiebreaks.items()},
        )
        for line in so_far.standings
    ]


def standings_rows(so_far: Snapshot) -> Iterator[Sequence[object]]:
    yield ("place", "player", "seed", "status", "points", *so_far.tournament.tiebreaks)
    for line in standings_of(so_far):
        figures = (round(each, 4) for each in (line.points, *line.tiebreaks.values()))
        yield (line.place, line.player, line.seed, line.status, *figures)


def results_rows(so_far: Snapshot) -> Iterator[Sequence[object]]:
    """One for each player at each table."""
    yield ("stage", "table", "player", "opponents", "place", "points", "decision", "matches")
    for sheet in sheets_of(so_far, so_far.event.tables):
        table, matches = sheet.table, " ".join(sheet.matches)
        for each in sheet.places:
            others = " ".join(name for name in sheet.names if name != each.name)
            # Not translated: programs read this column.
            how = (
                f"{table.bye} bye" if table.bye else "forfeit" if each.forfeited else sheet.decision
            )
            result = (None if table.bye else each.place, each.points and round(each.points, 4))
            yield (
                table.stage,
                table.slot or sheet.number,
                each.name,
                others,
                *result,
                how,
                matches,
            )


def _stage(number: int, sheets: Sequence[Sheet]) -> StageReport:
    return StageReport(
        number=number,
        byes=[sheet.names[0] for sheet in sheets if sheet.table.bye],
        tables=[_table(sheet) for sheet in sheets if not sheet.table.bye],
    )


def _table(sheet: Sheet) -> TableReport:
    return TableReport(
        players=sheet.names,
        matches=list(sheet.matches),
        places=list(sheet.table.places or ()) or None,
        points=[each.points for each in sheet.places if each.points is not None] or None,
        forfeited=[each.name for each in sheet.places if each.forfeited],
        decision=sheet.decision or None,
        deadline=sheet.deadline,
    )
