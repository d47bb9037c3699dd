"""The seats round the felt, the talk beside them, and what the page leaves out."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.matches import chat
from games.matches.models import ChatMessage
from tests.support import tables
from tests.support.html import HTMX, field, text


def seats_of(page):
    """By spot: the name, and the latest bid if there is one."""
    found = re.findall(r'<li class="seat at at-([\w-]+)(.*?)</li>', page.text, re.DOTALL)
    return {spot: re.findall(r"(?:<a [^>]*>|<q>)([^<]+)", seat) for spot, seat in found}


def unread(page):
    return re.search(r'id="unread"[^>]*>\s*(\d*)', page.text)[1]


def test_play_goes_clockwise_from_the_viewer_and_each_seat_shows_its_latest_bid(
    ada, bo, cy, dee, pages
):
    match = tables.start(ada, bo, cy, dee)
    players = tables.in_turn_order(match)
    first, second, third, fourth = map(str, players)
    tables.play(match, "1x3", "1x4", "1x5", "1x6", "2xK")
    page = pages(players[2]).get(f"/m/{match.pk}")
    assert seats_of(page) == {
        "bottom": [third, "five high"],
        "left-high": [fourth, "six high"],
        "top": [first, "two kings"],
        "right-high": [second, "four high"],
    }
    assert f"{first} bid Two kings" in text(page)
    assert "8 cards in play" in text(page)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["Wild twos"]),
        ({"rules": {"wild_twos": False}}, []),
        ({"game": "duel"}, ["both hands together"]),
    ],
)
def test_the_felt_explains_only_the_rules_that_apply(ada, bo, client, options, expected):
    page = text(client.get(f"/m/{tables.start(ada, bo, **options).pk}"))
    assert [words for words in ("Wild twos", "both hands together") if words in page] == expected


def test_the_newest_remark_is_at_its_speakers_seat(ada, bo, cy, pages):
    match = tables.start(ada, bo, cy)
    me, on_my_left, on_my_right = tables.in_turn_order(match)
    chat.say(match.pk, on_my_left, "Old news", timezone.now())
    chat.say(match.pk, on_my_right, "<b>Ha</b>", timezone.now())
    page = pages(me).get(f"/m/{match.pk}").text
    remark = re.search(r'id="remark".*?at-([\w-]+).*?<span>(.*?)</span>', page, re.DOTALL)
    assert remark.groups() == ("top-right", "&lt;b&gt;Ha&lt;/b&gt;")


def test_reading_clears_only_the_lines_that_were_shown(ada, bo, pages):
    match = tables.start(ada, bo)
    client, url = pages(ada), f"/m/{match.pk}"
    for words in ("One", "Two", "Three"):
        chat.say(match.pk, bo, words, timezone.now())
    one, two, three = ChatMessage.objects.order_by("pk").values_list("pk", flat=True)
    assert unread(client.get(url)) == "3"
    for last_shown, left in ((two, "1"), (one, "1"), (10**30, "1"), ("x", "1"), (three, "")):
        assert unread(client.post(f"{url}/chat/read", {"after": last_shown}, follow=True)) == left


def test_a_move_or_a_taunt_reads_nothing(ada, bo, pages):
    match = tables.start(ada, bo)
    me, other = tables.in_turn_order(match)
    chat.say(match.pk, other, "One", timezone.now())
    chat.say(match.pk, me, "Really?", timezone.now())
    tables.play(match, "1x3")
    assert unread(pages(me).get(f"/m/{match.pk}")) == "1"


def test_a_removed_remark_leaves_the_felt(ada, bo, pages):
    match = tables.start(ada, bo)
    chat.say(match.pk, bo, "Something rude", timezone.now())
    page = pages(ada).get(f"/m/{match.pk}")
    shown = {name: field(page, name) for name in ("stamp", "after")}
    ChatMessage.objects.update(removed=True)
    update = pages(ada).get(f"/m/{match.pk}/updates", shown, headers=HTMX).text
    assert 'id="remark"' in update
    assert "Something rude" not in update


def test_a_page_that_is_ahead_of_a_restored_match_loads_again(ada, bo, pages):
    url = f"/m/{tables.start(ada, bo).pk}/updates"
    answers = (pages(ada).get(url, {"last_round": number}, headers=HTMX) for number in (0, 1))
    assert ["HX-Refresh" in answer for answer in answers] == [False, True]


@pytest.mark.parametrize(("seconds", "is_offered"), [(900, False), (3600, True)])
def test_standing_orders_are_for_slow_clocks(ada, bo, pages, seconds, is_offered):
    match = tables.start(ada, bo, seconds_per_move=seconds)
    page = pages(tables.in_turn_order(match)[1]).get(f"/m/{match.pk}")
    assert ("standing order" in text(page)) == is_offered


def test_there_is_a_clock_panel_only_with_another_person_at_the_table(ada, bo, pages):
    for guests in ((), (bo,)):
        page = text(pages(ada).get(f"/m/{tables.start(ada, *guests, bots=('easy',)).pk}"))
        assert ("Offer a pause" in page) == bool(guests)
        assert "Resign" in page


def test_an_update_draws_the_terms_only_while_they_are_open_and_behind(ada, bo, pages):
    match = tables.start(ada, bo)
    client, url = pages(ada), f"/m/{match.pk}"
    old = field(client.get(url), "stamp")
    tables.play(match, "1x3")
    new = field(client.get(url), "stamp")
    sent = [{}, {"about_stamp": new}, {"about_stamp": old}]
    updates = [client.get(f"{url}/updates", {"stamp": old} | each, headers=HTMX) for each in sent]
    assert ['id="about"' in update.text for update in updates] == [False, False, True]


def test_an_update_makes_as_many_queries_at_any_table(ada, bo, cy, dee, pages):
    counts = set()
    for guests, bids in (((bo,), ["1x3"]), ((bo, cy, dee), ["1x3", "1x4", "1x5"])):
        match = tables.start(ada, *guests)
        tables.play(match, *bids)
        for guest in guests:
            chat.say(match.pk, guest, "Hello", timezone.now())
        client = pages(match.turn_player)
        with CaptureQueriesContext(connection) as queries:
            client.get(f"/m/{match.pk}/updates", {"last_round": 0}, headers=HTMX)
        counts.add(len(queries))
    assert len(counts) == 1
    assert counts.pop() <= 15
