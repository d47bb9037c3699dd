from datetime import timedelta

import pytest
import time_machine
from django.core.mail import send_mail
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from games.matches.models import Match
from games.notifications import attempts, sending
from games.notifications.models import Message
from liars.ops.health import queries
from liars.ops.models import Pulse
from tests.support import tables
from tests.support.times import NOON, at

pytestmark = pytest.mark.on_postgres

TOKEN = "a-token-for-the-scraper"


@pytest.fixture
def scrape(db, client, settings):
    settings.METRICS_TOKEN = TOKEN

    def figures(now=NOON):
        with time_machine.travel(now, tick=False):
            page = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
        return {
            " ".join([sample.name.removeprefix("liars_"), *sample.labels.values()]): sample.value
            for family in text_string_to_metric_families(page.text)
            for sample in family.samples
        }

    return figures


def test_only_the_token_opens_the_page(db, client, settings):
    def status(authorization):
        return client.get("/metrics", headers={"Authorization": authorization}).status_code

    assert status("Bearer ") == 404
    settings.METRICS_TOKEN = TOKEN
    wrong = ["", "Bearer ", TOKEN, f"Basic {TOKEN}", f"Bearer {TOKEN[:-1]}", "Bearer ü"]
    assert [status(each) for each in wrong] == [401] * len(wrong)
    assert status(f"Bearer {TOKEN}") == 200


def test_a_match_stays_overdue_while_the_sweep_leases_it_and_fails(ada, bo, scrape):
    match = tables.start(ada, bo, now=NOON)
    late = match.deadline + timedelta(seconds=100)
    assert scrape(match.deadline - timedelta(seconds=1))["sweep_lag_seconds"] == 0
    assert scrape(late)["sweep_lag_seconds"] == 100
    Match.objects.update(game="chess")
    tables.sweep_at(late)
    assert Match.objects.get().due_at > late
    assert scrape(late)["sweep_lag_seconds"] == 100
    Match.objects.update(game="poker")
    tables.sweep_at(late + timedelta(minutes=1))
    assert scrape(late + timedelta(minutes=1))["sweep_lag_seconds"] == 0


def test_play_is_counted(ada, bo, scrape):
    match = tables.start(ada, bo, now=NOON)
    tables.sweep_at(at(seconds=5))
    before = scrape(at(seconds=5))
    tables.play(match, "1x3", "1x4", "call", now=at(seconds=10))
    after = scrape(at(seconds=17))
    assert (before["unhandled_events"], before["unhandled_event_age_seconds"]) == (0, 0)
    assert (after["unhandled_events"], after["unhandled_event_age_seconds"]) == (3, 7)
    assert (after["running_matches"], after["heartbeat_age_seconds"]) == (1, 12)
    tables.play(match, "1x3", "call", now=at(seconds=20))
    assert scrape(at(seconds=20))["moves_total"] - after["moves_total"] == 2


def test_a_mail_is_followed_from_its_notice_to_its_failure(scrape, mailbox, monkeypatch):
    def outbox(now):
        return {name: value for name, value in scrape(now).items() if "outbox" in name and value}

    mailbox.refusing = True
    with time_machine.travel(NOON, tick=False):
        send_mail("Reset", "A link", None, ["ada@example.org"])
    assert outbox(at(seconds=9)) == {"outbox_size notice": 1, "outbox_age_seconds notice": 9}
    sending.send_due(lambda: at(seconds=9))
    assert outbox(at(seconds=20)) == {
        "outbox_size email": 1,
        "outbox_age_seconds email": 20,
        "outbox_retrying email": 1,
    }
    monkeypatch.setattr(attempts, "MOST_ATTEMPTS", 2)
    sending.send_due(lambda: at(minutes=1))
    assert outbox(at(minutes=1)) == {"outbox_failed email": 1}


def test_a_message_held_for_the_night_is_not_late(scrape):
    Message.objects.create(channel="push", created_at=NOON, due_at=at(hours=8))
    assert scrape(at(hours=7))["outbox_age_seconds push"] == 0
    assert scrape(at(hours=8, seconds=5))["outbox_age_seconds push"] == 5


def test_a_queue_is_as_old_as_its_slowest_running_worker(scrape):
    never = scrape()
    assert {never[f"{each}_age_seconds"] for each in ("beat", "worker", "heartbeat")} == {
        float("inf")
    }
    Pulse.objects.create(process="a:1", at=at(seconds=-2), silences={"sweep": 1, "beat": 2})
    Pulse.objects.create(process="b:1", at=at(seconds=-3), silences={"sweep": 70})
    Pulse.objects.create(process="dead:1", at=at(hours=-1), silences={"sweep": 0, "beat": 0})
    found = scrape()
    assert (found["beat_age_seconds"], found["worker_age_seconds"]) == (4, 2)
    assert found["queue_age_seconds sweep"] == 73


def test_a_large_count_is_not_made_at_every_scrape(ada, bo, scrape, monkeypatch):
    monkeypatch.setattr(queries, "MOST_ROWS", 2)
    for _ in range(3):
        tables.start(ada, bo)
    now = timezone.now()
    assert scrape(now)["running_matches"] == 3
    with CaptureQueriesContext(connection) as made:
        assert scrape(now)["running_matches"] == 3
    counts = [each["sql"] for each in made if "COUNT(" in each["sql"]]
    assert counts
    assert [sql for sql in counts if "LIMIT 2" not in sql] == []
