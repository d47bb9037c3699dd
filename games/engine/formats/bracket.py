"""A knockout laid out for drawing, with the slots that nobody has reached yet."""

from dataclasses import dataclass

from games.engine.formats import heats, knockout
from games.engine.formats.event import Event, Format, Table
from games.engine.formats.knockout import Draw
from games.engine.formats.slots import FIRST_FINAL, SECOND_FINAL, Feed, Slot, Takes, round_of
from games.rules.language import Phrases, gettext_lazy
from games.rules.language import gettext as _

# By their number of tables.
_LAST_ROUNDS = Phrases(
    {1: gettext_lazy("Final"), 2: gettext_lazy("Semi-finals"), 4: gettext_lazy("Quarter-finals")}
)
# Of a double knockout, by the first letter of a slot.
_SECTIONS = Phrases(
    {
        "W": gettext_lazy("Winners’ bracket"),
        "L": gettext_lazy("Losers’ bracket"),
        "F": gettext_lazy("Finals"),
    }
)


@dataclass(frozen=True)
class Box:
    slot: str
    table: Table | None
    # Two of each, or at a larger table one for each player. None is not yet known, or nobody.
    players: tuple[int | None, ...]
    sources: tuple[str, ...]
    winner: int | None


@dataclass(frozen=True)
class StageColumn:
    title: str
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Section:
    title: str
    columns: tuple[StageColumn, ...]


def bracket(event: Event) -> list[Section]:
    if event.terms.table_size > 2:
        return [Section(_("Bracket"), _stages(event))]
    draw, is_double = Draw(event), event.terms.format is Format.DOUBLE_KNOCKOUT
    rounds: dict[str, list[Box]] = {}
    for slot in draw.slots:
        if slot.name != SECOND_FINAL or not draw.is_void(slot.name):
            rounds.setdefault(round_of(slot.name), []).append(_box(draw, slot))
    sections: dict[str, list[StageColumn]] = {}
    for name, boxes in rounds.items():
        title = _double_title(name, draw.rounds) if is_double else _single_title(len(boxes))
        sections.setdefault(name[0], []).append(StageColumn(title, tuple(boxes)))
    return [
        Section(_SECTIONS[side] if is_double else _("Bracket"), tuple(columns))
        for side, columns in sections.items()
    ]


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
    sources = tuple(map(_source, slot.feeds)) or ("", "")
    winners = goes_on(draw.event, table) if table and table.is_decided else ()
    return Box(slot.name, table, players, sources, next(iter(winners), None))


def _source(feed: Feed) -> str:
    # Translators: A slot is a place in the bracket, such as "W2.1".
    phrase = _("Winner of %(slot)s") if feed.takes is Takes.WINNER else _("Loser of %(slot)s")
    return phrase % {"slot": feed.slot}


def _single_title(boxes: int) -> str:
    return _LAST_ROUNDS.get(boxes) or _("Round of %(players)d") % {"players": 2 * boxes}


def _double_title(name: str, rounds: int) -> str:
    if name in (FIRST_FINAL, SECOND_FINAL):
        return _("Final") if name == FIRST_FINAL else _("Second final")
    number = int(name[1:])
    if name[0] == "W":
        title = _("Winners’ final") if number == rounds else _("Winners’ round %(number)d")
    else:
        title = _("Losers’ final") if number == 2 * rounds - 2 else _("Losers’ round %(number)d")
    return title % {"number": number}


def _stages(event: Event) -> tuple[StageColumn, ...]:
    final = heats.final(event)
    return tuple(
        StageColumn(
            _("Final")
            if final and stage == final.stage
            else _("Stage %(number)d") % {"number": stage},
            tuple(
                Box(table.slot, table, table.players, ("",) * len(table.players), None)
                for table in event.tables_in(stage)
            ),
        )
        for stage in range(1, event.last_stage + 1)
    )
