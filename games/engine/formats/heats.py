"""A knockout at tables of three or more, read from its stored tables."""

from collections.abc import Sequence

from games.engine.formats.event import ALIVE, NEVER_SEATED, Event, Progress, Table
from games.engine.formats.tables import even_sizes, seat


def stages_for(players: int, table_size: int) -> int:
    sizes = even_sizes(players, table_size)
    return 1 if len(sizes) == 1 else 1 + stages_for(sum(map(_quota, sizes)), table_size)


def next_tables(event: Event) -> list[Table]:
    stage, unseated = _first_unfinished_stage(event)
    return [seat(stage, players) for players in _snake(unseated, event.terms.table_size)]


def final(event: Event) -> Table | None:
    """A stage's only table, unless others were struck out and will be drawn again."""
    tables = event.tables_in(event.last_stage)
    stage, unseated = _first_unfinished_stage(event)
    return tables[0] if len(tables) == 1 and stage == event.last_stage and not unseated else None


def goes_on(event: Event, table: Table) -> tuple[int, ...]:
    if table.stage == event.last_stage and table == final(event):
        return _champions(table)
    return _qualifiers(event, table)


def knock_on(event: Event, before: Table, after: Table) -> list[Table]:
    if not before.is_decided:
        return []
    went_on = set(_qualifiers(event, before))
    if after.is_decided:
        go_on = set(_qualifiers(event, after))
        unseated, needs_more_seats = went_on - go_on, len(go_on) > len(went_on)
    else:
        unseated, needs_more_seats = went_on, _sent_too_few(event, before)
    struck: list[Table] = []
    for stage in range(before.stage + 1, event.last_stage + 1):
        tables = [
            table
            for table in event.tables_in(stage)
            if needs_more_seats or unseated.intersection(table.players)
        ]
        struck += tables
        unseated = {key for table in tables for key in table.players}
        needs_more_seats |= any(_sent_too_few(event, t) for t in tables if t.is_decided)
    return struck


def progress(event: Event) -> dict[int, Progress]:
    def waiting(key: int, stage: int) -> Progress:
        return Progress(False, stage) if key in event.gone else ALIVE

    found = dict.fromkeys(event.seeds, NEVER_SEATED)
    found.update({key: waiting(key, 0) for key in event.starters})
    last = final(event)
    for table in event.tables:
        for key in table.players:
            if not table.is_decided:
                found[key] = waiting(key, table.stage)
            elif table == last:
                finish = Progress(False, table.stage, -table.place_of(key))
                found[key] = ALIVE if key in _champions(table) else finish
            elif key in _top_half(event, table):
                found[key] = waiting(key, table.stage + 1)
            else:
                found[key] = Progress(False, table.stage)
    return found


def _first_unfinished_stage(event: Event) -> tuple[int, list[int]]:
    """With those who are due in it and have no table, by seed. The last stage, if all is over."""
    stage, due = 1, set(event.starters)
    while True:
        tables = event.tables_in(stage)
        due -= {key for table in tables for key in table.players} | event.gone
        is_last = stage >= event.last_stage and len(tables) <= 1
        if due or is_last or not all(table.is_decided for table in tables):
            return stage, sorted(due, key=event.seeds.__getitem__)
        stage, due = stage + 1, {key for table in tables for key in _top_half(event, table)}


def _snake(by_seed: Sequence[int], table_size: int) -> list[list[int]]:
    tables: list[list[int]] = [[] for _ in even_sizes(len(by_seed), table_size)]
    for index, key in enumerate(by_seed):
        lap, step = divmod(index, len(tables))
        tables[-1 - step if lap % 2 else step].append(key)
    return tables


def _quota(players: int) -> int:
    return (players + 1) // 2


def _top_half(event: Event, table: Table) -> list[int]:
    present = [key for key in table.players if key not in table.forfeited]
    present.sort(key=lambda key: (table.place_of(key), event.seeds[key]))
    return present[: _quota(len(table.players))]


def _qualifiers(event: Event, table: Table) -> tuple[int, ...]:
    """Without those who left before they took their next seat. Nobody moves up in their stead."""
    return tuple(
        key
        for key in _top_half(event, table)
        if key not in event.gone
        or any(key in later.players for later in event.tables_in(table.stage + 1))
    )


def _sent_too_few(event: Event, table: Table) -> bool:
    """If so, playing it again may send on more players than the next stage has seats for."""
    return len(_qualifiers(event, table)) < _quota(len(table.players))


def _champions(table: Table) -> tuple[int, ...]:
    return tuple(k for k in table.players if table.place_of(k) == 1 and k not in table.forfeited)
