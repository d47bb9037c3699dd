import json
import re
import threading
from base64 import urlsafe_b64decode
from datetime import time

import pytest
from django.urls import reverse
from py_vapid import Vapid

from games.matches import chat
from games.matches.errors import InvalidInput
from games.notifications import actions, attempts, devices, hosts, preferences, sending
from games.notifications.dispatch import dispatch_some
from games.notifications.letters import Entry, Letter
from games.notifications.models import Device, Message
from games.notifications.senders import webhook
from games.notifications.senders.errors import Gone
from liars import settings as defaults
from tests.support.outbox import Browser, run_at
from tests.support.site import wait_for
from tests.support.times import NOON, at

DISCORD = "/api/webhooks/1/secret"


def subscribe(player, service, path="/push"):
    browser = Browser(service.url + path)
    devices.subscribe(player, **browser.subscription, now=NOON)
    return browser


def test_a_push_is_signed_encrypted_and_carries_the_badge(ada, adas_turn, service):
    browser, match = subscribe(ada, service), adas_turn()
    adas_turn(seconds_per_move=900)
    run_at(at(minutes=2))
    (request,) = service.requests
    assert browser.read(request) == {
        "title": "Your turn: Liar’s Poker with bo",
        "body": "It is your turn in round 1. You have until Friday 2 July, 12:00 UTC.",
        "url": f"http://127.0.0.1:8000/m/{match.pk}?from=notice",
        "tag": match.pk,
        "waiting": 2,
    }
    assert Vapid.verify(request.headers["Authorization"])
    assert request.headers["Authorization"].endswith(f"k={devices.public_key()}")


@pytest.mark.parametrize(
    ("site", "sender", "contact"),
    [
        ("https://liars.example", "Club <club@example.org>", "club@example.org"),
        ("https://liars.example", "liars@localhost", "liars@liars.example"),
        ("http://localhost:8000", "liars@localhost", "liars@example.com"),
        ("https://192.168.1.5", "liars@nas.local", "liars@example.com"),
    ],
)
def test_a_push_names_a_contact_at_a_public_domain(ada, service, settings, site, sender, contact):
    settings.SITE_URL, settings.DEFAULT_FROM_EMAIL = site, sender
    subscribe(ada, service)
    actions.send_test(ada, NOON)
    run_at(NOON)
    claims = service.requests[0].headers["Authorization"].split(".")[1]
    assert json.loads(urlsafe_b64decode(f"{claims}=="))["sub"] == f"mailto:{contact}"


def test_each_topic_goes_by_the_channels_chosen_for_it(ada, adas_turn, service, mailbox):
    subscribe(ada, service)
    preferences.set_webhook(ada, f"{service.url}/hook")
    chosen = {"turn": ["push"], "low_time": ["email", "webhook"]}
    preferences.choose(ada, chosen, [], time(8), NOON)
    adas_turn()
    run_at(at(minutes=2))
    assert ([each.path for each in service.requests], mailbox.mails) == (["/push"], [])
    run_at(at(hours=20))
    assert ([each.path for each in service.requests], len(mailbox.mails)) == (["/push", "/hook"], 1)


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_removed(ada, adas_turn, service, status):
    subscribe(ada, service, "/dead")
    subscribe(ada, service, "/alive")
    service.answers["/dead"] = (status, {})
    adas_turn()
    run_at(at(minutes=2))
    run_at(at(hours=20))
    assert (len(service.at("/dead")), len(service.at("/alive"))) == (1, 2)
    assert Device.objects.get().endpoint.endswith("/alive")


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (404, '{"message": "Unknown Webhook", "code": 10015}'),
        (401, '{"message": "Invalid Webhook Token", "code": 50027}'),
        (403, "action_prohibited"),
        (410, "channel_is_archived"),
    ],
)
def test_a_dead_webhook_is_removed_and_the_player_sees_why(ada, service, pages, status, words):
    preferences.set_webhook(ada, service.url + DISCORD)
    service.answers[DISCORD], service.words[DISCORD] = (status, {}), words
    for hours in (0, 1):
        actions.send_test(ada, at(hours=hours))
        run_at(at(hours=hours))
    assert (len(service.requests), preferences.preferences_of(ada).webhook_url) == (1, "")
    page = pages(ada).get(reverse("notice_settings")).text
    assert re.search(f"It answered {status}.* So the webhook was removed", page)


