"""What the formats and tie-breaks mean, for somebody who has never met them."""

from django.utils.translation import gettext_lazy

from games.engine.formats.event import Format, TieBreak

FORMAT_SUMMARIES = {
    Format.SWISS: gettext_lazy(
        "A few matches each, against players on the same score. Nobody drops out."
    ),
    Format.ROUND_ROBIN: gettext_lazy("Everyone meets everyone. For small fields."),
    Format.KNOCKOUT: gettext_lazy("Lose, and you are out."),
    Format.DOUBLE_KNOCKOUT: gettext_lazy("Lose twice, and you are out."),
}
TIEBREAK_MEANINGS = {
    TieBreak.BUCHHOLZ_CUT1: gettext_lazy(
        "The opponents’ points added up, leaving out the lowest (Buchholz Cut-1 in chess)."
    ),
    TieBreak.BUCHHOLZ: gettext_lazy(
        "All the opponents’ points added up, so a harder run counts for more (Buchholz in chess)."
    ),
    TieBreak.SONNEBORN_BERGER: gettext_lazy(
        "Each opponent’s points, times the score against them (Sonneborn-Berger in chess)."
    ),
    TieBreak.WINS: gettext_lazy("Stages won, counting wins by forfeit and full byes."),
    TieBreak.DIRECT_ENCOUNTER: gettext_lazy("The points that the tied players won off each other."),
}
