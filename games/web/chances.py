"""A chance as pages show it. Only what is certain reads 100%, and only what is impossible 0%."""

from fractions import Fraction

from django.contrib.humanize.templatetags.humanize import intword


def in_per_cent(chance: Fraction | float, decimals: int = 0) -> str:
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    finest = Fraction(1, 10 ** (2 + decimals))
    if chance < finest:
        return f"<{float(finest):.{decimals}%}"
    if chance > 1 - finest:
        return f">{float(1 - finest):.{decimals}%}"
    return f"{float(chance):.{decimals}%}"


def in_figures(chance: Fraction) -> str:
    """To a tenth of a per cent, or below that as one in so many."""
    if not 0 < chance * 1000 < 1:
        return in_per_cent(chance, decimals=1)
    tries = round(1 / chance)
    return f"1 in {tries:,}" if tries < 10**6 else f"1 in {intword(tries)}"