@pytest.mark.parametrize(("status", "tries"), [(400, 1), (403, 2), (500, 2)])
def test_a_webhook_outlives_other_failures(ada, service, status, tries):
    preferences.set_webhook(ada, service.url + DISCORD)
    service.answers[DISCORD] = (status, {})
    actions.send_test(ada, NOON)
    run_at(NOON)
    run_at(at(minutes=1))
    assert len(service.requests) == tries
    assert preferences.preferences_of(ada).webhook_url


def test_a_dead_webhook_does_not_take_its_successor_with_it(ada, service):
    preferences.set_webhook(ada, f"{service.url}/old")
    service.answers["/old"] = (404, {})
    actions.send_test(ada, NOON)
    dispatch_some(NOON, site_is_up=True)
    message = Message.objects.get(channel="webhook")
    send = attempts.begin(message, NOON)
    preferences.set_webhook(ada, f"{service.url}/new")
    with pytest.raises(Gone) as raised:
        send()
    attempts.finish(message, raised.value, NOON)
    assert preferences.preferences_of(ada).webhook_url.endswith("/new")


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_redirects_are_not_followed(ada, service, status):
    subscribe(ada, service)
    preferences.set_webhook(ada, f"{service.url}/hook")
    service.answers = dict.fromkeys(["/push", "/hook"], (status, {"Location": "/elsewhere"}))
    actions.send_test(ada, NOON)
    run_at(NOON)
    assert sorted(each.path for each in service.requests) == ["/hook", "/push"]
    assert "redirect" in preferences.latest_problem(ada, "push")
    assert "redirect" in preferences.latest_problem(ada, "webhook")


def test_a_failing_webhook_backs_off_and_the_mail_is_not_sent_again(ada, service, mailbox, caplog):
    preferences.set_webhook(ada, service.url + DISCORD)
    service.answers[DISCORD] = (429, {"Retry-After": "600"})
    actions.send_test(ada, NOON)
    run_at(NOON)
    run_at(at(seconds=599))
    assert (len(service.requests), preferences.latest_problem(ada, "webhook")) == (
        1,
        "It answered 429.",
    )
    service.answers.clear()
    run_at(at(seconds=600))
    assert (len(service.requests), len(mailbox.mails)) == (2, 1)
    assert preferences.latest_problem(ada, "webhook") == ""
    assert "secret" not in caplog.text


def test_a_webhook_that_hangs_blocks_nobody_else(ada, bo, service, mailbox, monkeypatch):
    monkeypatch.setitem(sending.AT_ONCE, "webhook", 2)
    service.hanging.add("/ada")
    for minute, player in enumerate([ada, ada, bo]):
        preferences.set_webhook(player, f"{service.url}/{player}")
        actions.send_test(player, at(minutes=minute))
        dispatch_some(at(minutes=minute), site_is_up=True)

    def release_once_the_rest_has_arrived():
        wait_for(lambda: service.at("/bo") and len(mailbox.mails) == 3, "the other messages")
        service.release.set()

    threading.Thread(target=release_once_the_rest_has_arrived).start()
    run_at(at(minutes=2))
    # Had the rest waited for it, it would have timed out first.
    assert list(Message.objects.values_list("fate", flat=True)) == ["sent"] * 6


def test_a_players_words_stay_words(ada, bo, adas_turn, service):
    match = adas_turn(seconds_per_move=900)
    for minute, path in [(1, DISCORD), (5, "/services/T/B/x")]:
        preferences.set_webhook(ada, service.url + path)
        chat.say(match.pk, bo, "@ada @everyone <!channel> [a](b) *c*", at(minutes=minute))
        run_at(at(minutes=minute + 2))
    (discord,), (slack,) = service.json_at(DISCORD), service.json_at("/services/T/B/x")
    assert r"\@everyone \<!channel\> \[a\](b) \*c\*" in discord["content"]
    assert discord["allowed_mentions"] == {"parse": []}
    assert ("&lt;!channel&gt;" in slack["text"], slack["mrkdwn"]) == (True, False)


