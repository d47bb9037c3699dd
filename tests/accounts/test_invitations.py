import html
import io
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.utils import timezone

from accounts import invitations
from accounts.adapter import AccountAdapter
from accounts.models import AuditEntry, Club, Player, SignUpInvitation
from games.engine.rosters.entries import RosterEntry
from games.notifications import sending
from games.tournaments import roster
from tests.support import ladders, tables, tournaments

pytestmark = pytest.mark.django_db
PASSWORD = "a quiet saloon"
SIGN_UP = "/accounts/signup/"
ADMIN = "/admin/accounts/signupinvitation/"


@pytest.fixture(autouse=True)
def by_invitation(settings):
    settings.SIGN_UP = "invitation"


def sign_up(link, name, client=None):
    fields = {"username": name, "email": f"{name}@example.org", "password1": PASSWORD}
    return (client or Client()).post(link, fields)


def lets_in(link, name="newcomer"):
    status = sign_up(link, name).status_code
    assert (status, bool(Player.objects.named(name))) in [(302, True), (403, False)]
    return status == 302


def from_the_shell(*options):
    call_command("invite", *options, stdout=(printed := io.StringIO()))
    return printed.getvalue().removesuffix("\n")


def offered(page):
    return [
        html.unescape(link) for link in re.findall(r'href="([^"]*/sign-?up\b[^"]*)"', page.text)
    ]


def roster_invitation(boss):
    event = tournaments.create(boss)
    line = RosterEntry(1, None, "guest@example.org", None)
    roster.take(event.pk, [line], True, boss, "", timezone.now())
    return event, event.invitations.get()


def club_with_places(count):
    return Club.objects.create(slug="c", name="C", created_at=timezone.now(), link_accounts=count)


def test_a_link_makes_one_account_and_is_not_stored(client, settings):
    link = from_the_shell()
    assert link.startswith(f"{settings.SITE_URL}{SIGN_UP}?")
    assert link[-32:] not in str(list(SignUpInvitation.objects.values()))
    assert '<form class="stack" method="post">' in client.get(link).text
    assert "A name has up to" in sign_up(link, "<typo>").text
    assert [lets_in(link, "one"), lets_in(link, "two")] == [True, False]
    assert SignUpInvitation.objects.get().newcomers.get().username == "one"
    assert "If you have used yours, sign in." in client.get(link).text


@pytest.mark.parametrize(
    "query", ["", "?invitation=", f"?invitation={'0' * 32}", "?invitation=%00"]
)
def test_nobody_gets_in_without_one(client, query):
    from_the_shell()
    assert not lets_in(SIGN_UP + query)
    assert "Ask whoever runs this site for a link." in client.get(SIGN_UP + query).text


def test_a_link_lasts_seven_days():
    week_ago = timezone.now() - timedelta(days=7)
    assert not lets_in(invitations.make(None, "", week_ago))
    assert lets_in(invitations.make(None, "", week_ago + timedelta(minutes=1)))


def test_a_link_serves_as_many_as_it_says_and_a_deletion_frees_no_place(client):
    link = from_the_shell("--uses", "3")
    sign_up(link, "leaver", client)
    client.post("/accounts/data/", {"proof": PASSWORD})
    assert [lets_in(link, name) for name in "abc"] == [True, True, False]
    row = SignUpInvitation.objects.get()
    assert (row.note, row.uses, row.newcomers.count()) == ("liars invite", 3, 2)


def test_an_admins_link_ends_with_their_own_day_or_when_they_revoke_it(pages):
    admin = Player.objects.create_superuser("root", time_zone="Asia/Tokyo")
    day = timezone.localdate() + timedelta(days=30)
    page = pages(admin).post(ADMIN, {"note": "Class", "uses": 30, "last_day": day}, follow=True)
    (link,), row = re.findall(r"http\S+=[0-9a-f]{32}", page.text), SignUpInvitation.objects.get()
    assert row.expires_at == datetime(day.year, day.month, day.day, 15, tzinfo=UTC)
    assert [lets_in(link, "one"), lets_in(link, "two")] == [True, True]
    invitations.revoke(row, admin, "It was posted in public", timezone.now())
    assert not lets_in(link)


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--uses=0", "1 to 1000 accounts"),
        ("--uses=1001", "1 to 1000 accounts"),
        ("--until=2020-01-01", "must be today, or"),
        ("--until=9999-12-31", "at most 365 days"),
        ("--until=soon", "not a day written as"),
    ],
)
def test_a_link_with_impossible_terms_is_refused(option, cause):
    with pytest.raises(CommandError, match=cause):
        from_the_shell(option)


def test_a_clubs_link_makes_accounts_until_its_places_or_its_days_run_out():
    link = f"{SIGN_UP}?invitation={club_with_places(2).link_key}"
    assert lets_in(link, "one")
    Club.objects.update(link_ends_at=timezone.now())
    assert not lets_in(link)
    Club.objects.update(link_ends_at=None)
    assert [lets_in(link, "two"), lets_in(link, "three")] == [True, False]


