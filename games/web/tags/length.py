"""How long play is likely to take."""

from django import template
from django.utils import dateformat, timezone
from django.utils.translation import gettext as _

from games.engine.clocks import DAY, HOUR, MINUTE, in_words
from games.lobby.length import length_at
from games.tournaments.length import Estimate
from games.web.table.clock_notes import in_full

register = template.Library()
register.simple_tag(length_at)


@register.filter
def nearest_duration(seconds: int) -> str:
    """In one unit. An estimate has no use for seconds."""
    unit = next((unit for unit in (DAY, HOUR) if seconds >= 0.98 * unit), MINUTE)
    return in_words(max(1, round(seconds / unit)) * unit)


@register.filter
def likely_end(estimate: Estimate) -> str:
    """The day, and the time too if the tournament is played in one sitting."""
    if estimate.is_one_sitting:
        return in_full(estimate.ends_at)
    return dateformat.format(timezone.localtime(estimate.ends_at), _("j F Y"))
