"""The standings are drawn once for everybody, and are still current and each viewer's own."""

import re

import pytest

from accounts.actions import anonymise
from accounts.names import former_name
from tests.support import tournaments
from tests.support.html import HTMX, text

pytestmark = pytest.mark.on_postgres

HERE = "/tournaments/winter-open"


@pytest.fixture
def cup(ada, bo, cy, dee, boss):
    return tournaments.start(boss, [ada, bo, cy, dee])


def rows_drawn(answer):
    return [each.name for each in answer.templates].count("tournaments/standings_row.html")


def marked_as_you(answer):
    return re.findall(r'<tr class="you">.*?/players/(\w+)', answer.text, re.DOTALL)


def test_a_later_viewer_has_only_their_own_row_drawn_and_marked(cup, ada, bo, pages, client):
    assert marked_as_you(client.get(HERE)) == []
    for player in (ada, bo):
        update = pages(player).get(HERE, headers=HTMX)
        assert marked_as_you(update) == [player.name]
        assert rows_drawn(update) <= 1
    again = client.get(HERE)
    assert (marked_as_you(again), rows_drawn(again)) == ([], 0)


def test_a_result_and_a_deleted_account_show_at_once(cup, ada, cy, client):
    assert "1 cy 0" in text(client.get(HERE))
    tournaments.beat(cup, cy, ada)
    assert "1 cy 1" in text(client.get(HERE))
    anonymise(cy)
    assert f"1 {former_name(cy.pk)} 1" in text(client.get(HERE))
