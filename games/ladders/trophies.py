"""What the first three get, in a season or in a tournament."""

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _

TROPHIES = {1: "gold", 2: "silver", 3: "bronze"}


def final_place_in_words(place: int, players: int) -> str:
    with_trophy = {
        1: _("You finished %(place)s of %(players)s, and take the gold trophy."),
        2: _("You finished %(place)s of %(players)s, and take the silver trophy."),
        3: _("You finished %(place)s of %(players)s, and take the bronze trophy."),
    }
    words = with_trophy.get(place, _("You finished %(place)s of %(players)s."))
    return words % {"place": ordinal(place), "players": players}
