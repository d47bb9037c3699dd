"""Who sits where next, in any format, and what an organiser's changes do to that.

Everything is worked out afresh from the stored tables, and comes out the same every time.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from games.engine.formats import heats, knockout, round_robin, swiss
from games.engine.formats.event import Bye, Event, Format, Table
from games.engine.formats.slots import round_of
from games.engine.formats.tables import meetings, seat
from games.rules.language import gettext as _


def next_tables(event: Event) -> list[Table]:
    """The tables to add now, all of one stage. Empty if the event must wait, or is over."""
    if not event.active:
        return []
    if event.terms.format is Format.SWISS:
        return swiss.next_tables(event)
    if event.terms.format is Format.ROUND_ROBIN:
        return round_robin.next_tables(event)
    return heats.next_tables(event) if event.terms.table_size > 2 else knockout.next_tables(event)


def is_over(event: Event) -> bool:
    if not event.is_all_decided:
        return False
    if event.terms.format is Format.SWISS:
        return not swiss.has_stages_left(event)
    return not next_tables(event)


def late_table(event: Event, key: int) -> Table | None:
    """Seats a late entrant to a knockout, in place of the stored bye of the same slot."""
    if event.terms.format.is_knockout and event.terms.table_size == 2:
        return knockout.late_table(event, key)
    return None


def may_return(event: Event, key: int) -> bool:
    """To a knockout, for a player who has left: unless the bracket would owe them a table."""
    own = (table for table in event.tables if key in table.players)
    if not event.tables or any(t.stage == event.last_stage or not t.is_decided for t in own):
        return True
    back = replace(
        event,
        entrants=tuple(replace(e, has_left=e.has_left and e.key != key) for e in event.entrants),
    )
    progress = heats.progress(back) if event.terms.table_size > 2 else knockout.progress(back)
    return not progress[key].is_alive


def around_swaps(event: Event, draft: Sequence[Table], swapped: Sequence[Table]) -> list[Table]:
    """The next stage, paired again after a change, with what can stay of an organiser's swaps."""
    if event.terms.format is Format.SWISS:
        return swiss.next_tables(event, keeping=swapped)

    def field(tables: Sequence[Table]) -> set[tuple[str, int]]:
        seats = ((table.slot, key) for table in tables for key in table.players)
        return {(slot and round_of(slot), key) for slot, key in seats if key not in event.gone}

    # In the other formats nobody takes a leaver's seat, so the stage can stay as it is.
    fresh = next_tables(event)
    if field(fresh) != field(draft):
        return fresh
    return [
        table
        if len(table.players) != 2
        else seat(table.stage, table.players, event.gone, table.slot)
        for table in draft
    ]


def knock_on(event: Event, before: Table, after: Table) -> list[Table]:
    """The later tables to strike out when a stored table's result is changed or taken back."""
    if not event.terms.format.is_knockout:
        return []
    if event.terms.table_size > 2:
        return heats.knock_on(event, before, after)
    return knockout.knock_on(event, before, after)


def why_not_swap(event: Event, stage: int, one: int, other: int) -> str | None:
    here, there = _table_of(event, stage, one), _table_of(event, stage, other)
    if here is None or there is None:
        return _("Both players must have a table in that stage.")
    if here == there:
        return _("Choose players at two different tables.")
    if Bye.REQUESTED in (here.bye, there.bye):
        return _("A bye that a player asked for cannot go to anyone else.")
    if any(table.is_decided and not table.bye for table in (here, there)):
        return _("A table that has its result cannot be changed.")
    if event.gone & {one, other}:
        return _("A player who has left cannot be moved.")
    if event.terms.format is Format.ROUND_ROBIN and _meets_too_often(event, stage, one, other):
        return _("Two players would then meet more often than the round robin allows.")
    return _why_not_in_knockout(event, here, there) if event.terms.format.is_knockout else None


def swapped(event: Event, stage: int, one: int, other: int) -> tuple[Table, Table]:
    """The table that held `one`, then the table that held `other`."""

    def exchanged(leaving: int, coming: int) -> Table:
        table = _table_of(event, stage, leaving)
        assert table is not None
        return replace(table, players=tuple(coming if k == leaving else k for k in table.players))

    return exchanged(one, other), exchanged(other, one)


def is_rematch(event: Event, table: Table) -> bool:
    players = set(table.players)
    return any(
        earlier.stage < table.stage and len(players.intersection(earlier.players)) > 1
        for earlier in event.tables
    )


def _table_of(event: Event, stage: int, key: int) -> Table | None:
    return next((table for table in event.tables_in(stage) if key in table.players), None)


def _meets_too_often(event: Event, stage: int, one: int, other: int) -> bool:
    met = meetings(table for table in event.tables if table.stage != stage)
    return any(
        met[first][second] >= event.terms.cycles
        for table in swapped(event, stage, one, other)
        for first, second in combinations(table.players, 2)
    )


def _why_not_in_knockout(event: Event, here: Table, there: Table) -> str | None:
    if round_of(here.slot) != round_of(there.slot):
        return _("Nobody can be moved between the winners’ bracket and the losers’.")
    players = {*here.players, *there.players}
    if any(t.stage > here.stage and players.intersection(t.players) for t in event.tables):
        return _("A player who has already gone on to a later stage cannot be moved.")
    return None
