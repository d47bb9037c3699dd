"""A table's mark, by which an open page finds out that it is behind."""

import re

import pytest
from django.test import Client
from django.utils import timezone

from games.lobby import actions as lobby
from games.matches import agreements, chat, orders
from games.matches.models import Offer
from tests.support import tables

pytestmark = pytest.mark.both_databases


def mark_on(client, match):
    return re.search(r'id="mark"[^>]*value="(\w+)"', client.get(f"/m/{match.pk}").text)[1]


def holds(match_id, mark):
    return {204: True, 205: False}[Client().get(f"/m/{match_id}/mark", {"shown": mark}).status_code]


def test_an_unchanged_table_costs_one_query(ada, bo, pages, django_assert_num_queries):
    match = tables.start(ada, bo, private=True)
    mark = mark_on(pages(ada), match)
    with django_assert_num_queries(1):
        assert holds(match.pk, mark)


@pytest.mark.parametrize(
    "change",
    [
        lambda match, ada: tables.play(match, "1x3"),
        lambda match, ada: chat.say(match.pk, ada, "Hello", timezone.now()),
        lambda match, ada: agreements.propose(
            match.pk, ada, Offer.Kind.PAUSE, None, timezone.now()
        ),
    ],
)
def test_the_mark_changes_with_the_table(ada, bo, pages, change):
    match = tables.start(ada, bo)
    mark = mark_on(pages(bo), match)
    change(match, ada)
    assert not holds(match.pk, mark)
    assert holds(match.pk, mark_on(pages(bo), match))


def test_the_mark_changes_with_who_waits_and_with_a_rematch(ada, bo, cy, pages):
    match = tables.open_table(ada, seats=3)
    mark = mark_on(pages(ada), match)
    lobby.join(match.pk, bo, "", timezone.now())
    assert not holds(match.pk, mark)
    match = tables.start(ada, cy, rules={"out_at": 3})
    tables.finish(match)
    mark = mark_on(pages(ada), match)
    lobby.rematch(match.pk, cy, timezone.now())
    assert not holds(match.pk, mark)


def test_a_mark_gives_away_no_standing_order_and_no_private_table(ada, bo, pages):
    match, other = (tables.start(ada, bo, private=True) for _ in range(2))
    mark = mark_on(pages(ada), match)
    orders.set_order(match.pk, tables.in_turn_order(match)[1], 1, "anything", "")
    assert holds(match.pk, mark)
    assert not holds(other.pk, mark)
    assert not holds("nonesuch", mark)
