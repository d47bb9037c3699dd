import struct
from datetime import date
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.chart import BarChart

from games.engine.rosters.errors import RosterTooLarge
from games.engine.rosters.limits import MOST_PARTS, MOST_SHEETS, MOST_TAGS, MOST_UNPACKED_BYTES
from tests.engine.rosters.club import entered, read, refusal
from tests.fuzz import targets

SHEET = "xl/worksheets/sheet1.xml"


def workbook(*sheets, hidden=()):
    book, output = Workbook(), BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"S{number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.create_chartsheet().add_chart(BarChart())
    book.save(output)
    return output.getvalue()


def zipped(parts, compression=ZIP_DEFLATED):
    output = BytesIO()
    with ZipFile(output, "w", compression) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def parts_of(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_sheet(rows, prologue=""):
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = (
        f'{prologue}<worksheet xmlns="{namespace}"><dimension ref="A1:XFD1048576"/>'
        f"<sheetData>{rows}</sheetData></worksheet>"
    )
    return zipped(parts_of(workbook([])) | {SHEET: sheet})


def test_a_title_a_header_and_numbers():
    data = workbook(
        [["Bluffers"], [], [None, "Seed", "Player"], [None, 2.0, 1001], [None, 1, "Bo"]]
    )
    assert entered(data) == "1001#2 bo#1"
    assert [line.row for line in read(data)] == [4, 5]


def test_notes_charts_and_hidden_sheets_are_passed_over():
    assert entered(workbook([], [["Bring cards"]], [["bo"]], [["ada"]], hidden=[3])) == "ada"


def test_two_sheets_of_players_are_ambiguous():
    assert "“S1” and “S2” each list players" in refusal(workbook([["ada"]], [["bo"]]))


def test_a_formula_gives_its_saved_result():
    rows = (
        '<row><c t="str"><f>LOWER("ADA")</f><v>ada</v></c></row>'
        '<row><c t="str"><f>""</f><v></v></c></row>'
        "<row><c><f>1000+1</f><v>1001.0</v></c></row>"
    )
    assert entered(with_sheet(rows)) == "ada 1001"


def test_a_formula_without_a_result_is_refused_where_it_counts():
    assert "Row 2: the formula “=B1” has no saved result" in refusal(workbook([["ada"], ["=B1"]]))
    assert entered(workbook([["Player", "Points"], ["ada", "=1+1"]])) == "ada"


def test_a_far_cell_is_read_without_the_ones_between():
    rows = '<row r="1048576"><c r="XFD1048576"><v>1001</v></c></row>'
    assert [line.row for line in read(with_sheet(rows))] == [1048576]


def test_an_error_in_place_of_a_name_is_refused():
    assert "Row 2: nobody has the username “#N/A”" in refusal(workbook([["ada"], ["#N/A"]]))


def test_a_row_with_only_a_date_is_unused():
    assert entered(workbook([["Player", "Paid"], ["ada"], [None, date(2027, 1, 2)]])) == "ada"


def test_a_strict_open_xml_workbook():
    parts = targets.PARTS
    for old, new in (
        ("spreadsheetml/2006/main", "spreadsheetml/main"),
        ("officeDocument/2006/relationships", "officeDocument/relationships"),
    ):
        old, new = f"schemas.openxmlformats.org/{old}", f"purl.oclc.org/ooxml/{new}"
        parts = {name: xml.replace(old, new) for name, xml in parts.items()}
    assert "purl.oclc.org" in parts[targets.SHEET]
    assert entered(zipped(parts)) == "ada#2 zoe@new.org#1 bo"


def test_what_it_really_unpacks_to_counts():
    data = bytearray(zipped(parts_of(workbook([["ada"]])) | {"pad": b" " * MOST_UNPACKED_BYTES}))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 10)
    assert ZipFile(BytesIO(data)).getinfo("pad").file_size == 10
    with pytest.raises(RosterTooLarge, match="20 MB"):
        read(bytes(data))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: with_sheet("<row><c><v>1</v></c></row>" * 5100), "5,000 rows"),
        (lambda: with_sheet("<row/>" * MOST_TAGS), "too many cells"),
        (lambda: workbook(*[[]] * (MOST_SHEETS + 1)), "50 sheets"),
        (lambda: zipped(parts_of(workbook([])) | {f"{n}": "" for n in range(MOST_PARTS)}), "parts"),
    ],
)
def test_limits(make, cause):
    with pytest.raises(RosterTooLarge, match=cause):
        read(make())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"content.xml": ""}), ".ods"),
        (lambda: zipped({"word/document.xml": ""}), "a Word document"),
        (lambda: zipped({"roster.csv": "ada"}), "a zip archive"),
        (lambda: workbook([]), "empty"),
        (lambda: workbook([["ada"]])[:-40], "damaged"),
        (lambda: zipped(parts_of(workbook([["ada"]])), ZIP_BZIP2), "damaged"),
        (lambda: with_sheet('<row><c t="s"><v>1</c></row><row'), "damaged"),
    ],
)
def test_other_archives_are_refused(make, cause):
    assert cause in refusal(make())
