"""allauth's pages in the site's voice, and the way between the account's pages."""

import re
from datetime import timedelta

import pytest
import time_machine
from allauth.account import forms as allauth_forms
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django import forms
from django.core import mail
from django.utils import timezone

from tests.support.html import text

pytestmark = pytest.mark.on_postgres

PASSWORD = "a quiet saloon"


@pytest.fixture
def ada(ada):
    ada.set_password(PASSWORD)
    ada.save()
    return ada


def reset_link(client, player):
    client.post("/accounts/password/reset/", {"email": player.email})
    return re.search(r"/accounts/\S+", mail.outbox[-1].body)[0]


def test_no_page_is_left_in_allauths_words_and_each_has_its_own_title(ada, bo, pages, client):
    pending = EmailAddress.objects.create(user=ada, email="new@example.org")
    paths = [
        *("logout", "inactive", "reauthenticate", "email", "confirm-email", "confirm-email/bad"),
        *("password/change", "password/reset", "password/reset/done", "password/reset/key/done"),
        *("password/reset/key/1-bad", f"confirm-email/{EmailConfirmationHMAC(pending).key}", "2fa"),
    ]
    own = pages(ada)
    answers = [own.get(f"/accounts/{path}/") for path in paths]
    answers.append(pages(bo).get("/accounts/password/set/"))
    answers.append(client.get(reset_link(client, ada), follow=True))
    titles = {re.search("<title>(.*) · Liars", each.text)[1] for each in answers}
    assert len(titles) == len(answers)
    assert all(title == title.capitalize() for title in titles)
    for each in answers:
        assert not re.search("Please|Password \\(|New Password|placeholder=|:</label>", each.text)


def test_a_form_outlives_a_change_to_allauths_fields(db, client, monkeypatch):
    original = allauth_forms.SignupForm.__init__

    def changed(form, *args, **kwargs):
        original(form, *args, **kwargs)
        form.fields["novel"] = forms.CharField(label="A novel field")
        del form.fields["username"], form.fields["password1"]

    monkeypatch.setattr(allauth_forms.SignupForm, "__init__", changed)
    assert "A novel field" in client.get("/accounts/signup/").text


def test_a_password_manager_is_told_whose_password_and_which(ada, pages, client):
    def hints(page):
        assert 'autocomplete="username" value="ada"' in page.text
        return re.findall(r'type="password"[^>]*autocomplete="([\w-]+)"', page.text)

    old, new, own = ["current-password"], ["new-password"] * 2, pages(ada)
    assert hints(own.get("/accounts/password/change/")) == old + new
    assert hints(own.get("/accounts/reauthenticate/")) == old
    assert hints(own.get("/accounts/data/")) == old
    assert hints(client.get(reset_link(client, ada), follow=True)) == new


def test_changing_the_password_says_so_and_signs_other_browsers_out(ada, pages):
    here, there = pages(ada), pages(ada)
    fields = {"oldpassword": PASSWORD, "password1": "a loud saloon", "password2": "a loud saloon"}
    page = here.post("/accounts/password/change/", fields, follow=True)
    assert "Your password is changed." in text(page)
    assert there.get("/accounts/settings/").status_code == 302


def test_each_page_of_the_account_marks_itself_in_the_list(ada, pages):
    def listed(path):
        page = client.get(path, follow=True).text
        return page.split('id="account-pages"')[1].split('<a class="button"')[0]

    ada.is_moderator = True
    ada.save()
    client = pages(ada)
    paths = re.findall(r'href="([^"]+)"', listed("/accounts/settings/"))
    assert {"/accounts/display/", "/moderation"} < set(paths)
    for path in paths:
        assert re.findall(r'href="([^"]+)"\s+aria-current', listed(path)) == [path]


def test_allauths_limit_says_how_long_to_wait_and_then_lets_through(bo, pages):
    client, start = pages(bo), timezone.now()
    with time_machine.travel(start, tick=False) as clock:
        *_, refused = (client.post("/accounts/data/", {"proof": "guess"}) for _ in range(6))
        assert refused.status_code == 429
        assert "Back button" in text(refused)
        clock.shift(timedelta(seconds=int(refused["Retry-After"])))
        assert client.post("/accounts/data/", {"proof": "guess"}).status_code == 200


def test_a_refusal_of_quiet_hours_is_tied_to_its_field(bo, pages):
    page = pages(bo).post("/accounts/time/", {"quiet_from": "22:00"}).text
    assert 'aria-describedby="id_quiet_until_error"' in page
    assert 'id="id_quiet_until_error"><li>Quiet hours need two' in page
