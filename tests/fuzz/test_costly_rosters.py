"""Small files that once took gigabytes or minutes to read."""

import pytest

from tests.engine.rosters.club import entered, refusal
from tests.engine.rosters.test_workbooks import parts_of, with_sheet, zipped

ADA = '<c t="str"><v>ada</v></c>'
ROW = f"<row>{ADA}</row>"


@pytest.mark.parametrize(
    ("rows", "prologue"),
    [
        pytest.param(ROW, '<!DOCTYPE a [<!ATTLIST c copied CDATA "x">]>', id="default attribute"),
        pytest.param(f'{ROW}<n:a xmlns:n="{"n" * 201}"/>', "", id="long namespace"),
        pytest.param(ROW + "".join(f"<a{n}/>" for n in range(2001)), "", id="many names"),
        pytest.param(f'{ROW}<a b="{"x" * 300_000}"/>', "", id="long tag"),
        pytest.param(ROW, f"<!--{'<' * 300_000}-->", id="long comment"),
        pytest.param(f'<row r="{2**20 + 1}">{ADA}</row>', "", id="below the last row"),
        pytest.param(f'<row r="0">{ADA}</row>', "", id="above the first row"),
        pytest.param(f'<row><c r="XFD1"/>{ADA}</row>', "", id="past the last column"),
    ],
)
def test_xml_that_no_spreadsheet_writes_is_refused(rows, prologue):
    assert "damaged" in refusal(with_sheet(rows, prologue))


def test_a_sheet_may_reach_each_of_those_limits():
    rows = f'<row r="{2**20}"><c r="XFC{2**20}"/>{ADA}</row>'
    rows += f'<n:a xmlns:n="{"n" * 200}" b="{"x" * 250_000}"/>{"<b/>" * 100_000}'
    assert entered(with_sheet(rows)) == "ada"


def test_every_part_that_is_read_is_checked_and_no_other():
    parts = parts_of(with_sheet(ROW))
    for name in ("[Content_Types].xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
        assert "damaged" in refusal(zipped(parts | {name: b"<!DOCTYPE a>" + parts[name]}))
    assert entered(zipped(parts | {"xl/media/logo.svg": "<!DOCTYPE svg><svg/>"})) == "ada"


@pytest.mark.filterwarnings("error")
def test_the_ranges_of_a_sheets_formats_are_not_read():
    assert entered(with_sheet(f'{ROW}<conditionalFormatting sqref="no range"/>')) == "ada"


def test_thousands_of_headings_over_thousands_of_rows():
    headers = f"ada,email,{'mail,' * 500}\n" * 19
    assert "nobody has the username “x”" in refusal(headers + "x\n" * 4900)
    header = f"{'no,' * 2400}{'user,' * 2400}\n"
    assert entered(header + f"{'1,' * 2400}\n" * 20 + f"{',' * 2400}{'ada,' * 2400}") == "ada"


def test_thousands_of_columns_of_one_name():
    assert entered(with_sheet(f"<row>{ADA * 16_000}</row>{ROW}")) == "ada"
