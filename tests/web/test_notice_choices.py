import re
from datetime import time

import pytest
from django.utils import timezone

from games.notifications import preferences
from games.notifications.models import Preferences, Topic
from tests.support.html import text

pytestmark = pytest.mark.on_postgres

PAGE = "/accounts/notices/"


def as_shown(page):
    """What a browser would send of the form, untouched."""
    chosen = r'<select name="(\w+)"(?:(?!</select>).)*?<option value="(\w*)" selected'
    hidden = r'<input type="hidden" name="(initial-\w+)" value="(\w*)"'
    found = re.findall(chosen, page.text, re.DOTALL) + re.findall(hidden, page.text)
    return dict(found) | {"digest_time": "08:00"}


def topics_by(channel, player):
    chosen = preferences.preferences_of(player)
    return {topic for topic in Topic if channel in chosen.channels(topic)}


@pytest.mark.parametrize(
    ("channels", "digest", "shown"),
    [
        ({}, [], ["everything", "everything", "everything", "nothing"]),
        ({"turn": ["push"], "daily_list": ["webhook"]}, ["ladder"], ["", "everything", "", ""]),
    ],
)
def test_saving_the_page_unchanged_changes_nothing(ada, pages, channels, digest, shown):
    preferences.choose(ada, channels, digest, time(8), timezone.now())
    before, client = Preferences.objects.values().get(), pages(ada)
    form = as_shown(client.get(PAGE))
    assert [form[name] for name in ("email", "push", "webhook", "digest")] == shown
    assert client.post(PAGE, form).status_code == 302
    assert Preferences.objects.values().get() == before


@pytest.mark.parametrize(
    ("amount", "topics"),
    [
        ("needed", {"turn", "low_time", "invitation", "penalty", "tournament", "report"}),
        ("list", {"daily_list", "low_time"}),
        ("nothing", set()),
    ],
)
def test_a_choice_for_one_channel_leaves_anothers_mix_alone(ada, pages, amount, topics):
    preferences.choose(ada, {"mention": ["email"]}, [], time(8), timezone.now())
    pushed, client = topics_by("push", ada), pages(ada)
    page = client.post(PAGE, as_shown(client.get(PAGE)) | {"email": amount}, follow=True)
    assert (topics_by("email", ada), topics_by("push", ada)) == (topics, pushed)
    assert as_shown(page)["email"] == amount
    assert "Your mix: Your turn; Time running low;" in text(page)


def test_news_can_wait_for_the_digest(ada, pages):
    page = pages(ada).post(PAGE, {"digest": "news", "digest_time": "08:00"}, follow=True)
    assert preferences.preferences_of(ada).digest_topics == ["ladder", "match", "mention"]
    assert as_shown(page)["digest"] == "news"


def test_a_page_from_before_unsubscribing_does_not_undo_it(ada, pages, client):
    own = pages(ada)
    form = as_shown(own.get(PAGE))
    client.post(f"/unsubscribe/{preferences.preferences_of(ada).unsubscribe_key}")
    page = own.post(PAGE, form | {"push": "needed"}, follow=True)
    assert topics_by("email", ada) == set()
    assert (as_shown(page)["email"], as_shown(page)["push"]) == ("nothing", "needed")


def test_a_refused_webhook_saves_nothing_and_keeps_what_was_chosen(ada, pages):
    client, everything = pages(ada), topics_by("email", ada)
    typed = {"email": "nothing", "webhook_url": "https://liars.invalid/hook"}
    page = client.post(PAGE, as_shown(client.get(PAGE)) | typed)
    assert "sends only to discord.com" in text(page)
    assert topics_by("email", ada) == everything
    client.post(PAGE, as_shown(page))
    assert topics_by("email", ada) == set()
