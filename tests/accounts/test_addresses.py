"""Only a confirmed address proves anything, and it is told of every change to its account."""

from datetime import timedelta

import pytest
import time_machine
from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.models import Permission
from django.core import mail
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts.audit import with_subjects
from accounts.models import AuditEntry, Player
from accounts.queries import addresses_of, verified_address
from tests.support.html import text
from tests.support.visitors import (
    NEW_PASSWORD,
    PASSWORD,
    ask_for_reset,
    change_address,
    confirmed,
    last_link,
    link_in,
    mailed,
    resets,
    sign_in,
    sign_up,
)

pytestmark = pytest.mark.django_db
ADDRESS = "ada@example.org"
named = Player.objects.named


@pytest.fixture(autouse=True)
def site_with_mail(settings):
    """Pages then speak of mail. Django's test outbox takes it all."""
    settings.SMTP = {"host": "127.0.0.1"}


def test_a_reset_link_goes_to_a_confirmed_address_only_and_the_answer_is_the_same():
    change_address(confirmed("ada", ADDRESS), "pending@example.org")
    sign_up("bo", "mistyped@example.org")
    mailed()
    addresses = ["pending@example.org", "mistyped@example.org", "nobody@example.org", ADDRESS]
    assert len({text(ask_for_reset(each)) for each in addresses}) == 1
    assert mailed() == [(ADDRESS, "Choose a new password")]


def test_the_owner_of_a_mistyped_address_cannot_confirm_it():
    stranger = confirmed("stranger", "other@example.org")
    sign_up("ada", "mistyped@example.org")
    link, phone = last_link(), Client()
    assert "link is for ada" in text(stranger.get(link))
    assert stranger.post(link).status_code == 403
    asked = phone.post(link, follow=True)
    assert "sign in as ada" in text(asked)
    assert verified_address(named("ada")) is None
    back = phone.post(asked.redirect_chain[-1][0], {"login": "ada", "password": PASSWORD})
    phone.post(back.url)
    assert verified_address(named("ada")) == "mistyped@example.org"


def test_links_from_before_a_change_of_address_or_from_the_first_release_are_void():
    client = sign_up("ada", "mistyped@example.org")
    mistyped, ada = last_link(), named("ada")
    token = EmailAwarePasswordResetTokenGenerator().make_token(ada)
    assert not resets(f"/accounts/password/reset/key/{user_pk_to_url_str(ada)}-{token}/")
    change_address(client, ADDRESS)
    assert "no longer works" in client.post(mistyped).text
    client.post(last_link())
    ask_for_reset(ADDRESS)
    reset = last_link()
    change_address(client, "new@example.org")
    client.post(last_link())
    assert not resets(reset)


@pytest.mark.parametrize("has_an_account", [False, True])
def test_an_unconfirmed_address_reserves_nothing(has_an_account):
    owner = has_an_account and confirmed("ada", "old@example.org")
    squatter = sign_up("squatter", ADDRESS)
    squatters_link = last_link()
    squatter.post("/accounts/email/", {"email": ADDRESS, "action_send": ""})
    if owner:
        change_address(owner, ADDRESS)
    else:
        owner = sign_up("ada", ADDRESS)
    owner.post(last_link())
    assert verified_address(named("ada")) == ADDRESS
    assert sign_in(ADDRESS) == "ada"
    assert addresses_of(named("squatter")) == []
    assert "no longer works" in squatter.post(squatters_link).text
    assert "You have no address" in squatter.get("/accounts/email/").text
    change_address(squatter, ADDRESS)
    assert sign_in(ADDRESS) == "ada"
    fields = {"username": "late", "email": ADDRESS, "password1": PASSWORD}
    assert "has confirmed that address" in Client().post("/accounts/signup/", fields).text


def test_a_later_claim_does_not_stop_signing_in_by_an_unconfirmed_address(client):
    sign_up("ada", ADDRESS)
    client.post("/accounts/signup/", {"username": "bo", "email": ADDRESS, **NEW_PASSWORD})
    assert [sign_in(ADDRESS), sign_in(ADDRESS, NEW_PASSWORD["password1"])] == ["ada", "bo"]


def test_links_to_one_address_are_few_and_the_page_says_when_none_went():
    def again():
        fields = {"email": ADDRESS, "action_send": ""}
        return text(client.post("/accounts/email/", fields, follow=True))

    client = sign_up("ada", ADDRESS)
    assert "No link went" in again()
    with time_machine.travel(timezone.now() + timedelta(minutes=3)):
        assert "open the link that we sent" in again()
        for number in range(12):
            sign_up(f"pest{number}", ADDRESS)
    assert len(mailed()) == 10


