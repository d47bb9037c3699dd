"""What a table's socket sends after a move."""

import re
from collections import deque

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.live.table import TableConsumer, messages_for
from games.matches import chat, presence, record, turns
from tests.support import tables
from tests.support.html import HTMX


@pytest.fixture(autouse=True)
def _stopped_clock():
    with time_machine.travel(timezone.now(), tick=False):
        yield


def synced(html):
    return dict(re.findall(r'class="sync"[^>]*name="(\w+)" value="([^"]*)"', html))


def regions(html):
    """The markup without its tokens, cut before each element that replaces another."""
    html = " ".join(re.sub(r'(csrfmiddlewaretoken" value=)"\w+"', r"\1", html).split())
    return {part.strip() for part in re.split(r"(?=<\w+ [^<>]*hx-swap-oob)", html)}


class OpenPage:
    def __init__(self, client, player, match):
        self.client, self.url = client, f"/m/{match.pk}"
        self.synced = synced(client.get(self.url).text)
        self.socket = socket = TableConsumer()
        socket.player, socket.session_key = player, client.session.session_key
        cookies = {name: cookie.value for name, cookie in client.cookies.items()}
        socket.scope = {
            "url_route": {"kwargs": {"match_id": match.pk}},
            "query_string": b"",
            "cookies": cookies,
        }
        socket.admit()

    def hear(self):
        return messages_for({self.socket: "play"})[self.socket]

    def fetch(self):
        asked = self.synced | {"bids_stamp": "behind"}
        return self.client.get(f"{self.url}/updates", asked, headers=HTMX).text


@pytest.fixture
def committing(django_capture_on_commit_callbacks, monkeypatch):
    """Within it, a move's rows are kept for so many seconds, as after a real commit."""
    monkeypatch.setattr(record, "_kept", deque())

    def keeping(seconds):
        monkeypatch.setattr(record, "_SECONDS_KEPT", seconds)
        return django_capture_on_commit_callbacks(execute=True)

    return keeping


@pytest.mark.parametrize("seconds_kept", [0, 600])
@pytest.mark.parametrize(
    ("game", "moves"), [("poker", "1x3 1x4 1x5 call 1x3"), ("duel", "1xA 1x2 call 1xA")]
)
def test_a_move_brings_what_fetching_would(
    ada, bo, cy, pages, committing, game, moves, seconds_kept
):
    players = (ada, bo, cy) if game == "poker" else (ada, bo)
    match = tables.start(*players, game=game)
    open_pages = {player: OpenPage(pages(player), player, match) for player in players}
    for move in moves.split():
        own = open_pages[match.turn_player]
        form = own.synced | {"version": match.version, "move": move}
        with committing(seconds_kept):
            answer = own.client.post(f"{own.url}/move", form, headers=HTMX).text
        match.refresh_from_db()
        for page in open_pages.values():
            message = page.hear()
            assert ("html" in message) == (page is not own)
            assert page is own or message["follows"] == page.synced["mark"]
            update = message.get("html", answer)
            about_talk = {each for each in regions(page.fetch()) if each.startswith(TALK)}
            assert regions(update) | about_talk == regions(page.fetch())
            page.synced |= synced(update)
            assert page.synced["mark"] == message["mark"]


TALK = ('<b id="unread"', '<div id="remark"')


@pytest.mark.parametrize(("seconds_kept", "queries"), [(0, 9), (600, 4)])
def test_a_move_that_this_process_took_is_not_read_back(
    ada, bo, pages, committing, django_assert_num_queries, seconds_kept, queries
):
    match = tables.start(ada, bo)
    other = tables.in_turn_order(match)[1]
    page = OpenPage(pages(other), other, match)
    with committing(seconds_kept):
        tables.play(match, "1x3")
    with django_assert_num_queries(queries):
        assert "html" in page.hear()


@pytest.mark.parametrize(("pages_open", "away"), [(3, 0), (2, 1)])
def test_an_update_shows_as_away_only_whoever_has_no_page_open(
    ada, bo, cy, pages, pages_open, away
):
    match = tables.start(ada, bo, cy, bots=["easy"])
    if match.waits_for_bot:
        turns.move_for_seat(match.pk, match.turn, 1, "1x3", timezone.now())
    else:
        tables.play(match, "1x3")
    sockets = [OpenPage(pages(each), each, match).socket for each in (ada, bo, cy)[:pages_open]]
    for socket in sockets:
        presence.renew(str(socket.player), match.pk, socket.player, timezone.now())
    messages = messages_for(dict.fromkeys(sockets, "play")).values()
    assert {each["html"].count('title="Away"') for each in messages if "html" in each} == {away}


def test_a_move_that_was_rolled_back_is_not_shown_for_the_one_that_replaced_it(
    ada, bo, pages, committing
):
    match = tables.start(ada, bo)
    other = tables.in_turn_order(match)[1]
    page = OpenPage(pages(other), other, match)
    with committing(600), transaction.atomic():
        tables.play(match, "2xK")
        transaction.set_rollback(True)
    match.refresh_from_db()
    tables.play(match, "2x9")
    update = page.hear()["html"]
    assert ("two nines" in update, "two kings" in update) == (True, False)


def test_a_seat_is_drawn_afresh_for_a_guest_who_has_made_an_account(ada, bo, pages):
    match, client = tables.start(ada, bo), pages(bo)
    for guest_name in ("ada", ""):
        Player.objects.filter(pk=ada.pk).update(guest_name=guest_name)
        seats = client.get(f"/m/{match.pk}").text.split('<ul class="seats">')[1].split("</ul>")[0]
        assert ("(guest)" in seats) == bool(guest_name)


@pytest.mark.both_databases
def test_a_move_does_not_cover_up_talk_that_a_page_missed(ada, bo, pages):
    match = tables.start(ada, bo)
    mover, other = tables.in_turn_order(match)
    own, page = (OpenPage(pages(player), player, match) for player in (mover, other))
    chat.say(match.pk, other, "Watch this", timezone.now())
    form = own.synced | {"version": 1, "move": "1x3"}
    assert "Watch this" in own.client.post(f"{own.url}/move", form, headers=HTMX).text
    assert page.hear()["follows"] != page.synced["mark"]


@pytest.mark.parametrize("moves", ["1x3", "1x3 1x4 call"])
def test_an_update_does_not_depend_on_other_hands(ada, bo, cy, pages, moves):
    match = tables.start(ada, bo, cy)
    tables.play(match, *moves.split())
    in_order = tables.in_turn_order(match)
    for index, player in enumerate(in_order):
        page, heard = OpenPage(pages(player), player, match), []
        for others in ("2S 3S", "KH AH"):
            tables.deal(match, *("9C 9D" if seat == index else others for seat in range(3)))
            heard.append(page.hear())
        assert heard[0] == heard[1]
        if "html" in heard[0]:
            tables.deal(match, "5C 6D", "5C 6D", "5C 6D")
            assert page.hear() != heard[0]


def test_only_a_player_who_is_signed_in_is_sent_a_hand(ada, bo, cy, pages):
    match = tables.start(ada, bo)
    tables.play(match, "1x3")
    page, watching = (OpenPage(pages(each), each, match) for each in (match.turn_player, cy))
    assert "html" in page.hear()
    assert set(watching.hear()) == {"match", "kind", "mark"}
    Session.objects.all().delete()
    assert set(page.hear()) == {"match", "kind", "mark"}
