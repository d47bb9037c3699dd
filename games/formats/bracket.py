"""A knockout laid out for drawing, with the slots that nobody has reached yet."""

from dataclasses import dataclass

from games.formats import heats, knockout
from games.formats.event import Event, Format, Table
from games.formats.knockout import Draw
from games.formats.slots import FIRST_FINAL, SECOND_FINAL, Slot, round_of

_LAST_ROUNDS = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}


@dataclass(frozen=True)
class Box:
    slot: str
    table: Table | None
    # Two of each, or at a larger table one for each player. None is not yet known, or nobody.
    players: tuple[int | None, ...]
    sources: tuple[str, ...]
    winner: int | None


@dataclass(frozen=True)
class Column:
    title: str
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Section:
    title: str
    columns: tuple[Column, ...]


def bracket(event: Event) -> list[Section]:
    if event.terms.table_size > 2:
        return [Section("Bracket", _stages(event))]
    draw, is_double = Draw(event), event.terms.format is Format.DOUBLE_KNOCKOUT
    rounds: dict[str, list[Box]] = {}
    for slot in draw.slots:
        if slot.name != SECOND_FINAL or not draw.is_void(slot.name):
            rounds.setdefault(round_of(slot.name), []).append(_box(draw, slot))
    titles = {"W": "Bracket"}
    if is_double:
        titles = {"W": "Winners’ bracket", "L": "Losers’ bracket", "F": "Finals"}
    sections: dict[str, list[Column]] = {}
    for name, boxes in rounds.items():
        title = _double_title(name, draw.rounds) if is_double else _single_title(len(boxes))
        sections.setdefault(titles[name[0]], []).append(Column(title, tuple(boxes)))
    return [Section(title, tuple(columns)) for title, columns in sections.items()]


def goes_on(event: Event, table: Table) -> tuple[int, ...]:
    """Who advances from a decided table. From a final, who has won it."""
    if event.terms.table_size > 2:
        return heats.goes_on(event, table)
    return knockout.goes_on(event, table)


def _box(draw: Draw, slot: Slot) -> Box:
    table = draw.stored.get(slot.name)
    players = tuple(each if isinstance(each, int) else None for each in draw.due[slot.name])
    # A bye stays on the line that its player came by, unless a swap brought them.
    if table and list(table.players) != draw.players_due(slot.name):
        players = (*table.players, None)[:2]
    sources = tuple(f"{feed.takes} of {feed.slot}" for feed in slot.feeds) or ("", "")
    winners = goes_on(draw.event, table) if table and table.is_decided else ()
    return Box(slot.name, table, players, sources, next(iter(winners), None))


def _single_title(boxes: int) -> str:
    return _LAST_ROUNDS.get(boxes, f"Round of {2 * boxes}")


def _double_title(name: str, rounds: int) -> str:
    if name in (FIRST_FINAL, SECOND_FINAL):
        return "Final" if name == FIRST_FINAL else "Second final"
    side, last = ("Winners’", rounds) if name[0] == "W" else ("Losers’", 2 * rounds - 2)
    return f"{side} final" if int(name[1:]) == last else f"{side} round {name[1:]}"


def _stages(event: Event) -> tuple[Column, ...]:
    final = heats.final(event)
    return tuple(
        Column(
            "Final" if final and stage == final.stage else f"Stage {stage}",
            tuple(
                Box(table.slot, table, table.players, ("",) * len(table.players), None)
                for table in event.tables_in(stage)
            ),
        )
        for stage in range(1, event.last_stage + 1)
    )
