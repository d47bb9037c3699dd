"""Decides who plays in the next stage of a Swiss, and has them seated."""

from collections.abc import Sequence

from games.engine.formats import swiss_groups, swiss_pairs
from games.engine.formats.event import Bye, Event, Table
from games.engine.formats.points import WIN, totals
from games.engine.formats.standings import standings
from games.engine.formats.tables import bye, even_sizes, meetings, seat
from games.engine.formats.terms import planned_stages


def has_stages_left(event: Event) -> bool:
    planned = planned_stages(event.terms, len(event.starters))
    return event.last_stage < planned and len(event.active) >= 2


def next_tables(event: Event, keeping: Sequence[Table] = ()) -> list[Table]:
    """It keeps as many of those tables as it can, and draws everyone else."""
    if not (event.is_all_decided and has_stages_left(event)):
        return []
    stage = event.last_stage + 1
    excused = {entrant.key for entrant in event.entrants if stage in entrant.requested_byes}
    playing = [key for key in event.active if key not in excused]
    kept = _keepable(keeping, playing, event.terms.table_size)
    drawn = _draw(event, [key for key in playing if not any(key in each for each in kept)])
    byes_last = sorted(kept + drawn, key=lambda players: len(players) == 1)
    return [seat(stage, players) for players in byes_last] + [
        bye(stage, key, Bye.REQUESTED) for key in event.active if key in excused
    ]


def _keepable(tables: Sequence[Table], playing: list[int], table_size: int) -> list[list[int]]:
    """Those whose players all still play, while the stage can keep its usual sizes of table."""
    kept, sizes = [], even_sizes(len(playing), table_size) if playing else []
    for table in tables:
        if set(table.players) <= set(playing) and len(table.players) in sizes:
            kept.append(list(table.players))
            sizes.remove(len(table.players))
    return kept


def _draw(event: Event, playing: list[int]) -> list[list[int]]:
    """The seating knows a player by their rank: by points, then by seed."""
    if not playing:
        return []
    points, met = totals(event), meetings(event.tables)
    ranked = sorted(playing, key=lambda key: -points[key])
    rank_of = {key: rank for rank, key in enumerate(ranked)}
    old = [{rank_of[k]: times for k, times in met[key].items() if k in rank_of} for key in ranked]
    if event.terms.table_size > 2:
        scores = [points[key] for key in ranked]
        drawn = swiss_groups.draw(scores, old, event.terms.table_size)
    else:
        halves = [2 * points[key] // WIN for key in ranked]
        drawn = swiss_pairs.draw(halves, old, _bye_queue(event, rank_of))
    return [[ranked[rank] for rank in table] for table in drawn]


def _bye_queue(event: Event, rank_of: dict[int, int]) -> dict[int, int]:
    """How many byes each has had, from the lowest placed up. Empty if no bye is needed."""
    if len(rank_of) % 2 == 0:
        return {}
    had = [table.players[0] for table in event.tables if table.bye is Bye.FULL]
    lowest_first = [row.key for row in reversed(standings(event)) if row.key in rank_of]
    return {rank_of[key]: had.count(key) for key in lowest_first}
