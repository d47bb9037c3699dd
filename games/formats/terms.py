"""What an organiser may ask of each format, and how long it then lasts."""

from games.formats import heats, round_robin, slots
from games.formats.event import Format, Terms, TieBreak
from games.rules.errors import Refusal

TITLES = {
    Format.ROUND_ROBIN: "Round robin",
    Format.SWISS: "Swiss",
    Format.KNOCKOUT: "Knockout",
    Format.DOUBLE_KNOCKOUT: "Double knockout",
}
TIEBREAK_NAMES = {
    TieBreak.BUCHHOLZ_CUT1: "Buchholz Cut-1",
    TieBreak.BUCHHOLZ: "Buchholz",
    TieBreak.SONNEBORN_BERGER: "Sonneborn-Berger",
    TieBreak.WINS: "Wins",
    TieBreak.DIRECT_ENCOUNTER: "Direct encounter",
}
DEFAULT_TIEBREAKS: dict[Format, tuple[TieBreak, ...]] = {
    Format.ROUND_ROBIN: (TieBreak.DIRECT_ENCOUNTER, TieBreak.WINS, TieBreak.SONNEBORN_BERGER),
    Format.SWISS: (
        TieBreak.BUCHHOLZ_CUT1,
        TieBreak.BUCHHOLZ,
        TieBreak.SONNEBORN_BERGER,
        TieBreak.WINS,
    ),
    Format.KNOCKOUT: (),
    Format.DOUBLE_KNOCKOUT: (),
}
MOST_PLAYERS = dict.fromkeys(Format, 1024) | {Format.ROUND_ROBIN: 64}
MOST_STAGES = 30
LARGEST_TABLE = 8
SERIES_LENGTHS = (1, 3, 5, 7)


class InvalidTerms(Refusal):
    code = "invalid_terms"


def check_terms(terms: Terms) -> None:
    is_swiss, is_round_robin = terms.format is Format.SWISS, terms.format is Format.ROUND_ROBIN
    _require(
        terms.table_size == 2 or terms.format in (Format.SWISS, Format.KNOCKOUT),
        f"{_a(terms.format)} is played at tables of two.",
    )
    _require(2 <= terms.table_size <= LARGEST_TABLE, f"A table seats 2 to {LARGEST_TABLE} players.")
    if terms.stages is not None:
        _require(is_swiss, "Only a Swiss lets you choose the number of stages.")
        _require(1 <= terms.stages <= MOST_STAGES, f"A Swiss has 1 to {MOST_STAGES} stages.")
    _require(terms.cycles == 1 or is_round_robin, "Only a round robin can have a second cycle.")
    _require(terms.cycles in (1, 2), "A round robin has one cycle or two.")
    _require(
        not terms.all_at_once or is_round_robin,
        "Only a round robin can start all its stages at once.",
    )
    _require(
        terms.best_of == 1 or (terms.format.is_knockout and terms.table_size == 2),
        "Only a knockout at tables of two can have more than one match to a pairing.",
    )
    _require(terms.best_of in SERIES_LENGTHS, "A pairing is the best of 1, 3, 5 or 7.")
    _require(
        not (terms.tiebreaks and terms.format.is_knockout),
        "A knockout has no tie-breaks: it ranks players by how far they get.",
    )
    _require(len(set(terms.tiebreaks)) == len(terms.tiebreaks), "List each tie-break only once.")


def check_field(terms: Terms, players: int) -> None:
    most = MOST_PLAYERS[terms.format]
    _require(players >= 2, "A tournament needs at least two players.")
    _require(players <= most, f"{_a(terms.format)} takes at most {most:,} players.")
    if terms.stages is not None:
        _require(
            terms.stages < players,
            f"A Swiss of {terms.stages} stages needs at least {terms.stages + 1} players, "
            f"and this one has {players}.",
        )


def planned_stages(terms: Terms, players: int) -> int:
    """If nobody enters late or leaves, and without a second final."""
    if players < 2:
        return terms.stages or 0
    match terms.format:
        case Format.ROUND_ROBIN:
            return len(round_robin.berger(players)) * terms.cycles
        case Format.SWISS:
            return terms.stages or slots.rounds_for(players)
        case Format.KNOCKOUT if terms.table_size > 2:
            return heats.stages_for(players, terms.table_size)
        case Format.KNOCKOUT:
            return slots.rounds_for(players)
        case Format.DOUBLE_KNOCKOUT:
            return 2 * slots.rounds_for(players)


def _a(format_: Format) -> str:
    return "A Swiss" if format_ is Format.SWISS else f"A {TITLES[format_].lower()}"


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise InvalidTerms(otherwise)
