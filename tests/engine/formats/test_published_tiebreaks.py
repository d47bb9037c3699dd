"""The events of "Exercises in Tie-Breaking" (FIDE Technical Commission, rev. 2403220900).

It follows C.07 of 2023. Buchholz and Sonneborn-Berger under the rules of March 2026 are the
figures that the Sharly Chess project gives for the same Swiss (tests/unit/test_tiebreaks.py at
b28ab10), but for Cut-1 of players 2, 6 and 10 and the round robin's wins, which nobody publishes.

A row is a player's stages: a win, draw or loss, the opponent, and "f" for a forfeit.
"""

from games.engine.formats.event import Bye, Format, Table, TieBreak
from games.engine.formats.standings import explain, standings
from games.engine.formats.tables import bye
from tests.engine.formats.events import new_event, order

SWISS = """
    +9    =13   =2    +15   =4
    +10   +7    =1    +16   =3
    =11   +6    +8    =4    =2
    +12   half  +13   =3    =1
    -13   -15   +11   =7    +10
    -14   -3    bye   +10   +8
    +15   -2    -16   =5    -11
    =16   +14   -3    +13   -6
    -1    -10   half  -11f  bye
    -2    +9    -15   -6    -5
    =3    -16   -5    +9f   +7
    -4    bye   +14f  out   out
    +5    =1    -4    -8    -14
    +6    -8    -12f  out   +13
    -7    +5    +10   -1    -16
    =8    +11   +7    -2    +15
"""
NINE_STAGES = """
    +9    =13   =2    +15   =4    =6    =3    =16   +8
    +10   +7    =1    +16   +3    =4    -6    =15   =5
    =11   +6    +8    =4    -2    +16   =1    +14   +10
    +12   half  +13   =3    =1    =2    =16   =6    +15
    -13   -15   +11   =7    +10   -14   +9    -8    =2
    -14   -3    bye   +10   +8    =1    +2    =4    +16
    +15   -2    -16   =5    -11   -10   +13   +9    +14
    =16   +14   -3    +13   -6    =11   =15   +5    -1
    -1    -10   half  -11f  bye   +13   -5    -7    =12
    -2    +9    -15   -6    -5    +7    +12   +11   -3
    =3    -16   -5    +9f   +7    =8    -14   -10   =13
    -4    bye   +14f  out   out   -15   -10   =13   =9
    +5    =1    -4    -8    -14   -9    -7    =12   =11
    +6    -8    -12f  out   +13   +5    +11   -3    -7
    -7    +5    +10   -1    -16   +12   =8    =2    -4
    =8    +11   +7    -2    +15   -3    =4    =1    -6
"""
ROUND_ROBIN = """
    =5    +2    +3    -4    +6
    +6    -1    +5    =3    +4
    +4    +6    -1    =2    +5
    -3    -5    =6    +1    -2
    =1    +4    -2    -6f   -3
    -2    -3    =4    +5f   -1
"""
DIRECT = (TieBreak.DIRECT_ENCOUNTER,)


def event_of(format_, crosstable, **terms):
    rows, tables = crosstable.strip().splitlines(), []
    for key, row in enumerate(rows, 1):
        for stage, cell in enumerate(row.split(), 1):
            if cell in ("bye", "half"):
                tables.append(bye(stage, key, Bye.FULL if cell == "bye" else Bye.REQUESTED))
            elif cell != "out" and key < (other := int(cell[1:].rstrip("f"))):
                places = {"+": (1, 2), "=": (1, 1), "-": (2, 1)}[cell[0]]
                forfeited = [other if cell[0] == "+" else key] if "f" in cell else []
                tables.append(Table(stage, (key, other), places, frozenset(forfeited)))
    return new_event(format_, len(rows), sorted(tables, key=lambda table: table.stage), **terms)


def column(event, tiebreak=None):
    rows = sorted(standings(event), key=lambda row: row.key)
    return [row.tiebreaks[tiebreak] if tiebreak else row.points for row in rows]


def figures(text):
    return [float(figure) for figure in text.split()]


def test_the_swiss_has_the_published_figures():
    event = event_of(Format.SWISS, SWISS)
    assert column(event) == figures("3.5 4 3.5 3.5 2.5 3 1.5 2.5 1.5 1 2.5 2 1.5 2 2 3.5")
    assert column(event, TieBreak.WINS) == figures("2 3 2 2 2 3 1 2 1 1 2 2 1 2 2 3")
    assert column(event, TieBreak.BUCHHOLZ) == figures(
        "12.5 13 15.5 14 8.5 11.5 14.5 13.5 9 13 12.5 11.5 14 11 12 12.5"
    )
    assert column(event, TieBreak.BUCHHOLZ_CUT1) == figures(
        "11 12 13 11.5 7.5 10.5 12.5 12 7.5 11.5 11 9.5 12 9 11 11"
    )
    assert column(event, TieBreak.SONNEBORN_BERGER) == figures(
        "8 9.5 10.5 9.25 4.25 6 3.25 5.25 2.25 1.5 4.75 4 4.25 4.5 3.5 7.25"
    )


def test_direct_encounter_parts_nobody_in_a_swiss_where_the_missing_games_could_change_it():
    event = event_of(Format.SWISS, SWISS, tiebreaks=DIRECT)
    assert order(event) == [[2], [1, 3, 4, 16], [6], [5, 8, 11], [12, 14, 15], [7, 9, 13], [10]]


def test_direct_encounter_parts_those_in_a_swiss_who_have_all_met():
    event = event_of(Format.SWISS, NINE_STAGES, tiebreaks=DIRECT)
    assert order(event) == [[3], [6], [1, 4], [2], [7, 8, 16], [5, 10, 14, 15], [11], [9, 12], [13]]


def test_the_round_robin_has_the_published_figures():
    event = event_of(Format.ROUND_ROBIN, ROUND_ROBIN)
    assert column(event) == [3.5, 3.5, 3.5, 1.5, 1.5, 1.5]
    assert column(event, TieBreak.DIRECT_ENCOUNTER) == [2, 0.5, 0.5, 0.5, 1, 1.5]
    assert column(event, TieBreak.SONNEBORN_BERGER) == [9.25, 6.25, 6.25, 4.25, 3.25, 2.25]
    assert column(event, TieBreak.WINS) == [3, 3, 3, 1, 1, 1]
    by_direct_encounter = event_of(Format.ROUND_ROBIN, ROUND_ROBIN, tiebreaks=DIRECT)
    assert order(by_direct_encounter) == [[1], [2, 3], [6], [5], [4]]


def test_the_working_shows_the_stage_given_up_as_the_one_cut():
    cut1 = explain(event_of(Format.SWISS, SWISS), 4)[0]
    assert [(part.opponents, part.value, part.is_cut) for part in cut1.parts] == [
        ((12,), 3, False),
        ((), 2.5, True),
        ((13,), 1.5, False),
        ((3,), 3.5, False),
        ((1,), 3.5, False),
    ]
    assert "after an opponent left counts ½" in cut1.parts[0].note
    assert "capped at half the number of stages" in cut1.parts[1].note
    assert cut1.parts[2].note == ""