def test_a_borrowed_browser_can_neither_change_the_address_nor_remove_it(pages):
    confirmed("ada", ADDRESS)
    borrowed = pages(named("ada"))
    asked = borrowed.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    borrowed.post(asked.url, {"password": "a guess"})
    assert addresses_of(named("ada")) == [ADDRESS]
    borrowed.post(asked.url, {"password": PASSWORD})
    assert addresses_of(named("ada")) == [ADDRESS, "new@example.org"]
    for address in ("new@example.org", ADDRESS):
        borrowed.post("/accounts/email/", {"email": address, "action_remove": ""})
    assert addresses_of(named("ada")) == [ADDRESS]


def test_the_confirmed_address_is_told_of_a_new_address_or_password(monkeypatch):
    client = sign_up("ada", "mistyped@example.org")
    change_address(client, ADDRESS)
    client.post(last_link())
    change_address(client, "new@example.org")
    client.post(last_link())
    assert "It is now new@example.org." in mail.outbox[-1].body
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD})
    ask_for_reset("new@example.org")
    assert resets(last_link())
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
    call_command("changepassword", "ada")
    assert {each.extra_headers["X-Liars-Player"] for each in mail.outbox} == {str(named("ada").pk)}
    assert mailed() == [
        ("mistyped@example.org", "Confirm your address"),
        (ADDRESS, "Confirm your address"),
        ("new@example.org", "Confirm your address"),
        (ADDRESS, "Your address was changed"),
        ("new@example.org", "Your password was changed"),
        ("new@example.org", "Choose a new password"),
        ("new@example.org", "Your password was reset"),
        ("new@example.org", "Your password was changed"),
    ]


def test_a_first_password_is_told_of_and_an_unconfirmed_address_hears_nothing(bo, pages):
    client = sign_up("ada", ADDRESS)
    mailed()
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD})
    pages(bo).post("/accounts/password/set/", NEW_PASSWORD)
    assert mailed() == [(bo.email, "Your password was changed")]


def test_a_reset_revokes_that_players_tokens(ada, bo, api):
    programs = api(ada), api(bo)
    ask_for_reset(ada.email)
    assert [each.get("/me").status_code for each in programs] == [200, 200]
    assert resets(last_link())
    assert [each.get("/me").status_code for each in programs] == [401, 200]


def make_link(client, player, reason="Forgot it"):
    fields = {"action": "link_to_reset_password", "_selected_action": player.pk, "reason": reason}
    return client.post("/admin/accounts/player/", fields, follow=True).text


def test_an_admin_makes_a_link_for_a_player_with_no_confirmed_address_on_the_record(pages):
    sign_up("ada", ADDRESS)
    ada, root = named("ada"), pages(Player.objects.create_superuser("root"))
    assert "Give a reason" in make_link(root, ada, " ")
    link = link_in(make_link(root, ada))
    assert [resets(link), resets(link)] == [True, False]
    assert sign_in("ada", NEW_PASSWORD["password1"]) == "ada"
    assert verified_address(ada) is None
    entry = AuditEntry.objects.get()
    assert (entry.by.username, str(with_subjects([entry])[0][1])) == ("root", "ada")
    assert (entry.text, entry.reason) == ("Made a link to reset the password", "Forgot it")


def test_the_admin_site_makes_no_other_link(bo, boss, pages):
    root = Player.objects.create_superuser("root")
    clerk = Player.objects.create_user("clerk", is_staff=True)
    clerk.user_permissions.set(Permission.objects.all())
    gone = Player.objects.create_user("gone", is_active=False)
    for maker, player in [
        (clerk, boss),
        (clerk, root),
        *((root, p) for p in (root, clerk, bo, gone)),
    ]:
        assert "/reset/key/" not in make_link(pages(maker), player), (maker, player)
    assert not AuditEntry.objects.exists()


def test_the_shell_makes_a_link_for_anyone_who_could_sign_in(ada, capsys):
    call_command("admin", "ada")
    call_command("resetlink", "ADA")
    assert mailed() == [(ada.email, "A link to reset your password was made")]
    assert AuditEntry.objects.latest("pk").reason == "liars resetlink"
    assert resets(link_in(capsys.readouterr().out))
    Player.objects.update(is_active=False)
    with pytest.raises(CommandError, match="deactivated"):
        call_command("resetlink", "ada")
