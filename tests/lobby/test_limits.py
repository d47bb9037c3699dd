from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models import Player
from games import player_actions
from games.limits.rates import CHALLENGES
from games.lobby import actions as lobby
from games.lobby import plans
from games.matches import chat
from games.matches.errors import Forbidden, InvalidInput, TooMany
from games.matches.models import ChatMessage, Match
from games.moderation import actions as moderation
from tests.support import tables
from tests.support.races import race

racing = pytest.mark.django_db(transaction=True)


def kinds(outcomes):
    return sorted(type(each).__name__ for each in outcomes)


def test_challenging_and_cancelling_cannot_go_on_for_ever(ada, bo, cy):
    now = timezone.now()
    for _ in range(CHALLENGES.most - 1):
        lobby.leave(tables.open_table(ada, challenged=[bo], now=now).pk, ada, now)
    last = tables.open_table(ada, challenged=[bo], now=now)
    for _ in range(CHALLENGES.most):
        with pytest.raises(TooMany, match=r"bo has not accepted .* in 1 hour 12 minutes"):
            tables.open_table(ada, seats=3, challenged=[cy, bo], now=now)
    assert tables.open_table(ada, challenged=[cy], now=now)
    assert tables.open_table(cy, challenged=[bo], now=now)

    lobby.join(last.pk, bo, "", now)
    assert tables.open_table(ada, challenged=[bo], now=now)
    assert tables.open_table(ada, challenged=[bo], now=now + timedelta(minutes=72))
    bo.is_bot = True
    assert tables.open_table(ada, challenged=[bo], now=now)


@racing
def test_racing_hosts_keep_to_the_limit_of_open_tables(ada, monkeypatch):
    monkeypatch.setattr(plans, "MOST_OPEN_TABLES", 1)
    assert kinds(race(*[partial(tables.open_table, ada)] * 3)) == ["Match", "TooMany", "TooMany"]


@racing
def test_racing_messages_and_reports_keep_to_their_limits(ada, bo, monkeypatch):
    monkeypatch.setattr(chat, "MESSAGES_A_MINUTE", 2)
    monkeypatch.setattr(moderation, "MOST_OPEN_REPORTS", 1)
    match, now = tables.start(ada, bo), timezone.now()
    said = race(*[partial(chat.say, match.pk, ada, "Hello", now)] * 3)
    assert kinds(said) == ["NoneType", "NoneType", "TooMany"]
    reports = [partial(moderation.report, m.pk, bo, "", now) for m in ChatMessage.objects.all()]
    assert {type(each) for each in race(*reports)} == {type(None), InvalidInput}


@racing
def test_nobody_becomes_a_bot_and_takes_a_persons_free_seat_in_one_instant(ada, bo):
    match, other_request = tables.open_table(ada), Player.objects.get(pk=bo.pk)
    outcomes = race(
        partial(player_actions.declare_bot, bo, "A race"),
        partial(lobby.join, match.pk, other_request, "", timezone.now()),
    )
    assert kinds(outcomes) == ["Forbidden", "NoneType"]
    assert Player.objects.get(pk=bo.pk).is_bot == (Match.objects.get().status == "open")


def test_a_request_that_began_before_a_suspension_takes_no_seat(ada, bo, boss):
    match, now = tables.open_table(ada), timezone.now()
    player_actions.suspend(Player.objects.get(pk=bo.pk), 1, boss, "Rude", now)
    with pytest.raises(Forbidden, match="suspended"):
        lobby.join(match.pk, bo, "", now)
    with pytest.raises(Forbidden, match="suspended"):
        tables.open_table(bo)
