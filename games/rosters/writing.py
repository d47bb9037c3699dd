"""Writes CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO
from numbers import Number

_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    output = StringIO()
    csv.writer(output).writerows(map(_inert, row) for row in rows)
    return output.getvalue().encode()


def _inert(value: object) -> object:
    if value is None or isinstance(value, Number):
        return value
    text = str(value)
    runs = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(_FORMULA_STARTS)
    return f"'{text}" if runs else text
