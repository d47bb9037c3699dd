"""The numbers by which people know tables.

A bracket's are counted straight through, so that "Loser of table 3" can mean only one.
"""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.engine.formats import slots
from games.engine.formats.event import Format
from games.tournaments.models import Pairing, Tournament


def slot_numbers(tournament: Tournament, starters: int) -> dict[str, int]:
    """Empty where tables have no slots."""
    if not (tournament.is_knockout and tournament.table_size == 2):
        return {}
    layout = slots.layout(slots.rounds_for(starters), tournament.format == Format.DOUBLE_KNOCKOUT)
    return {slot.name: number for number, slot in enumerate(layout, 1)}


def labels(tournament: Tournament, pairings: Iterable[Pairing]) -> dict[Pairing, str]:
    """Each as running text names it."""
    starters = tournament.entrants.filter(seed__isnull=False, is_late=False)
    numbers = slot_numbers(tournament, starters.count()) if tournament.is_knockout else {}
    words = _("table %(table)s of stage %(stage)s")
    return {
        each: words % {"table": numbers.get(each.slot, each.number), "stage": each.stage.number}
        for each in pairings
    }


def label(tournament: Tournament, pairing: Pairing) -> str:
    return labels(tournament, [pairing])[pairing]
