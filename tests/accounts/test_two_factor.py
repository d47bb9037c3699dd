import base64
import re
import time

import pytest
from allauth.mfa.models import Authenticator
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import encryption
from accounts.audit import with_subjects
from accounts.models import AuditEntry, Player
from tests.support.html import text
from tests.support.visitors import (
    NEW_PASSWORD,
    PASSWORD,
    ask_for_reset,
    confirmed,
    last_link,
    mailed,
    sign_in,
)

pytestmark = pytest.mark.django_db
ASK = "/accounts/2fa/authenticate/"
SET_UP = "/accounts/2fa/totp/activate/"
OFF = "/accounts/2fa/totp/deactivate/"
CODES = "/accounts/2fa/recovery-codes/"


def key_on(page):
    return re.search(r'id="secret"[^>]*>(\w+)<', page.text)[1]


class Holder:
    """Signs up, never verifies the address, and turns two-factor login on through the pages."""

    def __init__(self, name):
        self.client = client = Client()
        fields = {"username": name, "email": f"{name}@example.org", "password1": PASSWORD}
        client.post("/accounts/signup/", fields)
        page = client.post(client.get(SET_UP).url, {"password": PASSWORD}, follow=True)
        assert "no-store" in page["Cache-Control"]
        self.secret = key_on(page)
        assert "That code is wrong" in client.post(SET_UP, {"code": self.code(-120)}).text
        page = client.post(SET_UP, {"code": self.code()}, follow=True)
        self.recovery_codes = re.findall(r"<li>(\d{8})</li>", page.text)
        self.player = Player.objects.named(name)

    def code(self, seconds_out=0):
        """From another library than the site's, as a phone's would be."""
        app = TOTP(base64.b32decode(self.secret), 6, SHA1(), 30)
        return app.generate(time.time() + seconds_out).decode()

    def secrets(self):
        seed = Authenticator.objects.get(user=self.player, type="recovery_codes").data["seed"]
        return [self.secret, seed, encryption.decrypt(seed), *self.recovery_codes]


@pytest.fixture
def ada():
    return Holder("ada")


@pytest.fixture
def root(pages):
    return pages(Player.objects.create_superuser("root"))


def after_password(path="/accounts/login/"):
    client = Client()
    client.post(path, {"login": "ada", "password": PASSWORD})
    return client


def is_in(client):
    return client.get("/accounts/settings/").status_code == 200


def signs_in_with(code):
    client = after_password()
    client.post(ASK, {"code": code})
    return is_in(client)


def test_signing_in_takes_a_code_and_each_works_once(ada):
    assert not is_in(after_password())
    assert len(set(ada.recovery_codes)) == 10
    for code in (ada.code(), ada.recovery_codes[0]):
        assert [signs_in_with(code), signs_in_with(code)] == [True, False]
    assert signs_in_with(ada.code(30))
    assert "9 recovery codes left" in ada.client.get("/accounts/2fa/").text


@pytest.mark.parametrize("sent", [{}, {"credential": "{}"}, {"code": "\0"}, {"code": "é" * 9999}])
def test_a_malformed_code_is_asked_for_again(ada, sent):
    client = after_password()
    assert 'name="code"' in client.post(ASK, sent, follow=True).text
    assert not is_in(client)


def test_guessing_is_throttled_however_often_the_password_is_given(ada):
    assert not any(signs_in_with("0000") for _ in range(5))
    assert not signs_in_with(ada.code())


def test_a_password_reset_still_asks_for_the_code(ada):
    ada.client.post(last_link())
    ask_for_reset("ada@example.org")
    client = Client()
    assert client.post(client.get(last_link()).url, NEW_PASSWORD).url == ASK
    assert not is_in(client)
    client.post(ASK, {"code": ada.code()})
    assert is_in(client)


def test_the_admin_site_has_no_way_round(ada, pages):
    call_command("admin", "ada")
    clerk = pages(Player.objects.create_user("clerk", is_staff=True))
    for client in (Client(), clerk):
        client.post("/admin/login/", {"username": "ada", "password": PASSWORD})
        assert client.get("/admin/accounts/player/").status_code in (302, 403)
    client = after_password(Client().get("/admin/", follow=True).redirect_chain[-1][0])
    assert client.get("/admin/").status_code == 302
    assert client.post(ASK, {"code": ada.code()}).url == "/admin/"
    assert client.get("/admin/accounts/player/").status_code == 200
    assert client.get("/admin/password_change/").url == "/accounts/password/change/"


def test_a_borrowed_browser_can_neither_read_the_codes_nor_turn_it_off(ada, pages):
    borrowed, before = pages(ada.player), ada.secrets()
    for path in (CODES, f"{CODES}download/"):
        assert borrowed.get(path).url.startswith("/accounts/reauthenticate/")
    for path in (f"{CODES}generate/", OFF):
        assert borrowed.post(path).url.startswith("/accounts/reauthenticate/")
    assert ada.secrets() == before
    ada.client.post(OFF)
    assert is_in(after_password())


