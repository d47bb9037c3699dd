"""What an organiser may ask of each format, and how long it then lasts."""

from games.engine.formats import heats, round_robin, slots
from games.engine.formats.event import Format, Terms, TieBreak
from games.rules.errors import Refusal
from games.rules.language import Phrases, ngettext, pgettext_lazy
from games.rules.language import gettext as _
from games.rules.phrasing import in_thousands

TITLES = Phrases(
    {
        Format.ROUND_ROBIN: pgettext_lazy("tournament format", "Round robin"),
        Format.SWISS: pgettext_lazy("tournament format", "Swiss"),
        Format.KNOCKOUT: pgettext_lazy("tournament format", "Knockout"),
        Format.DOUBLE_KNOCKOUT: pgettext_lazy("tournament format", "Double knockout"),
    }
)
TIEBREAK_NAMES = Phrases(
    {
        TieBreak.BUCHHOLZ_CUT1: pgettext_lazy("tie-break", "Best opponents’ points"),
        TieBreak.BUCHHOLZ: pgettext_lazy("tie-break", "Opponents’ points"),
        TieBreak.SONNEBORN_BERGER: pgettext_lazy("tie-break", "Quality of wins"),
        TieBreak.WINS: pgettext_lazy("tie-break", "Wins"),
        TieBreak.DIRECT_ENCOUNTER: pgettext_lazy("tie-break", "Head to head"),
    }
)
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
        _("A round robin is played at tables of two.")
        if is_round_robin
        else _("A double knockout is played at tables of two."),
    )
    _require(
        2 <= terms.table_size <= LARGEST_TABLE,
        _("A table seats 2 to %(most)d players.") % {"most": LARGEST_TABLE},
    )
    if terms.stages is not None:
        _require(is_swiss, _("Only a Swiss lets you choose the number of stages."))
        _require(
            1 <= terms.stages <= MOST_STAGES,
            _("A Swiss has 1 to %(most)d stages.") % {"most": MOST_STAGES},
        )
    _require(terms.cycles == 1 or is_round_robin, _("Only a round robin can have a second cycle."))
    _require(terms.cycles in (1, 2), _("A round robin has one cycle or two."))
    _require(
        not terms.all_at_once or is_round_robin,
        _("Only a round robin can start all its stages at once."),
    )
    _require(
        terms.best_of == 1 or (terms.format.is_knockout and terms.table_size == 2),
        _("Only a knockout at tables of two can have more than one match to a pairing."),
    )
    _require(terms.best_of in SERIES_LENGTHS, _("A pairing is the best of 1, 3, 5 or 7."))
    _require(
        not (terms.tiebreaks and terms.format.is_knockout),
        _("A knockout has no tie-breaks: it ranks players by how far they get."),
    )
    _require(len(set(terms.tiebreaks)) == len(terms.tiebreaks), _("List each tie-break only once."))


def check_field(terms: Terms, players: int) -> None:
    _require(players >= 2, _("A tournament needs at least two players."))
    _require(players <= MOST_PLAYERS[terms.format], _too_many_players(terms.format))
    if terms.stages is not None:
        _require(
            terms.stages < players,
            ngettext(
                "A Swiss of %(count)d stage needs at least %(needed)d players, "
                "and this one has %(players)d.",
                "A Swiss of %(count)d stages needs at least %(needed)d players, "
                "and this one has %(players)d.",
                terms.stages,
            )
            % {"count": terms.stages, "needed": terms.stages + 1, "players": players},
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


def _too_many_players(format_: Format) -> str:
    sentences = {
        Format.ROUND_ROBIN: _("A round robin takes at most %(most)s players."),
        Format.SWISS: _("A Swiss takes at most %(most)s players."),
        Format.KNOCKOUT: _("A knockout takes at most %(most)s players."),
        Format.DOUBLE_KNOCKOUT: _("A double knockout takes at most %(most)s players."),
    }
    return sentences[format_] % {"most": in_thousands(MOST_PLAYERS[format_])}


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise InvalidTerms(otherwise)
