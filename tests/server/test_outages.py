"""Real processes, stopped and killed by their ids. tests/faults does this to a site of several."""

import asyncio
import signal
import time
from datetime import datetime

import httpx
import psutil
import pytest

from tests.support import api_play
from tests.support.outbox import Browser, running_service
from tests.support.site import new_site, wait_for

OUTAGES = (
    "from games.matches.models import ClockCredit as C\n"
    "print(*[(c.ends_at - c.starts_at).total_seconds() for c in C.objects.all()])"
)


def test_the_time_that_the_site_was_asleep_is_given_back(site):
    ada, bo = site.players("ada", "bo")
    path = api_play.create(ada, bo, seconds_per_move=10)

    def deadline():
        return datetime.fromisoformat(ada.get(path).json()["deadline"])

    before = deadline()
    site.server.send_signal(signal.SIGSTOP)
    time.sleep(6)
    site.server.send_signal(signal.SIGCONT)
    wait_for(lambda: (deadline() - before).total_seconds() > 5, "the time to be given back")
    gained = (deadline() - before).total_seconds()
    assert api_play.move(path, ada, bo)["version"] == 2
    gaps = sum(map(float, site.shell(OUTAGES).split()))
    assert gained <= gaps + 0.001  # Less only by what came before the turn began.


@pytest.mark.sqlite
def test_healthz_fails_while_the_system_refuses_the_sites_writes(tmp_path):
    def health():
        return httpx.get(f"{site.url}/healthz", trust_env=False).status_code

    with new_site(tmp_path, DATABASE_URL="") as site:
        server = psutil.Process(site.start("--no-worker").server.pid)
        usual = server.rlimit(psutil.RLIMIT_FSIZE)
        server.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        wait_for(lambda: health() == 503, "the site to say that it is unwell")
        server.rlimit(psutil.RLIMIT_FSIZE, usual)
        wait_for(lambda: health() == 200, "the site to recover")


def test_a_worker_killed_in_mid_send_loses_nothing(tmp_path, mailbox):
    async def hang():
        stuck.append("mail")
        await asyncio.sleep(60)

    stuck = []
    mailbox.before_accepting = hang
    with running_service() as service:
        hosts = dict.fromkeys(["LIARS_PUSH_HOSTS", "LIARS_WEBHOOK_HOSTS"], service.url)
        service.hanging |= {"/push", "/hook"}
        browser = Browser(f"{service.url}/push")
        with new_site(tmp_path, EMAIL_URL=mailbox.url, **hosts) as site:
            site.players("ada")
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
