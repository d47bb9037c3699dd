"""What must hold in every format, whatever the players and the organisers do along the way."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from games.engine.formats.bracket import bracket, goes_on
from games.engine.formats.event import Format, TieBreak
from games.engine.formats.pairing import (
    is_over,
    late_table,
    may_return,
    next_tables,
    swapped,
    why_not_swap,
)
from games.engine.formats.standings import explain, standings
from tests.engine.formats.events import (
    at,
    changed,
    corrected,
    decided,
    new_event,
    stored,
    with_late_entrant,
    without,
)

# Every small field, and those on either side of a full bracket.
FIELDS = [*range(2, 18), 23, 31, 32, 33, 64]


class Run:
    def __init__(self, event, seed):
        self.event, self.dice = event, Random(seed)
        self.format = event.terms.format
        self.mishaps_left = self.dice.choice([0, 4, 12, 30])
        self.came_back = set()

    def to_the_end(self):
        for _ in range(500):
            while tables := next_tables(self.event):
                assert not is_over(self.event)
                self.event = stored(self.event, tables)
                check_stage(self.event, tables)
            self.meddle()
            if is_over(self.event):
                return self.event
            open_tables = [table for table in self.event.tables if not table.is_decided]
            if self.mishaps_left and open_tables:
                open_tables = self.dice.sample(open_tables, self.dice.randint(1, len(open_tables)))
            self.event = stored(self.event, map(self.result, open_tables), set(open_tables))
        raise AssertionError("The event did not end.")

    def result(self, table):
        absent = [k for k in table.players if k in self.event.gone or self.dice.random() < 0.07]
        return decided(table, lambda key: self.dice.randrange(5), absent)

    def meddle(self):
        mishaps = [self.withdraw, self.enter_late, self.ask_for_bye, self.come_back]
        mishaps += [self.correct, self.swap] * 2
        while self.mishaps_left and self.event.active and self.dice.random() < 0.6:
            self.mishaps_left -= 1
            self.dice.choice(mishaps)()

    def withdraw(self):
        key = self.dice.choice(self.event.active)
        self.event = changed(without(self.event, key), key, is_disqualified=key % 3 == 0)

    def come_back(self):
        gone = sorted(self.event.gone - self.event.disqualified)
        able = [key for key in gone if not self.format.is_knockout or may_return(self.event, key)]
        if able:
            key = self.dice.choice(able)
            self.came_back.add(key)
            self.event = changed(self.event, key, has_left=False)

    def enter_late(self):
        event = with_late_entrant(self.event)
        if not self.format.is_knockout:
            self.event = event
        elif table := late_table(event, len(event.entrants)):
            self.event = stored(event, [table], instead_of=[at(event, table.slot)])

    def ask_for_bye(self):
        stages = frozenset({self.event.last_stage + 1})
        self.event = changed(self.event, self.dice.choice(self.event.active), requested_byes=stages)

    def correct(self):
        if tables := [table for table in self.event.tables if table.is_decided and not table.bye]:
            before = self.dice.choice(tables)
            taken_back = replace(before, places=None, forfeited=frozenset())
            after = self.dice.choice([self.result(before), taken_back])
            self.event = corrected(self.event, before, after)

    def swap(self):
        open_stages = [table.stage for table in self.event.tables if not table.is_decided]
        stage = self.dice.choice(open_stages or [self.event.last_stage])
        tables = {key: table for table in self.event.tables_in(stage) for key in table.players}
        one, other = self.dice.choices(list(tables) or [1], k=2)
        if why_not_swap(self.event, stage, one, other) is None:
            after = swapped(self.event, stage, one, other)
            self.event = stored(self.event, after, instead_of=[tables[one], tables[other]])


def check_stage(event, new):
    (stage,) = {table.stage for table in new}
    seats = Counter(key for table in event.tables_in(stage) for key in table.players)
    assert set(seats.values()) == {1}
    for table in new:
        assert len(table.players) <= event.terms.table_size
        assert (len(table.players) == 1) == (table.bye is not None)
        assert event.gone & set(table.players) == table.forfeited
    if not event.terms.format.is_knockout:
        assert set(event.active) <= set(seats)
    if event.terms.table_size > 2:
        sizes = [len(table.players) for table in new if not table.bye] or [0]
        assert max(sizes) - min(sizes) <= 1


def check_knockout(event, came_back):
    """Everyone plays on until they have no lives left, and nobody plays after that."""
    lives = dict.fromkeys(event.seeds, 2 if event.terms.format is Format.DOUBLE_KNOCKOUT else 1)
    for table in event.tables:
        assert all(lives[key] for key in table.players)
        for key in set(table.players) - set(goes_on(event, table)):
            # The losers' bracket has one seat for the two who both forfeited, and none for
            # a player who was away when it was paired.
            has_no_seat = (len(table.forfeited) == 2 or key in came_back) and not any(
                key in later.players for later in event.tables if later.stage > table.stage
            )
            lives[key] = 0 if has_no_seat else lives[key] - 1
    rows = {row.key: row for row in standings(event)}
    survivors = {key for key in event.active if lives[key]}
    assert survivors == {key for key in event.active if not rows[key].is_out}
    assert all(rows[key].place == 1 for key in survivors)
    assert survivors <= set(event.tables[-1].players)
    drawn = [box.table for part in bracket(event) for each in part.columns for box in each.boxes]
    assert Counter(filter(None, drawn)) == Counter(event.tables)


def check_to_the_end(run):
    event = run.to_the_end()
    rows = standings(event)
    assert sorted(row.key for row in rows) == sorted(event.seeds)
    assert rows[0].place == 1
    if not event.active:
        return
    if event.terms.format.is_knockout:
        check_knockout(event, run.came_back)
        return
    for working in explain(event, rows[0].key):
        assert working.total == rows[0].tiebreaks[working.tiebreak]
        assert sum(p.value for p in working.parts if not p.is_cut) == pytest.approx(working.total)
    if event.terms.format is Format.ROUND_ROBIN:
        games = Counter(tuple(sorted(table.players)) for table in event.tables if not table.bye)
        assert games == dict.fromkeys(combinations(sorted(event.seeds), 2), event.terms.cycles)
    elif len(event.active) > 1:
        assert event.last_stage == event.terms.stages


@pytest.mark.parametrize("players", FIELDS)
def test_a_swiss(players):
    for table_size in (2, 3 + players % 6):
        terms = {"stages": min(players - 1, 5), "tiebreaks": tuple(TieBreak)}
        event = new_event(Format.SWISS, players, table_size=table_size, **terms)
        check_to_the_end(Run(event, players))


@pytest.mark.parametrize("players", [*range(2, 18), 33])
def test_a_round_robin(players):
    for seed in range(4 if players < 12 else 1):
        terms = {"cycles": 1 + seed % 2, "all_at_once": seed > 1, "tiebreaks": tuple(TieBreak)}
        event = new_event(Format.ROUND_ROBIN, players, **terms)
        check_to_the_end(Run(event, players + seed))


@pytest.mark.parametrize("players", FIELDS)
def test_a_knockout(players):
    for table_size in range(2, 9):
        event = new_event(Format.KNOCKOUT, players, table_size=table_size)
        check_to_the_end(Run(event, 10 * players + table_size))


@pytest.mark.parametrize("players", FIELDS)
def test_a_double_knockout(players):
    for seed in range(10 if players < 12 else 1):
        event = new_event(Format.DOUBLE_KNOCKOUT, players)
        check_to_the_end(Run(event, 10 * players + seed))
