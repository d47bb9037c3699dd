"""What an admin sets about the site, and what the site says about privacy."""

import re
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils import timezone

from accounts import site
from accounts.adapter import SecondFactorAdapter
from accounts.admin.site import SiteForm
from accounts.models import AuditEntry, Player, SiteSettings
from games.notifications import sending
from liars.body_limit import limit_for
from tests.support import providers
from tests.support.html import text
from tests.support.outbox import plain_text
from tests.support.visitors import sign_up

pytestmark = pytest.mark.django_db
ADMIN = "/admin/accounts/sitesettings/"
NAME = 'Zoë’s <b>"Den", & Co'
ESCAPED = "Zoë’s &lt;b&gt;&quot;Den&quot;, &amp; Co"


@pytest.fixture
def save(pages):
    root = pages(Player.objects.create_superuser("root"))
    return lambda **fields: root.post(ADMIN, {"name": "Liars"} | fields, follow=True)


def test_the_name_shows_everywhere_as_text_and_the_change_is_recorded(client, save):
    save(name=NAME, terms="Be kind.", reason="Ours now")
    for path in ("/", "/lobby", "/nowhere"):
        page = client.get(path).text
        assert (page.count(ESCAPED), NAME in page) == (3, False), path
    assert client.get("/manifest.webmanifest").json()["name"] == NAME
    assert SecondFactorAdapter().get_totp_issuer().startswith(f"{NAME} at ")
    save(name=NAME, terms="Be kind.")
    entry = AuditEntry.objects.get()
    assert (entry.by.username, entry.reason) == ("root", "Ours now")
    assert (entry.before, entry.after["terms"]) == ({"name": "Liars", "terms": ""}, "Be kind.")


def test_mail_has_the_name_even_from_a_worker_that_started_before(save, mailbox, monkeypatch):
    save(name=NAME)
    sign_up("ada", "ada@example.org")
    monkeypatch.setattr(site, "_copy", SiteSettings())
    sending.send_due(timezone.now)
    (mail,) = mailbox.mails
    assert [each.display_name for each in mail["From"].addresses] == [NAME]
    assert mail["Subject"].strip() == f"{NAME}: Confirm your address"
    assert f"so that {NAME} can" in plain_text(mail)
    assert ESCAPED in mail.get_body("html").get_content()


@pytest.mark.parametrize("name", ["", "x" * 41, "A\nBcc: x", "A\u2028B", "=?utf-8?q?=0A?=", "\0"])
def test_a_bad_name_is_refused_and_nothing_typed_is_lost(save, name):
    page = save(name=name, terms="Long in the writing")
    assert ("errorlist" in page.text, "Long in the writing" in page.text) == (True, True)
    assert site.name() == site.refresh().name == "Liars"


def test_the_longest_texts_fit_in_a_request():
    fields = SiteForm().fields.items()
    longest = {name: "🂡" * getattr(field, "max_length", 1) for name, field in fields}
    assert len(urlencode(longest)) < limit_for(ADMIN)


def test_staff_who_are_no_admins_cannot_change_it(ada, pages):
    Player.objects.update(is_staff=True)
    ada.user_permissions.set(Permission.objects.all())
    assert pages(ada).post(ADMIN, {"name": "Mine"}).status_code == 403


def test_the_texts_appear_once_they_are_set_and_hold_no_markup(client, save):
    assert client.get("/terms").status_code == 404
    assert 'href="/terms"' not in client.get("/accounts/signup/").text
    source = "**Hello** <script>go()</script> ![](https://example.invalid/a.png)"
    save(welcome=source, terms=source, contact="<i> host@example.org")
    for path in ("/", "/terms"):
        page = client.get(path).text
        assert "<strong>Hello</strong> &lt;script&gt;" in page
        assert 'src="https://example.invalid' not in page
    assert client.get("/accounts/signup/").text.count('href="/terms"') == 2
    assert '&lt;i&gt; <a href="mailto:host@example.org"' in client.get("/privacy").text
    save(welcome=source, requires_sign_in="on")
    assert "<strong>Hello</strong>" in Client().get("/", follow=True).text


def test_behind_the_wall_no_page_offers_what_the_wall_would_refuse(client, settings, save):
    assert "anyone can still make an account" in text(save(requires_sign_in="on"))
    settings.SIGN_UP = "invitation"
    assert "anyone can still make an account" not in text(save(requires_sign_in="on"))
    for path in ("/accounts/signup/", "/accounts/inactive/", "/nowhere"):
        for link in set(re.findall(r'<a [^>]*href="(/[^"?]+)', client.get(path).text)):
            assert client.get(link).status_code == 200, (path, link)


def test_privacy_follows_the_settings_and_the_pruning(client, settings, monkeypatch, save):
    signs = ["A guest’s name", "turn on push", "A webhook", "No mail is sent", "Anyone can see"]
    before = text(client.get("/privacy"))
    assert all(each in before for each in [*signs, "Notices and mail, for 30 days"])
    assert "A connected account" not in before

    settings.GUESTS, settings.SMTP = False, {"host": "127.0.0.1"}
    settings.PUSH_HOSTS = settings.WEBHOOK_HOSTS = ()
    for name, value in providers.settings_at("http://127.0.0.1").items():
        setattr(settings, name, value)
    monkeypatch.setattr("liars.ops.pruning.OUTBOX_AGE", timedelta(days=3))
    save(requires_sign_in="on")
    after = text(Client().get("/privacy"))
    assert not any(each in after for each in signs)
    assert all(each in after for each in ("(Discord, Google, Campus)", "mail, for 3 days"))
