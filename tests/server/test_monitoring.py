"""The doctor, the log and the metrics of real processes that really fail."""

import json
import re
import socket
import subprocess
import sys

import httpx
import pytest

from tests.server.commands import with_quick_commands
from tests.support import api_play
from tests.support.site import free_port, new_site, wait_for

pytestmark = pytest.mark.on_postgres

TOKEN = "a-token-for-the-scraper"
IMPATIENT = """
import os, threading, django
os.environ["DJANGO_SETTINGS_MODULE"] = "liars.settings"
from liars.ops.health import pulse
pulse.EVERY_SECONDS = 0.5
django.setup()
from liars.ops import pruning
from liars.ops.health import checks
checks.STUCK_SECONDS = 3
"""
STUCK_PRUNING = f"""{IMPATIENT}
pruning.prune = lambda clock: threading.Event().wait()
from liars.cli import main; main()
"""
TALKATIVE_BOT = """
import threading
from games.engine import bots
def blurt(view): raise ValueError(view.hand)
def choose(level, game, view, rng):
    threading.Thread(target=blurt, args=[view]).start()
    blurt(view)
bots.choose_move = choose
from liars.cli import main; main()
"""
# No round can end, which PostgreSQL reports with the whole row. No unsubscribing works either.
SABOTAGE = """
from django.db import connection, models
from games.matches.models import Round
rule = models.CheckConstraint(condition=models.Q(ending=""), name="never_ends")
Round._meta.constraints.append(rule)
with connection.schema_editor() as editor:
    editor.add_constraint(Round, rule)
    editor.execute("ALTER TABLE notifications_preferences RENAME unsubscribe_key TO lost")
"""


def doctor(site, *parts):
    done = site.run("doctor", *parts, check=False)
    assert (done.stderr, done.returncode) == ("", int("FAILED" in done.stdout))
    return {
        part: " ".join(words)
        for part, *words in (line.split() for line in done.stdout.splitlines())
    }


def test_real_faults_are_logged_without_a_card_or_a_secret(tmp_path, migrated_site):
    command = [sys.executable, "-c", TALKATIVE_BOT]
    with new_site(tmp_path, command, like=migrated_site, LIARS_LOG_FORMAT="json") as site:
        with_quick_commands(site).shell(SABOTAGE)
        ada, bo = site.start().players("ada", "bo")
        against_bot = api_play.create(ada, bots=["easy"])
        if ada.get(f"{against_bot}/legal-moves").json()["moves"]:
            api_play.move(against_bot, ada)
        table = ada.post("/matches", json={"game": "poker", "private": True}).json()
        private, key, link = f"/matches/{table['id']}", table["key"], "5" * 32
        bo.post(f"{private}/join", params={"key": key}).raise_for_status()
        api_play.move(private, ada, bo)
        with pytest.raises(httpx.HTTPStatusError, match="500"):
            api_play.move(private, ada, bo)
        with httpx.Client(base_url=site.url, trust_env=False) as client:
            answers = [
                client.get(f"/unsubscribe/{link}"),
                client.post(f"/accounts/password/reset/key/1-{key}/"),
                client.post(f"/tournaments/cup/invitation/{link}?key={key}"),
                client.get(f"/{key}?key={key}", headers={"Host": "other.example"}),
            ]
        # SQLite reports a missing column with the same error as a database that is down.
        broken = 500 if site.env.get("DATABASE_URL") else 503
        assert [each.status_code for each in answers] == [broken, 403, 403, 400]
        wait_for(lambda: "move_bot" in site.log and "Nothing caught" in site.log, "the bot")
        wait_for(lambda: [words[:2] for words in doctor(site).values()] == ["ok"] * 6, "health")

    assert not re.search(r"""["'][2-9TJQKA][CDHS]\\?["']""", site.log)
    for secret in (key, link, ada.headers["Authorization"].split()[1]):
        assert secret not in site.log
    records = [json.loads(line) for line in site.log.splitlines()]
    by_source = {each.get("route") or each.get("task"): each for each in records}
    move, bot = (
        by_source["/api/v1/matches/<match_id>/moves"],
        by_source["games.jobs.tasks.move_bot"],
    )
    assert (move["match"], move["method"], move["level"]) == (private[-8:], "POST", "ERROR")
    assert "never_ends" in move["error"]
    assert (bot["match"], bot["error"]) == (against_bot[-8:], "ValueError")
    assert "in blurt" in bot["traceback"]
    assert {"/unsubscribe/<key>", "/tournaments/<slug:slug>/invitation/<key>"} < set(by_source)


def test_each_way_for_worker_and_beat_to_fail_is_told_apart(tmp_path, migrated_site, redis_program):
    def wait_until(**expected):
        def is_so():
            found = doctor(site, "redis", "worker", "beat")
            return all(re.search(words, found[part]) for part, words in expected.items())

        wait_for(is_so, expected, seconds=120)

    port = free_port()
    options = ["--bind", "127.0.0.1", "--port", str(port), "--requirepass", "hunter2"]
    redis = subprocess.Popen([redis_program, *options, "--save", ""], stdout=subprocess.DEVNULL)
    env = {"REDIS_URL": f"redis://:hunter2@127.0.0.1:{port}/0", "LIARS_METRICS_TOKEN": TOKEN}
    command = [sys.executable, "-c", STUCK_PRUNING]
    try:
        with new_site(tmp_path, command, like=migrated_site, **env) as site:
            worker = with_quick_commands(site).spawn("worker")
            wait_until(redis="^ok", worker="^ok", beat="^FAILED No beat")
            site.spawn("beat")
            site.start("--no-worker")
            wait_until(worker=f"Stuck in .*:{worker.pid}: unawaited-bots. Restart", beat="^ok")
            redis.kill()
            wait_until(redis="refused", worker="takes no tasks", beat="sends no tasks")
            assert (
                re.findall(r"(?:WARNING|ERROR) \S+ ([^:]*)", site.log)
                == ["Redis does not answer"] * 2
            )
            worker.kill()
            headers = {"Authorization": f"Bearer {TOKEN}"}
            page = httpx.get(f"{site.url}/metrics", headers=headers, trust_env=False).text
            assert {"liars_redis_up 0.0", "liars_database_up 1.0"} < set(page.splitlines())
            wait_until(worker="^FAILED No worker has been heard from for")
            assert "hunter2" not in site.log
    finally:
        redis.kill()
        redis.wait()


def test_the_doctor_gives_up_on_servers_that_never_answer(unstarted_site):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"ada:hunter2@127.0.0.1:{silent.getsockname()[1]}"
        unstarted_site.env |= {
            "DATABASE_URL": f"postgres://{address}/liars",
            "REDIS_URL": f"redis://{address}/0",
            "EMAIL_URL": f"smtp+tls://{address}",
        }
        found = doctor(unstarted_site)
    assert list(found) == ["database", "redis", "worker", "beat", "mail", "clocks"]
    assert {words.split()[0] for words in found.values()} == {"FAILED"}
    for part, setting in (("database", "DATABASE"), ("redis", "REDIS"), ("mail", "EMAIL")):
        assert re.search(f"(?i)time.*out.*Check {setting}_URL", found[part]), found
    assert "hunter2" not in str(found)
