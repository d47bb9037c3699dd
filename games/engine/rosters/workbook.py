"""Turns the sheets of an xlsx into rows."""

import json
import re
import subprocess
import sys
from functools import cache
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from games.engine.rosters import workbook_process
from games.engine.rosters.errors import BadRoster, RosterTooLarge, with_advice
from games.engine.rosters.limits import MOST_PARTS, MOST_SHEETS, MOST_TAGS, MOST_UNPACKED_BYTES
from games.engine.rosters.rows import Row, cell_of, filled, row_of
from games.rules.errors import Refusal
from games.rules.language import gettext as _
from games.rules.language import gettext_lazy
from games.rules.phrasing import in_thousands

_MOST_SECONDS = 20
_OTHER_ARCHIVES = {
    "content.xml": gettext_lazy("This is an OpenDocument file (.ods, .odt)."),
    "word/document.xml": gettext_lazy("This is a Word document."),
    "Index/Document.iwa": gettext_lazy("This is a Numbers or Pages document."),
    "xl/workbook.bin": gettext_lazy("This is a binary workbook (.xlsb)."),
}
_ERROR_CELL = re.compile(rb'(<c [^<>]*)t="e"')
# A formula whose saved result is the empty text has the type "str".
_UNCALCULATED_CELL = re.compile(
    rb'(<c\b(?![^<>]*t="str")[^<>]*>)<f>([^<]+)</f>(?:<v ?/>|<v></v>)?</c>'
)


def visible_sheets(data: bytes) -> dict[str, list[Row]]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            _check_kind(archive.namelist())
            parts = _unpack(archive)
    except Refusal:
        raise
    # A damaged file makes zipfile and zlib raise nearly any kind of error.
    except Exception as error:
        raise _damaged() from error
    sheets = _read_in_another_process(_repack(parts))
    if len(sheets) > MOST_SHEETS:
        raise RosterTooLarge(_("A workbook has at most %(most)d sheets.") % {"most": MOST_SHEETS})
    # Many cells may hold the same long text.
    convert = cache(cell_of)
    return {
        name: filled(
            row_of(number, ((column, convert(text)) for column, text in cells), width=0)
            for number, cells in rows
        )
        for name, rows in sheets.items()
    }


def _check_kind(names: list[str]) -> None:
    for name, kind in _OTHER_ARCHIVES.items():
        if name in names:
            raise BadRoster(with_advice(str(kind)))
    if "[Content_Types].xml" not in names:
        raise BadRoster(with_advice(_("This is a zip archive.")))


def _unpack(archive: ZipFile) -> dict[str, bytes]:
    """Stops as soon as the workbook is past a limit."""
    if len(archive.infolist()) > MOST_PARTS:
        raise RosterTooLarge(
            with_advice(
                _("A workbook has at most %(most)s parts.") % {"most": in_thousands(MOST_PARTS)}
            )
        )
    parts, room = {}, MOST_UNPACKED_BYTES
    for part in archive.infolist():
        # zipfile bounds what it unpacks at a time only for these, and Excel knows no others.
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile(part.filename)
        # zipfile would stop at the declared size, which may be a lie.
        part.file_size = 2 * MOST_UNPACKED_BYTES
        with archive.open(part) as source:
            parts[part.filename] = source.read(room + 1)
        room -= len(parts[part.filename])
        if room < 0:
            raise RosterTooLarge(
                _("A workbook may unpack to %(size)d MB at most.")
                % {"size": MOST_UNPACKED_BYTES >> 20}
            )
    if sum(content.count(b"<") for content in parts.values()) > MOST_TAGS:
        raise _too_many_cells()
    return parts


def _repack(parts: dict[str, bytes]) -> bytes:
    """The workbook again, with errors and uncalculated formulas as text.

    calamine reads both as empty cells, so a player's row would be dropped without a word.
    """
    output = BytesIO()
    with ZipFile(output, "w") as archive:
        for name, content in parts.items():
            # Without the styles, a number that is formatted as a date stays a number.
            if name != "xl/styles.xml":
                content = _ERROR_CELL.sub(rb'\1t="str"', content)
                archive.writestr(name, _UNCALCULATED_CELL.sub(rb"\1<v>=\2</v></c>", content))
    return output.getvalue()


def _read_in_another_process(workbook: bytes) -> workbook_process.Sheets:
    # -P keeps the modules beside the script from hiding those of the standard library.
    command = [sys.executable, "-P", workbook_process.__file__]
    try:
        reader = subprocess.run(command, input=workbook, capture_output=True, timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise _too_many_cells() from error
    if reader.returncode == workbook_process.DAMAGED:
        raise _damaged()
    if reader.returncode:
        raise _too_many_cells()
    sheets: workbook_process.Sheets = json.loads(reader.stdout)
    return sheets


def _damaged() -> BadRoster:
    return BadRoster(with_advice(_("This workbook is damaged.")))


def _too_many_cells() -> RosterTooLarge:
    return RosterTooLarge(
        _(
            "This workbook has too many cells, counting the empty ones between its values. "
            "Save the players’ sheet as CSV."
        )
    )
