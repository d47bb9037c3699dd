"""What signing out, a new password, a new address and deletion do to a player's notices."""

import re
from datetime import timedelta
from importlib import import_module

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.apps import apps
from django.test import Client
from django.utils import timezone

from accounts import mail
from games import player_actions
from games.notifications import actions as notices
from games.notifications import preferences
from games.notifications.models import Device, Notice, Topic
from tests.support import tables
from tests.support.html import text
from tests.support.outbox import Browser, plain_text, run_at

PASSWORD, NEW = "a quiet saloon", "a louder saloon"


def send_all(minutes=0):
    run_at(timezone.now() + timedelta(minutes=minutes))


def pushed_to():
    return sorted(each.endpoint.rpartition("/")[2] for each in Device.objects.all())


@pytest.fixture
def phone(ada, pages, service):
    """One of her two browsers that get push."""
    ada.set_password(PASSWORD)
    ada.save()
    for name in ("laptop", "phone"):
        client = pages(ada)
        client.post("/accounts/notices/push/", Browser(f"{service.url}/{name}").subscription)
    return client


def test_signing_out_stops_push_to_that_browser_only(phone, ada, pages):
    pages(ada).post("/accounts/logout/")
    assert pushed_to() == ["laptop", "phone"]
    phone.post("/accounts/logout/")
    assert pushed_to() == ["laptop"]


def test_a_changed_password_stops_push_to_other_browsers(phone):
    change = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    phone.post("/accounts/password/change/", change)
    assert pushed_to() == ["phone"]
    phone.post("/accounts/logout/")
    assert pushed_to() == []


def test_a_reset_stops_other_browsers_push_and_the_webhook(phone, ada, mailbox, service):
    preferences.set_webhook(ada, f"{service.url}/hook")
    Client().post("/accounts/password/reset/", {"email": ada.email})
    send_all()
    form = phone.get(mailbox.last_link()).url
    page = phone.post(form, {"password1": NEW, "password2": NEW}, follow=True)
    assert "Your webhook was removed" in text(page)
    assert (pushed_to(), preferences.preferences_of(ada).webhook_url) == (["phone"], "")


def test_the_reader_of_an_unconfirmed_address_stops_only_their_own_mail(ada, bo, pages, mailbox):
    EmailAddress.objects.filter(user=ada).update(verified=False)
    tables.open_table(bo, challenged=[ada])
    send_all(3)
    link = re.search(r"/unsubscribe/\w+", plain_text(mailbox.mails[0]))[0]
    Client().post(link)
    tables.open_table(bo, challenged=[ada])
    send_all(3)
    assert len(mailbox.mails) == 1

    key = EmailConfirmationHMAC(EmailAddress.objects.get(user=ada)).key
    pages(ada).post(f"/accounts/confirm-email/{key}/")
    assert Client().post(link).status_code == 404
    assert "email" in preferences.preferences_of(ada).channels(Topic.LOW_TIME)


def test_deleting_erases_mail_to_earlier_addresses_and_nobody_elses(
    ada, bo, settings, tmp_path, django_capture_on_commit_callbacks
):
    settings.EMAIL_BACKEND = "games.notifications.backend.OutboxBackend"
    settings.SMTP, settings.MAIL_DIR = None, tmp_path
    for player, address in [(ada, "old@example.invalid"), (ada, bo.email), (bo, bo.email)]:
        mail.send("account/email/email_confirmation", address, {"user": player})
    notices.mail_strangers({"old@example.invalid": "Come", bo.email: "Come"}, "Cup", timezone.now())
    send_all()
    with django_capture_on_commit_callbacks(execute=True):
        player_actions.delete_account(ada, timezone.now())
    assert list(Notice.objects.values_list("address", flat=True)) == [bo.email] * 2
    assert [bo.email in each.read_text() for each in tmp_path.iterdir()] == [True] * 2


def test_stored_mail_is_tied_to_its_account_or_loses_its_address(ada):
    sent = {"kind": "account", "subject": "Liars: Confirm", "created_at": timezone.now()}
    for address in (ada.email, "old@example.invalid"):
        Notice.objects.create(address=address, **sent)
    migration = import_module("games.notifications.migrations.0010_owners_of_stored_notices")
    migration.find_accounts(apps, None)
    stored = Notice.objects.order_by("pk").values_list("account", "address")
    assert list(stored) == [(ada.pk, ada.email), (None, "")]
