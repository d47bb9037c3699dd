"""From a table's link to a seat at it."""

import html
import re

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.utils import timezone

from accounts.models import Player
from games.lobby import actions as lobby
from tests.support import tables
from tests.support.html import text

PASSWORD = "a quiet saloon"
NEWCOMER = {"username": "new", "email": "new@example.org", "password1": PASSWORD}


@pytest.fixture
def match(ada):
    return tables.open_table(ada, seats=3, private=True)


@pytest.fixture
def regular(db):
    return Player.objects.create_user("regular", password=PASSWORD)


def link(match):
    return f"/m/{match.pk}?key={match.invitation_key}"


def target(page, words):
    return html.unescape(re.search(rf'href="([^"]*)">\s*{words}\s*<', page.text)[1])


def seated(match):
    return set(match.seats.values_list("player__username", flat=True))


def test_signing_up_keeps_the_invitation_in_sight_and_takes_the_seat(client, match):
    address = target(client.get(link(match)), "Sign up instead")
    for page in (client.get(address), client.post(address, NEWCOMER | {"password1": "short"})):
        assert "ada invites you to play Liar’s Poker · 1 day a turn" in text(page)
    assert 'value="new@example.org"' in page.text
    assert seated(match) == {"ada"}
    table = client.post(address, NEWCOMER, follow=True)
    assert table.redirect_chain == [(f"/m/{match.pk}", 302)]
    assert seated(match) == {"ada", "new"}
    assert target(table, "learn the game in two minutes") == "/learn/poker"


def test_signing_in_takes_the_seat_and_the_forms_lead_to_each_other(client, match, regular):
    sign_up = target(client.get(link(match)), "Sign up instead")
    sign_in = target(client.get(sign_up), "I have an account")
    assert target(client.get(sign_in), "I am new here: sign up") == sign_up
    assert "do not match" in client.post(sign_in, {"login": "regular", "password": "no"}).text
    assert seated(match) == {"ada"}
    for _ in range(2):
        client.logout()
        table = client.post(sign_in, {"login": "regular", "password": PASSWORD}, follow=True)
        assert seated(match) == {"ada", "regular"}
        assert "already have a seat" not in table.text


def test_a_password_alone_seats_nobody_who_has_a_second_factor(client, match, regular):
    TOTP.activate(regular, generate_totp_secret())
    sign_in = target(client.get(link(match)), "I have an account")
    answer = client.post(sign_in, {"login": "regular", "password": PASSWORD})
    assert answer.url == "/accounts/2fa/authenticate/"
    assert seated(match) == {"ada"}


def test_a_table_that_fills_meanwhile_still_makes_the_account(client, match, bo, cy):
    address = target(client.get(link(match)), "Sign up instead")
    for guest in (bo, cy):
        lobby.join(match.pk, guest, match.invitation_key, timezone.now())
    assert "no free seat now" in client.get(address).text
    words = text(client.post(address, NEWCOMER, follow=True))
    assert "This table has already started." in words
    assert "This table has filled. You can watch" in words
    assert Player.objects.named("new")


@pytest.mark.parametrize("mode", ["invitation", "closed"])
def test_a_tables_link_makes_no_account_unless_sign_up_is_open(client, match, settings, mode):
    address = target(client.get(link(match)), "Sign up instead")
    settings.SIGN_UP, settings.GUESTS = mode, False
    page = client.get(link(match))
    assert "Sign up" not in page.text
    assert "Ask whoever runs" in client.get(target(page, "Sign in to join")).text
    assert client.post(address, NEWCOMER).status_code == 403
    assert not Player.objects.named("new")


@pytest.mark.parametrize("form", ["sign-up", "sign-in"])
def test_the_forms_hide_a_private_table_from_whoever_lacks_its_key(client, match, form):
    assert client.get(f"/m/{match.pk}/{form}?key=wrong").status_code == 404
    assert client.post(f"/m/{match.pk}/{form}", NEWCOMER).status_code == 404
