"""A backup that is restored under another address touches nobody, until it is told to."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.management import call_command

from games.engine.clocks import DAY
from games.jobs import sweep
from games.ladders.models import Season
from games.matches import heartbeat
from games.matches.models import Match
from games.notifications import actions, devices, preferences, sending
from games.tournaments.models import Tournament
from liars.ops.backup import archive, lineage, restoring
from liars.ops.health import checks
from tests.ops.backup.making import backup, rewritten
from tests.support import ladders, tables, tournaments
from tests.support.outbox import Browser
from tests.support.times import NOON, at

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.sqlite]

REAL, OTHER = "https://liars.example", "http://localhost:9000"


def run_everything(now):
    heartbeat.renew(lambda: now)
    for work in (sweep.run, sweep.tend_ladders, sweep.tend_tournaments, sending.send_due):
        work(lambda: now)


def test_nothing_is_sent_and_nothing_runs_out_until_it_goes_live(
    ada, bo, boss, settings, mailbox, service, client, data_dir, capsys
):
    match, table = tables.start(ada, bo, now=NOON), tables.open_table(ada, now=NOON)
    ladders.club(boss, now=NOON, season_ends_at=at(days=2))
    playing = tournaments.start(boss, [ada, bo], now=NOON, stage_seconds=2 * DAY)
    coming = tournaments.create(boss, now=NOON, name="Spring Open", starts_at=at(days=2))
    tournaments.add(coming, ada, bo, now=NOON)
    ada.emailaddress_set.update(email="ada@example.org")
    ada.email = "ada@example.org"
    ada.save()
    devices.subscribe(ada, **Browser(f"{service.url}/push").subscription, now=NOON)
    preferences.set_webhook(ada, f"{service.url}/hook")
    actions.send_test(ada, NOON)
    settings.PUBLIC_URL = REAL
    (data_dir / "backup").write_bytes(backup().getvalue())
    settings.PUBLIC_URL = OTHER
    call_command("restore", data_dir / "backup", replace=True)
    said = capsys.readouterr().out
    assert f"rehearsal, since LIARS_URL is {OTHER}, and the backup's was {REAL}" in said

    for now in (at(seconds=1), at(days=9), at(days=10)):
        run_everything(now)
    assert (mailbox.mails, service.requests) == ([], [])
    assert not Match.objects.exclude(ended_at=None).exists()
    assert not Season.objects.exists()
    assert Tournament.objects.get(pk=coming.pk).status == "open"
    assert tables.deadline(match) == now + timedelta(days=1)
    assert "This is a rehearsal" in client.get("/").text
    with pytest.raises(checks.CheckFailed, match=r"rehearsal.*liars golive"):
        checks.clocks(now)

    call_command("golive")
    run_everything(now := at(days=11))
    assert tables.deadline(match) == now + timedelta(days=1)
    assert playing.pairings.get().deadline == now + timedelta(days=2)
    assert Tournament.objects.get(pk=coming.pk).status == "playing"
    assert (Season.objects.count(), Match.objects.get(pk=table.pk).outcome) == (1, "expired")
    assert all([mailbox.mails, service.at("/push"), service.at("/hook")])
    assert "rehearsal" not in client.get("/").text
    assert checks.clocks(now) == "They are running."


def test_which_restores_are_rehearsals(settings):
    def is_rehearsal(file, here):
        settings.PUBLIC_URL = here
        return restoring.restore(file, True).is_rehearsal

    blank = backup()
    for there, here, expected in [
        (REAL, REAL, False),
        ("", None, False),
        (None, REAL, False),
        (None, None, True),
        (REAL, None, True),
        ("", OTHER, True),
    ]:
        file = rewritten(blank, lambda header, there=there: replace(header, address=there))
        assert is_rehearsal(file, here) == expected, (there, here)
    of_a_rehearsal = backup()
    assert is_rehearsal(of_a_rehearsal, OTHER)
    assert is_rehearsal(of_a_rehearsal, REAL)


def test_a_backup_made_without_the_sites_settings_has_the_address_that_it_is_served_at(settings):
    settings.PUBLIC_URL = REAL
    lineage.note_address()
    settings.PUBLIC_URL = None
    assert archive.check(backup()).address == REAL