def test_a_closed_site_takes_no_link_and_makes_none(client, boss, settings):
    links = [SIGN_UP, from_the_shell(), f"{SIGN_UP}?invitation={roster_invitation(boss)[1].key}"]
    settings.SIGN_UP = "closed"
    assert not any(map(lets_in, links))
    assert "takes no new accounts" in client.get(SIGN_UP).text
    with pytest.raises(CommandError, match="LIARS_SIGN_UP is closed"):
        from_the_shell()


def test_a_bad_setting_stops_the_start(tmp_path):
    env = os.environ | {"LIARS_SIGN_UP": "invite", "LIARS_DATA_DIR": str(tmp_path)}
    command = [sys.executable, "-c", "import liars.settings"]
    run = subprocess.run(command, env=env, capture_output=True)
    assert run.returncode == 1
    assert run.stderr == b"LIARS_SIGN_UP must be open or invitation or closed, not 'invite'.\n"


def test_an_admin_makes_and_revokes_links_on_the_record(pages):
    root = pages(Player.objects.create_superuser("root"))

    def make(note):
        return re.findall(
            r"http\S+=[0-9a-f]{32}", root.post(ADMIN, {"note": note}, follow=True).text
        )

    def revoke(note, reason):
        row = SignUpInvitation.objects.get(note=note, made_by__username="root")
        fields = {"action": "revoke", "_selected_action": row.pk, "reason": reason}
        return root.post(ADMIN, fields, follow=True).text

    assert make("") == make("x" * 201) == make("\0") == []
    (kept,), (revoked,) = make("For Ada"), make("For Bo")
    assert kept[-32:] not in root.get(ADMIN).text
    assert "Give a reason" in revoke("For Ada", "")
    revoke("For Bo", "Sent to the wrong Bo")
    assert [lets_in(revoked), lets_in(kept)] == [False, True]
    assert "already been used" in revoke("For Ada", "Too late")
    assert AuditEntry.objects.get().reason == "Sent to the wrong Bo"


def test_deleting_an_account_erases_the_note_and_frees_no_link(client):
    link = invitations.make(None, "For Ada Byron", timezone.now())
    sign_up(link, "ada", client)
    assert "Ada Byron" in client.get("/accounts/data/download/").text
    client.post("/accounts/data/", {"proof": PASSWORD})
    assert SignUpInvitation.objects.get().note == ""
    assert not lets_in(link)


def test_a_rosters_mail_lets_its_addressee_in_and_nobody_after(client, boss, mailbox):
    event, _ = roster_invitation(boss)
    sending.send_due(timezone.now)
    (link,) = offered(client.get(mailbox.last_link()))
    back = sign_up(link, "guest", client).url
    assert not lets_in(link)
    assert offered(Client().get(back)) == []
    client.post(back, {"act": "enter"})
    assert event.entrants.get(status="entered").player.username == "guest"


def test_neither_a_rosters_link_that_was_taken_back_nor_a_tables_lets_anyone_in(boss):
    event, invitation = roster_invitation(boss)
    event.invitations.all().delete()
    for key in (invitation.key, tables.open_table(boss, private=True).invitation_key):
        assert not lets_in(f"{SIGN_UP}?invitation={key}")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("source", "places"), [("shell", 2), ("club", 2), ("roster", 1)])
def test_a_link_makes_no_account_too_many_in_a_race(boss, monkeypatch, source, places):
    key = {
        "shell": lambda: from_the_shell("--uses=2")[-32:],
        "club": lambda: club_with_places(2).link_key,
        "roster": lambda: roster_invitation(boss)[1].key,
    }[source]()
    all_checked = threading.Barrier(4, timeout=20)

    def wait_for_the_others(self, request):
        all_checked.wait()
        return Player()

    def race(name):
        try:
            return sign_up(f"{SIGN_UP}?invitation={key}", name).status_code
        finally:
            connection.close()

    monkeypatch.setattr(AccountAdapter, "new_user", wait_for_the_others)
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(race, "abcd")) == [302] * places + [403] * (4 - places)
    assert Player.objects.exclude(pk=boss.pk).count() == places


@pytest.mark.parametrize("mode", ["open", "invitation", "closed"])
def test_pages_offer_only_a_sign_up_that_would_be_taken(client, boss, settings, mode):
    settings.SIGN_UP = mode
    table, (event, invitation) = tables.open_table(boss, private=True), roster_invitation(boss)
    anyones = ["/", "/accounts/login/", f"/ladders/{ladders.club(boss).slug}"]
    for path in [*anyones, f"/m/{table.pk}?key={table.invitation_key}"]:
        assert bool(offered(client.get(path))) == (mode == "open"), path
    ending = render_to_string("learning/ending.html", {"here": "/learn"})
    assert (SIGN_UP in ending) == (mode == "open")
    links = offered(client.get(f"/tournaments/{event.slug}/invitation/{invitation.key}"))
    assert [lets_in(link) for link in links] == [True] * (mode != "closed")


def test_no_link_is_made_where_no_site_has_started(unstarted_site):
    assert "Check LIARS_DATA_DIR" in unstarted_site.run("invite", check=False).stderr
