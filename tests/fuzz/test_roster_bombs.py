"""Small files that could take gigabytes or minutes to read."""

import sys

import pytest

from games.engine.rosters.errors import RosterTooLarge
from tests.engine.rosters.club import entered, read, refusal
from tests.engine.rosters.test_workbooks import with_sheet
from tests.fuzz.targets import SHEET, STRINGS, workbook_with

ADA = '<c t="str"><v>ada</v></c>'
ROW = f"<row>{ADA}</row>"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits the memory")


@on_linux
@pytest.mark.parametrize(
    "corner", ["XFD1048576", "XFD6000"], ids=["past calamine's own limit", "3 GB within it"]
)
def test_values_in_far_corners_are_refused(corner):
    with pytest.raises(RosterTooLarge, match="too many cells"):
        read(with_sheet(f'{ROW}<row><c r="{corner}"><v>1</v></c></row>'))


@pytest.mark.slow
@on_linux
def test_a_long_text_that_many_cells_share_is_refused():
    strings = f"<sst><si><t>{'x' * 500_000}</t></si></sst>"
    sheet = "<worksheet><sheetData><row>{}</row></sheetData></worksheet>"
    cells = '<c t="s"><v>0</v></c>' * 4000
    with pytest.raises(RosterTooLarge, match="too many cells"):
        read(workbook_with({STRINGS: strings, SHEET: sheet.format(cells)}))


def test_a_doctype_and_the_ranges_of_formats_are_not_expanded():
    doctype = '<!DOCTYPE a [<!ENTITY n "1001"><!ATTLIST c r CDATA "XFD1048576">]>'
    rows = f'{ROW}<row><c><v>&n;</v></c></row><conditionalFormatting sqref="no range"/>'
    assert entered(with_sheet(rows, doctype)) == "ada"


@pytest.mark.slow
def test_thousands_of_headings_over_thousands_of_rows():
    headers = f"ada,email,{'mail,' * 500}\n" * 19
    assert "nobody has the username “x”" in refusal(headers + "x\n" * 4900)
    header = f"{'no,' * 2400}{'user,' * 2400}\n"
    assert entered(header + f"{'1,' * 2400}\n" * 20 + f"{',' * 2400}{'ada,' * 2400}") == "ada"


@pytest.mark.slow
def test_thousands_of_columns_of_one_name():
    assert entered(with_sheet(f"<row>{ADA * 16_000}</row>{ROW}")) == "ada"
