"""A single or double knockout at tables of two, read from its stored tables."""

from dataclasses import replace
from enum import Enum, auto

from games.engine.formats.event import ALIVE, NEVER_SEATED, Event, Format, Progress, Table
from games.engine.formats.slots import (
    FIRST_FINAL,
    SECOND_FINAL,
    Feed,
    Slot,
    Takes,
    first_round,
    layout,
    round_of,
    rounds_for,
)
from games.engine.formats.tables import seat


class Vacant(Enum):
    FOR_NOW = auto()
    FOR_GOOD = auto()


Occupant = int | Vacant


class Draw:
    """Who is due in each slot. A swap may have seated them in another slot of the same round."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.rounds = rounds_for(len(event.starters))
        self.slots = layout(self.rounds, event.terms.format is Format.DOUBLE_KNOCKOUT)
        self.stored = {table.slot: table for table in event.tables}
        self._sitting = {(round_of(t.slot), key) for t in event.tables for key in t.players}
        by_seed = dict(enumerate(event.starters, 1))
        self.due: dict[str, tuple[Occupant, ...]] = {
            name: tuple(by_seed.get(seed, Vacant.FOR_GOOD) for seed in seeds)
            for name, seeds in first_round(self.rounds).items()
        }
        for slot in self.slots:
            if slot.feeds:
                self.due[slot.name] = tuple(self._from(feed, slot) for feed in slot.feeds)
        if SECOND_FINAL in self.due and not self._may_need_second_final():
            self.due[SECOND_FINAL] = (Vacant.FOR_GOOD, Vacant.FOR_GOOD)

    def players_due(self, slot: str) -> list[int]:
        return [each for each in self.due[slot] if isinstance(each, int)]

    def is_void(self, slot: str) -> bool:
        return slot not in self.stored and all(each is Vacant.FOR_GOOD for each in self.due[slot])

    def unbeaten_finalist(self) -> Occupant:
        return self.due[FIRST_FINAL][0]

    def _may_need_second_final(self) -> bool:
        loser, winner = self.due[SECOND_FINAL]
        if Vacant.FOR_GOOD in (loser, winner, *self.due[FIRST_FINAL]):
            return False
        return loser in (Vacant.FOR_NOW, self.unbeaten_finalist())

    def _from(self, feed: Feed, to: Slot) -> Occupant:
        table = self.stored.get(feed.slot)
        if table is None or not table.is_decided:
            return Vacant.FOR_GOOD if self.is_void(feed.slot) else Vacant.FOR_NOW
        winners = goes_on(self.event, table)
        if feed.takes is Takes.WINNER:
            return winners[0] if winners else Vacant.FOR_GOOD
        # After a double forfeit there are two losers and one seat. Whoever has taken it keeps it.
        losers = sorted(set(table.players) - set(winners), key=self.event.seeds.__getitem__)
        seated = [key for key in losers if (round_of(to.name), key) in self._sitting]
        staying = [key for key in losers if key not in self.event.gone]
        return next(iter(seated + staying), Vacant.FOR_GOOD)


def goes_on(event: Event, table: Table) -> tuple[int, ...]:
    present = [key for key in table.players if key not in table.forfeited]
    return tuple(sorted(present, key=lambda key: (table.place_of(key), event.seeds[key]))[:1])


def next_tables(event: Event) -> list[Table]:
    draw = Draw(event)
    missing = [s for s in draw.slots if s.name not in draw.stored and not draw.is_void(s.name)]
    if not missing:
        return []
    stage = missing[0].stage
    if any(table.stage < stage and not table.is_decided for table in event.tables):
        return []
    return [
        seat(stage, draw.players_due(slot.name), event.gone, slot.name)
        for slot in missing
        if slot.stage == stage
    ]


def late_table(event: Event, key: int) -> Table | None:
    if event.last_stage != 1 or any(key in table.players for table in event.tables):
        return None
    byes = [table for table in event.tables if table.bye and table.players[0] not in event.gone]
    lowest = max(byes, key=lambda table: event.seeds[table.players[0]], default=None)
    return None if lowest is None else seat(1, (*lowest.players, key), slot=lowest.slot)


def knock_on(event: Event, before: Table, after: Table) -> list[Table]:
    was = Draw(event)
    kept = was.stored | {before.slot: after}
    for stage in range(before.stage + 1, event.last_stage + 1):
        now = Draw(replace(event, tables=tuple(kept.values())))
        tables = event.tables_in(stage)
        changed = [table for table in tables if now.due[table.slot] != was.due[table.slot]]
        while changed:
            for table in changed:
                del kept[table.slot]
            # A swap is undone whole, or one of its players would be seated twice.
            unseated = {key for table in changed for key in table.players}
            changed = [
                table
                for table in tables
                if table.slot in kept and unseated.intersection(was.players_due(table.slot))
            ]
    return [table for table in event.tables if table.slot not in kept]


def progress(event: Event) -> dict[int, Progress]:
    draw = Draw(event)
    next_stage = {feed: slot.stage for slot in draw.slots for feed in slot.feeds}
    found = dict.fromkeys(event.seeds, NEVER_SEATED)
    for slot in draw.slots:
        table = draw.stored.get(slot.name)
        if table is None or not table.is_decided:
            for key in table.players if table else draw.players_due(slot.name):
                found[key] = Progress(False, slot.stage) if key in event.gone else ALIVE
            continue
        winners = goes_on(event, table)
        for key in table.players:
            if key in winners:
                # A later slot overwrites this, unless there is none and they are the champion.
                found[key] = ALIVE
            elif slot.name == FIRST_FINAL:
                # Only after a double forfeit does the life that they have in hand part them.
                has_a_life = not winners and key == draw.unbeaten_finalist()
                found[key] = Progress(False, slot.stage + has_a_life)
            else:
                found[key] = Progress(
                    False, next_stage.get(Feed(Takes.LOSER, slot.name), slot.stage)
                )
    return found
