"""A private table's page goes with one's seat. Whoever has it open is taken home, and told why."""

import pytest
from django.utils import timezone

from games import player_actions
from games.lobby import actions as lobby
from tests.support import tables
from tests.support.html import HTMX, text

pytestmark = pytest.mark.on_postgres


@pytest.fixture
def table(ada, bo, cy):
    """bo has sat down, and cy has been challenged."""
    match = tables.open_table(ada, seats=4, private=True, challenged=[cy])
    lobby.join(match.pk, bo, match.invitation_key, timezone.now())
    return match


@pytest.mark.parametrize("how", ["leave", "decline", "start", "block"])
def test_whoever_loses_a_seat_is_taken_home(table, ada, bo, cy, pages, how):
    url, client = f"/m/{table.pk}", pages(bo if how in ("leave", "block") else cy)
    client.get(url)
    if how == "start":
        pages(ada).post(f"{url}/start")
    elif how == "block":
        player_actions.block(ada, bo, timezone.now())
    else:
        assert client.post(f"{url}/leave").url == "/"
    polled = client.get(f"{url}/updates", headers=HTMX)
    for page in (
        client.get(polled["HX-Redirect"], follow=True),
        client.post(f"{url}/join", follow=True),
        client.post(f"{url}/leave", follow=True),
    ):
        assert page.redirect_chain == [("/", 302)]
        assert "You no longer have a seat at that table" in text(page)


def test_a_watcher_who_drops_the_key_finds_no_such_table(table, dee, pages):
    url, client = f"/m/{table.pk}", pages(dee)
    assert client.get(url, {"key": table.invitation_key}).status_code == 200
    assert client.get(url).status_code == 404
