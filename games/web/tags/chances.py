"""A chance as pages show it. Only what is certain reads 100%, and only what is impossible 0%."""

from fractions import Fraction

from django.contrib.humanize.templatetags.humanize import intcomma, intword
from django.utils.formats import number_format
from django.utils.translation import gettext as _


def in_per_cent(chance: Fraction | float, decimals: int = 0) -> str:
    if chance in (0, 1):
        return _per_cent(chance, 0)
    finest = Fraction(1, 10 ** (2 + decimals))
    if chance < finest:
        return f"<{_per_cent(finest, decimals)}"
    if chance > 1 - finest:
        return f">{_per_cent(1 - finest, decimals)}"
    return _per_cent(chance, decimals)


def _per_cent(chance: Fraction | float, decimals: int) -> str:
    return _("%(number)s%%") % {"number": number_format(f"{100 * float(chance):.{decimals}f}")}


def in_figures(chance: Fraction) -> str:
    """To a tenth of a per cent, or below that as one in so many."""
    if not 0 < chance * 1000 < 1:
        return in_per_cent(chance, decimals=1)
    tries = round(1 / chance)
    return _("1 in %(tries)s") % {"tries": intcomma(tries) if tries < 10**6 else intword(tries)}
