from fractions import Fraction

from django.contrib.humanize.templatetags.humanize import intword

_FINEST = Fraction(1, 1000)


def in_figures(chance: Fraction) -> str:
    """Only what is certain reads 100%, and only what is impossible 0%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    if chance > 1 - _FINEST:
        return ">99.9%"
    if chance >= _FINEST:
        return f"{float(chance):.1%}"
    tries = round(1 / chance)
    return f"1 in {tries:,}" if tries < 10**6 else f"1 in {intword(tries)}"
