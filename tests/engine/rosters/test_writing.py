from decimal import Decimal

import pytest

from games.engine.rosters.writing import csv_bytes
from tests.engine.rosters.club import entered


def test_numbers_stay_numbers_and_none_is_empty():
    rows = [[-1, -0.5, Decimal("-2"), None], ["Zoë", 'a,"b"']]
    assert csv_bytes(rows) == '-1,-0.5,-2,\r\nZoë,"a,""b"""\r\n'.encode()


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", " =1", "\uff1d1"])
def test_a_formula_stays_text(text):
    assert csv_bytes([[text]]) == f"'{text}\r\n".encode()


def test_a_formula_cannot_start_a_cell_where_excel_splits_at_semicolons():
    assert csv_bytes([["a;=1+1", "b\t@c", "d; e"]]) == b"a;'=1+1,b\t'@c,d; e\r\n"


def test_results_read_back_as_a_roster():
    rows = [("place", "player", "seed", "points"), (1, "1001", 2, 1.5), (2, "ada", None, 0)]
    assert entered(csv_bytes(rows)) == "1001#2 ada"
