"""Writes CSV that is safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO
from numbers import Number

# Where Excel splits at semicolons or tabs, a cell may also start in the middle of a value.
_FORMULA_START = re.compile(
    r'\A(?=[\t\r\n])|(?:\A|(?<=[;\t\r\n]))(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])'
)


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    output = StringIO()
    csv.writer(output).writerows(map(_inert, row) for row in rows)
    return output.getvalue().encode()


def _inert(value: object) -> object:
    if value is None or isinstance(value, Number):
        return value
    return _FORMULA_START.sub("'", str(value))
