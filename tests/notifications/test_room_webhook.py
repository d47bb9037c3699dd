from datetime import timedelta

import pytest

from accounts import guests
from games.matches import turns
from games.matches.errors import Forbidden, InvalidInput
from games.matches.models import Heartbeat, Match
from games.notifications import group_webhooks, sending
from games.notifications.models import Group
from games.rooms import actions, dealing, webhook
from tests.support import outbox, tables
from tests.support.times import NOON

pytestmark = pytest.mark.on_postgres

DISCORD, SLACK = "/api/webhooks/1/secret", "/services/T/B/secret"


def at(seconds):
    return NOON + timedelta(seconds=seconds)


@pytest.fixture
def room(ada, service):
    room = actions.open_room(ada, NOON)
    actions.join(room.pk, guests.create_guest("1. _Zoë_", NOON), NOON)
    webhook.set_address(room.pk, ada, service.url + DISCORD, NOON)
    return room


def deal(room, now=NOON):
    return Match.objects.get(pk=dealing.deal(room.pk, room.host, now)[0])


def posts(service, now):
    """The new ones, once the play's events have been followed and the suspense is over."""
    outbox.run_at(now)
    outbox.run_at(now + timedelta(seconds=10))
    bodies = service.json_at(DISCORD)
    service.requests.clear()
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies)
    return [body["content"] for body in bodies]


def test_the_channel_hears_of_turns_showdowns_and_the_result(room, ada, service):
    assert "A room will post" in posts(service, NOON)[0]
    match = deal(room)
    if match.turn_player != ada:
        tables.play(match, "1x3", now=NOON)
    (dealt,) = posts(service, at(30))
    assert dealt.startswith("Liar’s Poker: round 1, ada to move\nDealt in: ")
    assert dealt.endswith(f"/m/{match.pk}>")
    assert room.code not in dealt

    tables.deal(match, "KS 4C", "9H 3D")
    tables.play(match, "2xK", "call", now=at(100))
    turns.resign(match.pk, ada, at(100))
    assert posts(service, at(100))[0].splitlines()[:-1] == [
        r"Liar’s Poker: 1. \_Zoë\_ (guest) wins the match",
        r"Round 1: 1. \_Zoë\_ (guest) called ada on two kings, and it was a lie.",
        "Round 2: ada resigned.",
    ]
    assert posts(service, at(1000)) == []


def test_no_byte_depends_on_a_hidden_hand(room, ada, service):
    match, heard = deal(room), set()
    tables.play(match, "1x3", now=NOON)
    tables.time_out(match, NOON)
    for minute, hands in enumerate(([["AS"], ["AH"]], [["3C"], ["8D"]])):
        match.rounds.update(hands=hands)
        webhook.set_address(room.pk, ada, service.url + DISCORD, at(60 * minute))
        heard.add(*posts(service, at(60 * minute + 30)))
    assert len(heard) == 1


def test_fast_play_is_gathered_into_a_post_every_three_minutes(room, service):
    match, heard = deal(room), []
    for step in range(9):
        tables.play(match, match.set_up_game().every_bid()[step], now=at(25 * step))
        heard += posts(service, at(25 * step))
    assert len(heard) == 2


def test_a_service_that_asks_for_a_wait_gets_it_and_then_all_the_news(room, ada, service):
    service.answers[DISCORD] = 429, {"Retry-After": "100"}
    match = deal(room)
    assert len(posts(service, NOON)) == 1
    assert group_webhooks.state_of(Group(room.party_id)).problem == "It answered 429."
    service.answers.clear()
    turns.resign(match.pk, ada, at(20))
    assert posts(service, at(60)) == []
    assert "wins the match\nDealt in" in posts(service, at(100))[0]
    assert group_webhooks.state_of(Group(room.party_id)) == ("127.0.0.1", "")


def test_a_dead_webhook_is_removed_and_its_host_is_told(room, ada, service):
    webhook.set_address(room.pk, ada, service.url + SLACK, NOON)
    service.words[SLACK] = "channel_is_archived"
    outbox.run_at(at(30))
    assert service.json_at(SLACK)[0]["mrkdwn"] is False
    service_name, problem = group_webhooks.state_of(Group(room.party_id))
    assert not service_name
    assert "So the webhook was removed" in problem


def test_only_the_host_sets_it_and_it_goes_when_they_do(room, ada, bo, service):
    actions.join(room.pk, bo, NOON)
    with pytest.raises(Forbidden):
        webhook.set_address(room.pk, bo, "", NOON)
    with pytest.raises(InvalidInput, match="sends only to"):
        webhook.set_address(room.pk, ada, "https://example.invalid/hook", NOON)
    actions.leave(room.pk, ada, NOON)
    assert posts(service, NOON) == []


def test_a_rehearsal_sends_nothing(room, service):
    tables.stay_up_until(NOON)
    Heartbeat.objects.update(is_rehearsal=True)
    sending.send_due(lambda: NOON)
    assert service.requests == []
