import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
import time_machine
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import move_links
from accounts.guests import create_guest
from games.notifications import devices
from liars.ops.backup.schema import BOOKKEEPING
from liars.ops.logs.redaction import scrub
from tests.support.outbox import Browser
from tests.support.races import race

pytestmark = pytest.mark.django_db


@pytest.fixture
def zoe():
    return create_guest("Zoë", timezone.now())


def new_link(client):
    page = client.post("/accounts/guest/move/")
    assert '<svg class="qr"' in page.text
    assert "no-store" in page["Cache-Control"]
    return urlsplit(re.search(r'id="secret"[^>]*>(\S+)<', page.text)[1]).path


def use(link, client, follow=True):
    """As the page's own form would."""
    field = re.search(r'name="instead_of" value="(\d*)"', client.get(link).text)
    return client.post(link, {"instead_of": field[1] if field else ""}, follow=follow)


def test_a_link_moves_the_guest_once_and_looking_at_it_spends_nothing(zoe, pages, settings):
    old, new, late = pages(zoe), Client(), Client()
    settings.PUSH_HOSTS = ["https://push.invalid"]
    subscription = Browser("https://push.invalid/1").subscription
    devices.subscribe(zoe, **subscription, now=timezone.now())
    link = new_link(old)

    assert "Play here as" in late.get(link).text
    assert "You already play here" in use(link, old).text
    assert "You now play on this device" in use(link, new).text
    assert use(link, late).status_code == 404
    assert [get_user(each).pk for each in (old, new, late)] == [None, zoe.pk, None]
    assert not zoe.devices.exists()


def test_the_old_device_stays_signed_in_if_the_answer_to_the_new_one_is_lost(zoe, pages):
    old = pages(zoe)
    link = new_link(old)
    use(link, Client(), follow=False)
    assert (get_user(old), Client().get(link).status_code) == (zoe, 404)


def test_a_link_ends_with_time_a_newer_link_or_an_account(zoe, pages):
    old = pages(zoe)
    first, second = new_link(old), new_link(old)
    assert [Client().get(each).status_code for each in (first, second)] == [404, 200]
    with time_machine.travel(timezone.now() + timedelta(minutes=10, seconds=1)):
        assert use(second, Client()).status_code == 404
    third = new_link(old)
    fields = {"username": "zoe", "email": "zoe@example.org", "password1": "a quiet saloon"}
    old.post("/accounts/signup/", fields)
    assert use(third, Client()).status_code == 404
    assert old.post("/accounts/guest/move/").status_code == 302


def test_the_key_is_in_no_table_backup_or_log(zoe, pages):
    link = new_link(pages(zoe))
    key = link.rpartition("/")[2]
    with connection.cursor() as cursor:
        cursor.execute("SELECT cache_key FROM throttle_cache")
        assert key not in str(cursor.fetchall())
    assert "throttle_cache" in BOOKKEEPING
    assert key not in scrub(f"Not Found: {link}")


def test_whoever_is_signed_in_is_warned_first(zoe, ada, pages):
    link, sam = new_link(pages(zoe)), create_guest("Sam", timezone.now())
    assert "signed out for good" in pages(sam).get(link).text
    for player in (sam, ada):
        client = pages(player)
        # The form was drawn before they signed in.
        client.post(link, {"instead_of": ""})
        assert get_user(client) == player
    use(link, client, follow=False)
    assert get_user(client) == zoe


@pytest.mark.django_db(transaction=True)
def test_of_two_devices_at_once_only_one_gets_in(zoe):
    key = move_links.make(zoe)
    assert set(race(*[lambda: move_links.spend(zoe.pk, key)] * 2)) == {zoe, None}
