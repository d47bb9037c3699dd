"""A script that reads a workbook from its input, and prints the filled cells as JSON.

calamine makes room for every cell between a sheet's corners, and copies a shared text into each
cell that uses it. So a small file can ask for gigabytes, and calamine aborts its process if it
cannot have them. That must not be the server's process.
"""

import json
import sys
from collections.abc import Iterator
from io import BytesIO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

# A row's number, and its filled cells as (column, text). Rows and columns count from 1.
FilledRow = tuple[int, list[tuple[int, str]]]
Sheets = dict[str, list[FilledRow]]

# Exit codes.
DAMAGED, TOO_LARGE = 3, 4
_MOST_MEMORY = 256 * 1024 * 1024
# Far longer than any name or address.
_LONGEST_VALUE = 500


def _read(data: bytes) -> Sheets:
    """A hidden sheet is listed, with no rows."""
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    sheets: Sheets = {}
    for sheet in book.sheets_metadata:
        is_shown = sheet.visible == SheetVisibleEnum.Visible
        sheets[sheet.name] = list(_rows(book.get_sheet_by_name(sheet.name))) if is_shown else []
    return sheets


def _rows(sheet: CalamineSheet) -> Iterator[FilledRow]:
    top, left = sheet.start or (0, 0)
    for number, values in enumerate(sheet.to_python(), top + 1):
        cells = [(at, _text(value)) for at, value in enumerate(values, left + 1) if value != ""]
        if cells:
            yield number, cells


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value)[:_LONGEST_VALUE]


if __name__ == "__main__":
    # Other systems do not enforce this. There, calamine's own limit and the timeout remain.
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        print(json.dumps(_read(sys.stdin.buffer.read())))
    except CalamineError as error:
        # Not translated: calamine's own words, for which it has no class of error.
        sys.exit(TOO_LARGE if "limit exceeded" in str(error) else DAMAGED)