def test_the_address_can_still_be_changed(ada):
    ada.client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    assert ada.player.emailaddress_set.filter(email="new@example.org").exists()


def test_neither_the_admin_site_nor_the_download_holds_a_secret(ada, root):
    download, rows = ada.client.get("/accounts/data/download/"), "/admin/mfa/authenticator/"
    assert {each["type"] for each in download.json()["second_factors"]} == {
        "totp",
        "recovery_codes",
    }
    paths = [rows, *(f"{rows}{row.pk}/change/" for row in Authenticator.objects.all())]
    for page in (download, *map(root.get, paths)):
        assert page.status_code == 200
        assert [secret for secret in ada.secrets() if secret in page.text] == []
    assert root.get(rows, {"data__secret__startswith": "A"}).status_code == 400


def turn_off(client, player, reason):
    fields = {"action": "turn_off_two_factor", "_selected_action": player.pk, "reason": reason}
    return client.post("/admin/accounts/player/", fields, follow=True).text


def test_an_admin_lets_a_locked_out_player_in_on_the_record(ada, root):
    for bad in (" ", "a\x07b", "x" * 201):
        assert "Give a reason" in turn_off(root, ada.player, bad)
    assert not is_in(after_password())
    turn_off(root, ada.player, "Lost her phone")
    assert is_in(after_password())
    assert "does not use" in turn_off(root, ada.player, "Again")
    entry = AuditEntry.objects.get()
    assert (entry.by.username, str(with_subjects([entry])[0][1])) == ("root", "ada")
    assert (entry.text, entry.reason) == ("Two-factor login: on → off", "Lost her phone")


def test_an_admins_own_is_removed_from_the_shell_and_not_from_the_admin_site(ada):
    call_command("admin", "ada")
    assert "Turn your own off" in turn_off(ada.client, ada.player, "Mine")
    assert not is_in(after_password())
    call_command("reset2fa", "ADA")
    assert is_in(after_password())
    assert AuditEntry.objects.latest("pk").reason == "liars reset2fa"
    for name, why in [("ada", "does not use"), ("nobody", "No player is called")]:
        with pytest.raises(CommandError, match=why):
            call_command("reset2fa", name)


def test_deleting_the_account_removes_it(ada):
    ada.client.post("/accounts/data/", {"proof": PASSWORD})
    assert not Authenticator.objects.exists()


def test_the_set_up_page_keeps_its_key_until_that_is_used(ada):
    ada.client.post(OFF)
    keys = {key_on(ada.client.get(SET_UP)) for _ in range(2)}
    assert (len(keys), ada.secret in keys) == (1, False)
    assert keys.pop() not in str([each.get_decoded() for each in Session.objects.all()])


def test_the_database_holds_no_key_or_seed_in_the_clear(ada):
    stored = {each.type: each.data for each in Authenticator.objects.all()}
    seed = encryption.decrypt(stored["recovery_codes"]["seed"])
    assert [ada.secret in str(stored), seed in str(stored)] == [False, False]


def test_under_another_secret_key_no_code_works_and_the_page_gives_a_way_out(ada, settings, pages):
    first, settings.SECRET_KEY = settings.SECRET_KEY, "another key"
    assert encryption.locked_out() == ["ada"]
    for code in (ada.code(), ada.recovery_codes[0]):
        client = after_password()
        assert "secret key has changed. Ask" in text(client.post(ASK, {"code": code}, follow=True))
        assert not is_in(client)
    inside = pages(ada.player)
    inside.post("/accounts/reauthenticate/", {"password": PASSWORD})
    for path in ("/accounts/2fa/", CODES, f"{CODES}download/", f"{CODES}generate/"):
        assert "has changed. Turn it off" in text(inside.get(path, follow=True))
    settings.SECRET_KEY = first
    assert (encryption.locked_out(), signs_in_with(ada.code())) == ([], True)
    settings.SECRET_KEY = "another key"
    call_command("reset2fa", "ada")
    assert is_in(after_password())


def test_a_squatter_with_a_second_factor_keeps_nobody_from_their_address(ada):
    confirmed("owner", "ada@example.org")
    assert sign_in("ada@example.org") == "owner"


def test_the_confirmed_address_is_told_of_each_change(
    ada, root, django_capture_on_commit_callbacks
):
    def turn_on():
        ada.secret = key_on(ada.client.get(SET_UP))
        with django_capture_on_commit_callbacks(execute=True):
            ada.client.post(SET_UP, {"code": ada.code()})

    ada.client.post(last_link())
    mailed()
    with django_capture_on_commit_callbacks(execute=True):
        ada.client.post(f"{CODES}generate/")
    ada.client.post(OFF)
    turn_on()
    turn_off(root, ada.player, "Lost her phone")
    turn_on()
    call_command("reset2fa", "ada")
    on, off = "Two-factor login was turned on", "Two-factor login was turned off"
    changes = ["You have new recovery codes", off, on, off, on, off]
    assert mailed() == [("ada@example.org", change) for change in changes]
