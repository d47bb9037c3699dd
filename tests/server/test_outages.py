"""Sites that start badly, hang or are killed. tests/faults does this to a site of several parts."""

import asyncio
import sys
import time

import httpx
import psutil
import pytest

from tests.server.commands import with_quick_commands
from tests.support import api_play
from tests.support.outbox import Browser, running_service
from tests.support.site import new_site, wait_for

STUCK_HARD_BOTS = """
import threading
from games.engine import bots
def choose(level, *args, usual=bots.choose_move):
    if level != "hard":
        return usual(level, *args)
    print("thinking", flush=True)
    threading.Event().wait()
bots.choose_move = choose
from liars.cli import main; main()
"""
AGE_NOTICES = """
from datetime import timedelta
from django.db.models import F
from games.notifications.models import Notice
ago = F("created_at") - timedelta(minutes=2)
Notice.objects.filter(kind="your_turn", player__username="ada").update(created_at=ago, due_at=ago)
"""
AWAITS_ADA = """
from games.matches.models import Match
print(Match.objects.filter(turn_player__username="ada").exists())
"""


@pytest.mark.sqlite
def test_first_starts_on_one_sqlite_folder_take_turns_and_leave_one_server(unstarted_site):
    site = unstarted_site
    commands = [site.spawn("migrate"), site.spawn("verify")]
    servers = [site.spawn("serve", "--port", str(site.port), "--no-worker") for _ in range(2)]
    assert [each.wait(300) for each in commands] == [0, 0], site.log
    wait_for(lambda: "Liars is at" in site.log, "one server to start")
    wait_for(lambda: {each.poll() for each in servers} == {None, 1}, "the other to stop")
    assert f"The data folder {site.folder / 'data'} is in use" in site.log
    site.env["LIARS_DATA_DIR"] += "-other"
    another = site.run("serve", "--port", str(site.port), check=False)
    assert (another.returncode, "Cannot listen" in another.stderr) == (1, True)


@pytest.mark.sqlite
def test_clocks_run_and_mail_goes_while_a_bot_thinks_for_ever(tmp_path, migrated_site, mailbox):
    command = [sys.executable, "-c", STUCK_HARD_BOTS]
    with new_site(tmp_path, command, like=migrated_site, EMAIL_URL=mailbox.url) as site:
        ada, bo, cy = with_quick_commands(site).players("ada", "bo", "cy")
        site.start()
        slow = api_play.create(ada, bots=["easy"], seconds_per_move=3600)
        wait_for(lambda: site.shell(AWAITS_ADA) == "True\n", "ada's turn")
        stuck = api_play.create(bo, bots=["hard"])
        if bo.get(f"{stuck}/legal-moves").json()["moves"]:
            api_play.move(stuck, bo)
        wait_for(lambda: "thinking" in site.log, "the bot to start thinking")
        unplayed, fast = (api_play.create(bo, cy, seconds_per_move=10) for _ in range(2))
        api_play.move(fast, bo, cy)
        api_play.move(fast, bo, cy)
        time.sleep(9)
        wait_for(lambda: bo.get(fast).json()["status"] == "finished", "the timeout")
        assert bo.get(fast).json()["last_round"]["ending"] == "timeout"
        assert [bo.get(each).json()["status"] for each in (unplayed, stuck)] == [
            "aborted",
            "playing",
        ]
        assert mailbox.mails == []
        site.shell(AGE_NOTICES)
        wait_for(lambda: mailbox.mails, "the mail")
        assert mailbox.mails[0]["Subject"].startswith("[Your turn]")
        assert mailbox.last_link() == site.url + slow.replace("/matches/", "/m/") + "?from=notice"


@pytest.mark.sqlite
def test_healthz_fails_while_the_system_refuses_the_sites_writes(tmp_path, migrated_site):
    def health():
        return httpx.get(f"{site.url}/healthz", trust_env=False).status_code

    with new_site(tmp_path, like=migrated_site) as site:
        server = psutil.Process(site.start("--no-worker").server.pid)
        usual = server.rlimit(psutil.RLIMIT_FSIZE)
        server.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        wait_for(lambda: health() == 503, "the site to say that it is unwell")
        server.rlimit(psutil.RLIMIT_FSIZE, usual)
        wait_for(lambda: health() == 200, "the site to recover")


@pytest.mark.on_postgres
def test_a_worker_killed_in_mid_send_loses_nothing(tmp_path, migrated_site, mailbox):
    async def hang():
        stuck.append("mail")
        await asyncio.sleep(60)

    stuck = []
    mailbox.before_accepting = hang
    with running_service() as service:
        hosts = dict.fromkeys(["LIARS_PUSH_HOSTS", "LIARS_WEBHOOK_HOSTS"], service.url)
        service.hanging |= {"/push", "/hook"}
        browser = Browser(f"{service.url}/push")
        with new_site(tmp_path, like=migrated_site, EMAIL_URL=mailbox.url, **hosts) as site:
            with_quick_commands(site).players("ada")
            site.shell(
                "from accounts.models import Player; from django.utils.timezone import now\n"
                "from games.notifications import actions, devices, preferences\n"
                "ada = Player.objects.get()\n"
                f"devices.subscribe(ada, **{browser.subscription}, now=now())\n"
                f"preferences.set_webhook(ada, '{service.url}/hook')\n"
                "actions.send_test(ada, now())"
            )
            site.start()
            wait_for(lambda: stuck and len(service.requests) == 2, "all three to be under way")
            site.kill()

            mailbox.before_accepting = None
            service.hanging.clear()
            service.requests.clear()
            messages = "from games.notifications.models import Message as M; m = M.objects\n"
            # The lease runs out.
            site.shell(
                f"{messages}from django.db.models import F\n"
                "from games.notifications.sending import LEASE\n"
                "m.update(due_at=F('due_at') - LEASE)"
            )
            site.start()
            sent = f"{messages}print(m.filter(fate='sent').count(), m.count())"
            wait_for(lambda: site.shell(sent) == "3 3\n", "all three to be sent")

    assert [mail["Subject"] for mail in mailbox.mails] == ["A test from Liars"]
    assert [browser.read(each)["title"] for each in service.at("/push")] == ["A test from Liars"]
    assert [each["text"][:17] for each in service.json_at("/hook")] == ["A test from Liars"]


def test_a_worker_without_redis_says_what_it_needs(unstarted_site):
    unstarted_site.env["REDIS_URL"] = ""
    assert "needs REDIS_URL" in unstarted_site.run("worker", check=False).stderr
