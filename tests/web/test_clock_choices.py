import re

import pytest

from tests.support import tournaments

USUAL = [30, 120, 3600, 86400, 259200]


def offered(page):
    select = re.search(r'<select name="seconds_per_move".*?</select>', page.text, re.DOTALL)[0]
    return [int(seconds) for seconds in re.findall(r'value="(\d+)"', select)]


@pytest.mark.parametrize("path", ["/new", "/ladders/new", "/tournaments/new"])
def test_every_form_offers_five_clocks(boss, pages, path):
    assert offered(pages(boss).get(path)) == USUAL


def test_a_tournament_keeps_its_own_clock_among_them(boss, pages):
    cup = tournaments.create(boss, seconds_per_move=10)
    page = pages(boss).get(f"/tournaments/{cup.slug}/desk/settings")
    assert offered(page) == [10, *USUAL]
    assert '<option value="10" selected>' in page.text


@pytest.mark.parametrize("seconds", ["9", "1209601", "soon"])
def test_a_clock_beyond_the_limits_is_refused(ada, pages, seconds):
    form = {"preset": "classic", "opponents": "lobby", "seats": 2, "seconds_per_move": seconds}
    page = pages(ada).post("/new", form)
    assert list(page.context["form"].errors) == ["seconds_per_move"]
    assert offered(page) == USUAL
