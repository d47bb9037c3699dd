"""What the formats and tie-breaks mean, for somebody who has never met them."""

from django.utils.translation import gettext_lazy, pgettext_lazy

from games.engine.formats.event import Format, TieBreak

FORMAT_SUMMARIES = {
    Format.SWISS: gettext_lazy(
        "A few matches each, against players on the same score. Nobody drops out."
    ),
    Format.ROUND_ROBIN: gettext_lazy("Everyone meets everyone. For small fields."),
    Format.KNOCKOUT: gettext_lazy("Lose, and you are out."),
    Format.DOUBLE_KNOCKOUT: gettext_lazy("Lose twice, and you are out."),
}
TIEBREAK_INITIALS = {
    TieBreak.BUCHHOLZ_CUT1: pgettext_lazy("short for Buchholz Cut-1", "BH-1"),
    TieBreak.BUCHHOLZ: pgettext_lazy("short for Buchholz", "BH"),
    TieBreak.SONNEBORN_BERGER: pgettext_lazy("short for Sonneborn-Berger", "SB"),
    TieBreak.WINS: gettext_lazy("Wins"),
    TieBreak.DIRECT_ENCOUNTER: pgettext_lazy("short for direct encounter", "DE"),
}
TIEBREAK_MEANINGS = {
    TieBreak.BUCHHOLZ_CUT1: gettext_lazy("The opponents’ points, leaving out the lowest."),
    TieBreak.BUCHHOLZ: gettext_lazy("The opponents’ points: how hard the draw was."),
    TieBreak.SONNEBORN_BERGER: gettext_lazy(
        "Each opponent’s points, times the score against them."
    ),
    TieBreak.WINS: gettext_lazy("Stages won, with forfeit wins and full-point byes."),
    TieBreak.DIRECT_ENCOUNTER: gettext_lazy("The points won among the tied players alone."),
}
