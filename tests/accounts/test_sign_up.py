import asyncio

import pytest
from django.core.mail import send_mail
from django.db import IntegrityError
from django.test import Client
from django.utils import timezone

from accounts.adapter import AccountAdapter
from accounts.models import Player
from accounts.queries import verified_address
from games.notifications import sending

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]
PASSWORD = "a quiet saloon"


def sign_up(client, name="Ada", **fields):
    fields = {"username": name, "email": "ada@example.org", "password1": PASSWORD, **fields}
    return client.post("/accounts/signup/", fields)


def signs_in(login, password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"login": login, "password": password})
    return "_auth_user_id" in client.session


def test_signing_up_needs_no_mail(client):
    assert sign_up(client).url == "/"
    assert "Play a bot now" in client.get("/").text


@pytest.mark.parametrize(
    ("guess", "zone"),
    [
        ("Asia/Tokyo", "Asia/Tokyo"),
        ("Asia/Calcutta", "Asia/Calcutta"),
        ("", "UTC"),
        ("../x", "UTC"),
    ],
)
def test_the_time_zone_is_the_browsers_guess_if_that_is_a_zone(client, guess, zone):
    sign_up(client, time_zone=guess)
    assert Player.objects.get().time_zone == zone


def test_names_are_unique_whatever_their_case(client):
    sign_up(client)
    assert "That name is taken." in sign_up(Client(), "aDA", email="other@example.org").text
    with pytest.raises(IntegrityError):
        Player.objects.create_user("ADA")


@pytest.mark.django_db(transaction=True)
def test_losing_a_race_for_a_name_is_an_ordinary_refusal(client, monkeypatch):
    def rival_gets_in_first(self, request):
        Player.objects.create_user("ADA")
        return Player()

    monkeypatch.setattr(AccountAdapter, "new_user", rival_gets_in_first)
    assert "taken just now" in sign_up(client).text


@pytest.mark.parametrize("name", ["a b", "ada@example.org", "<b>", "..", "\u0430da", "a" * 31])
def test_a_bad_name_is_refused(client, name):
    assert "username" in sign_up(client, name).context["form"].errors
    assert not Player.objects.exists()


def test_signing_in_by_name_or_address_in_any_case(client):
    sign_up(client)
    assert all(map(signs_in, ["Ada", "ada", "ada@example.org", "ADA@example.org"]))
    assert not signs_in("Ada", "another password")


def test_the_mailed_link_verifies_the_address_but_not_on_a_get(client, mailbox):
    sign_up(client)
    assert "Until you confirm your address" in client.get("/").text
    sending.send_due(timezone.now)
    client.get(mailbox.last_link())
    assert verified_address(Player.objects.get()) is None
    client.post(mailbox.last_link())
    assert verified_address(Player.objects.get()) == "ada@example.org"
    assert "Until you confirm your address" not in client.get("/").text


def test_resetting_a_password_by_a_link_that_ignores_the_host_header(client, mailbox, settings):
    sign_up(client)
    sending.send_due(timezone.now)
    client.post(mailbox.last_link())
    settings.ALLOWED_HOSTS = ["*"]
    forgetful = Client(headers={"Host": "elsewhere.invalid"})
    forgetful.post("/accounts/password/reset/", {"email": "ada@example.org"})
    sending.send_due(timezone.now)
    assert mailbox.last_link().startswith(f"{settings.SITE_URL}/")
    form_url = forgetful.get(mailbox.last_link()).url
    forgetful.post(form_url, {"password1": "a new password", "password2": "a new password"})
    assert signs_in("Ada", "a new password")
    assert not signs_in("Ada")


def test_a_mistyped_address_can_be_changed(client, mailbox):
    sign_up(client)
    # Now, because mails to different addresses go side by side, and arrive in any order.
    sending.send_due(timezone.now)
    assert "ada@example.org" in client.get("/accounts/email/").text
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/accounts/email/", {"email": "right@example.org", "action_add": ""})
    sending.send_due(timezone.now)
    client.post(mailbox.last_link())
    assert verified_address(Player.objects.get()) == "right@example.org"


def test_an_overlong_address_or_password_is_refused(client):
    address = f"{'a' * 60}@{'.'.join(['b' * 60] * 4)}.org"
    assert "at most 254" in sign_up(client, email=address).text
    assert "at most 256" in sign_up(client, password1="ab" * 129).text
    sign_up(client)
    assert (
        "at most 254" in client.post("/accounts/email/", {"email": address, "action_add": ""}).text
    )


def test_mails_to_one_address_arrive_in_the_order_written(db, mailbox):
    delays = iter([0.3])
    mailbox.before_accepting = lambda: asyncio.sleep(next(delays, 0))
    for subject, address in [("old", "a@x.invalid"), ("new", "a@x.invalid")]:
        send_mail(subject, "A link.", None, [address])
    sending.send_due(timezone.now)
    assert [mail["Subject"] for mail in mailbox.mails] == ["old", "new"]


def test_a_refused_name_keeps_the_rest_of_the_form(client):
    page = sign_up(client, "Sam Jones")
    assert "no spaces" in page.text
    assert all(
        f'value="{value}"' in page.text for value in ("Sam Jones", "ada@example.org", PASSWORD)
    )
    assert "no-store" in page["Cache-Control"]
