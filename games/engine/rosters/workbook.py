"""Turns the sheets of an xlsx into rows.

This drives openpyxl's parsers itself. `load_workbook` would fill in every cell up to the farthest,
read styles and charts, and show a formula that was never calculated as an empty cell.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from io import BytesIO
from typing import IO, Any
from xml.etree.ElementTree import iterparse
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, WorkSheetParser

from games.engine.rosters.cells import BLANK, Cell, cell_of
from games.engine.rosters.errors import BadRoster, RosterTooLarge, with_advice
from games.engine.rosters.limits import MOST_PARTS, MOST_SHEETS, MOST_TAGS, MOST_UNPACKED_BYTES
from games.engine.rosters.plain_xml import check_plain
from games.engine.rosters.rows import Row, filled, row_of
from games.rules.errors import Refusal
from games.rules.language import gettext as _
from games.rules.lazy_text import gettext_lazy
from games.rules.phrasing import in_thousands

# Far longer than any name or address.
_LONGEST_VALUE = 500
# Where a spreadsheet ends.
_LAST_ROW, _LAST_COLUMN = 2**20, 2**14
_OTHER_ARCHIVES = {
    "content.xml": gettext_lazy("This is an OpenDocument file (.ods, .odt)."),
    "word/document.xml": gettext_lazy("This is a Word document."),
    "Index/Document.iwa": gettext_lazy("This is a Numbers or Pages document."),
    "xl/workbook.bin": gettext_lazy("This is a binary workbook (.xlsb)."),
}


def visible_sheets(data: bytes) -> dict[str, list[Row]]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            _check_kind(archive.namelist())
            _check_size(archive)
        return _sheets(data)
    except Refusal:
        raise
    # A damaged file makes zipfile, zlib, expat and openpyxl raise nearly any kind of error.
    except Exception as error:
        raise BadRoster(with_advice(_("This workbook is damaged."))) from error


def _check_kind(parts: list[str]) -> None:
    for part, kind in _OTHER_ARCHIVES.items():
        if part in parts:
            raise BadRoster(with_advice(str(kind)))
    if "[Content_Types].xml" not in parts:
        raise BadRoster(with_advice(_("This is a zip archive.")))


def _check_size(archive: ZipFile) -> None:
    if len(archive.infolist()) > MOST_PARTS:
        raise RosterTooLarge(
            with_advice(
                _("A workbook has at most %(most)s parts.") % {"most": in_thousands(MOST_PARTS)}
            )
        )
    room, tags = MOST_UNPACKED_BYTES, 0
    for part in archive.infolist():
        # zipfile bounds what it unpacks at a time only for these, and Excel knows no others.
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile(part.filename)
        # zipfile would stop at the declared size, which may be a lie.
        part.file_size = 2 * MOST_UNPACKED_BYTES
        with archive.open(part) as source:
            content = source.read(room + 1)
        room -= len(content)
        tags += content.count(b"<")
        if room < 0:
            raise RosterTooLarge(
                _("A workbook may unpack to %(size)d MB at most.")
                % {"size": MOST_UNPACKED_BYTES >> 20}
            )
    if tags > MOST_TAGS:
        raise RosterTooLarge(_("This workbook has too many cells. Save the players’ sheet as CSV."))


class _CheckedArchive(ZipFile):
    """Only the parts that are read are checked, since the others may hold anything."""

    def open(self, name: Any, *args: Any, **options: Any) -> IO[bytes]:
        with super().open(name, *args, **options) as source:
            xml = source.read()
        check_plain(xml)
        return BytesIO(xml)


def _sheets(data: bytes) -> dict[str, list[Row]]:
    reader = ExcelReader(BytesIO(data), read_only=True, keep_links=False)
    reader.archive = _CheckedArchive(BytesIO(data))
    with reader.archive:
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        if len(reader.parser.sheets) > MOST_SHEETS:
            raise RosterTooLarge(
                _("A workbook has at most %(most)d sheets.") % {"most": MOST_SHEETS}
            )
        # Keyed by part, so that none is parsed twice.
        names = {
            relation.target: sheet.name
            for sheet, relation in reader.parser.find_sheets()
            if sheet.state == "visible"
        }
        # Every cell may share one long text.
        convert = lru_cache(maxsize=None, typed=True)(_cell_of)
        return {name: filled(_rows(reader, part, convert)) for part, name in names.items()}


def _rows(reader: ExcelReader, part: str, convert: Callable[[object], Cell]) -> Iterator[Row]:
    with reader.archive.open(part) as source:
        parser = _SheetParser(source, reader.shared_strings, data_only=True)
        for element in _row_elements(source):
            number, cells = parser.parse_row(element)
            values = [(cell["column"], convert(cell["value"])) for cell in cells]
            row = row_of(number, values, width=0)
            if row.cells and not (0 < number <= _LAST_ROW and max(row.cells) <= _LAST_COLUMN):
                # Not translated: the organiser is told only that the workbook is damaged.
                raise ValueError("A value lies outside the sheet.")
            yield row


def _row_elements(source: IO[bytes]) -> Iterator[Any]:
    """openpyxl's own loop would also work through every range that a format applies to."""
    for _event, element in iterparse(source):
        if element.tag == ROW_TAG:
            yield element
            element.clear()


class _SheetParser(WorkSheetParser):
    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell = super().parse_cell(element)
        formula = element.findtext(FORMULA_TAG)
        # A formula whose result is the empty text has the type "str".
        if formula is not None and cell["value"] is None and cell["data_type"] != "str":
            cell["value"] = f"={formula}"
        return cell


def _cell_of(value: object) -> Cell:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return BLANK if value is None else cell_of(unescape(str(value)[:_LONGEST_VALUE]))
