from functools import partial

import pytest
from django.utils import timezone

from accounts.models import Player
from games import player_actions
from games.clubs import membership
from games.engine.rosters.entries import RosterEntry
from games.engine.rosters.errors import BadRoster
from games.notifications import daily_limits
from games.notifications.models import Notice
from games.tournaments import entries, invitations, roster
from tests.support import clubs, tournaments
from tests.support.races import race
from tests.support.times import NOON, at


def test_inviting_an_address_and_taking_it_back_cannot_go_on_for_ever(boss, monkeypatch):
    monkeypatch.setattr(daily_limits, "MOST_MAILS_A_DAY", 2)
    cup, lines = tournaments.create(boss), [RosterEntry(7, None, "zed@example.org", None)]
    for _ in range(2):
        roster.preview(cup.pk, lines, True, boss, NOON)
        roster.take(cup.pk, lines, True, boss, "", NOON)
        invitations.take_back(cup.pk, cup.invitations.get().pk, boss, NOON)
    with pytest.raises(BadRoster, match="Row 7: that address has had 2 invitations"):
        roster.take(cup.pk, lines, True, boss, "", NOON)
    assert Notice.objects.count() == 2
    roster.take(cup.pk, lines, True, boss, "", at(days=1))
    assert Notice.objects.count() == 3


def test_a_player_with_a_days_worth_of_news_is_invited_without_a_notice(ada, bo, boss, monkeypatch):
    monkeypatch.setattr(daily_limits, "MOST_NEWS_A_DAY", 2)
    for only_invite in (True, False, True, False):
        tournaments.add(tournaments.create(boss), ada, only_invite=only_invite)
    assert membership.invite(clubs.create(boss).pk, [ada, bo], boss, NOON) == [ada, bo]
    assert ada.entries.count() == 4
    assert [Notice.objects.filter(player=each).count() for each in (ada, bo)] == [2, 1]


@pytest.mark.django_db(transaction=True)
def test_nobody_becomes_a_bot_and_enters_in_one_instant(ada, boss):
    cup, other_request = tournaments.create(boss), Player.objects.get(pk=ada.pk)
    outcomes = race(
        partial(player_actions.declare_bot, ada, "A race"),
        partial(entries.enter, cup.pk, other_request, "", timezone.now()),
    )
    assert sorted(type(each).__name__ for each in outcomes) == ["Forbidden", "NoneType"]