def test_discord_gets_links_whole_and_none_in_disguise(ada, bo, adas_turn, service):
    match = adas_turn(seconds_per_move=900)
    preferences.set_webhook(ada, service.url + DISCORD)
    link = "https://example.org/~a_b_(c)?d=*#e"
    chat.say(match.pk, bo, f"@ada {link}, _x_ [a](http://example.org/_) {link}", at(minutes=1))
    run_at(at(minutes=3))
    (discord,) = service.json_at(DISCORD)
    assert rf"<{link}>, \_x\_ \[a\](<http://example.org/_>) <{link}>" in discord["content"]


def test_a_long_entry_is_not_cut_in_the_middle_of_a_link():
    entry = Entry("mention", "Mention", "", "/m/1", None, ["x" * 680, "https://example.org/whole"])
    assert "example" not in webhook._for_discord(Letter([entry]))["content"]


def test_many_matches_fit_the_services_limits(ada, adas_turn, service):
    browser = subscribe(ada, service)
    preferences.set_webhook(ada, service.url + DISCORD)
    for _ in range(30):
        adas_turn()
    run_at(at(minutes=2))
    (discord,), (push,) = service.json_at(DISCORD), service.at("/push")
    shown = discord["content"].count("/m/")
    assert len(discord["content"]) <= 2000
    assert f"And {30 - shown} more" in discord["content"]
    assert (browser.read(push)["title"], len(push.body) <= 4096) == (
        "Your turn in 30 matches",
        True,
    )


def test_the_list_of_hosts_is_checked_again_at_sending(ada, service, settings):
    subscribe(ada, service)
    preferences.set_webhook(ada, f"{service.url}/hook")
    settings.PUSH_HOSTS = settings.WEBHOOK_HOSTS = ["liars.invalid"]
    actions.send_test(ada, NOON)
    run_at(NOON)
    assert service.requests == []


@pytest.mark.parametrize(
    "url",
    [
        "https://discord.com/api/webhooks/1/a-b_c?thread_id=2",
        "https://PTB.discord.com/api/webhooks/1/a",
        "https://hooks.slack.com/services/T/B/x",
        "https://fcm.googleapis.com/fcm/send/a:b-c",
        "https://jmt17.google.com/fcm/send/a:b-c",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2Bb%3d",
    ],
)
def test_the_known_services_are_allowed_by_default(url):
    known = [*defaults.WEBHOOK_HOSTS, *defaults.PUSH_HOSTS]
    hosts.check(url, known)
    with pytest.raises(InvalidInput, match="sends only to"):
        hosts.check(url.replace("https", "http"), known)


@pytest.mark.parametrize(
    "url",
    [
        "https://notdiscord.com/a",
        "https://discord.com.liars.invalid/a",
        "https://discord.com@liars.invalid/a",
        "https://liars.invalid\\@discord.com/a",
        "https://liars.invalid#.discord.com/a",
        "https://liars.invalid/.discord.com/a",
        "https://discord.com:8443/a",
        "https://discord.com/a\nHost: liars.invalid",
        "https://discord.com/" + "a" * 2000,
        "discord.com/a",
    ],
)
def test_other_addresses_are_refused(url):
    with pytest.raises(InvalidInput):
        hosts.check(url, defaults.WEBHOOK_HOSTS)


@pytest.mark.parametrize(
    "broken", [{"p256dh": "AAAA"}, {"auth": ""}, {"auth": "é"}, {"p256dh": ""}]
)
def test_unusable_keys_are_refused(ada, service, broken):
    with pytest.raises(InvalidInput, match="keys"):
        devices.subscribe(ada, **Browser(f"{service.url}/a").subscription | broken, now=NOON)


def test_a_browser_is_its_last_players_and_the_oldest_device_gives_way(ada, bo, service):
    for number in range(devices.MOST_DEVICES + 1):
        subscribe(ada, service, f"/{number}")
    subscribe(bo, service, "/1")
    paths = [device.endpoint.removeprefix(service.url) for device in ada.devices.all()]
    assert (paths, bo.devices.count()) == ([f"/{number}" for number in range(2, 11)], 1)
