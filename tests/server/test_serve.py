import sys
import threading

import httpx
import pytest

from games.engine.bots import LEVELS
from tests.support import api_play
from tests.support.site import new_site, wait_for


def test_the_first_start_says_where_it_is_and_how_to_become_admin(unstarted_site):
    site = unstarted_site.start()
    assert f"Liars is at {site.url}" in site.log
    assert "admin YOUR_NAME" in site.log
    missing = httpx.get(f"{site.url}/nowhere", trust_env=False)
    assert (missing.status_code, "URLconf" in missing.text) == (404, False)
    site.run("makemigrations", "--check")
    site.env["LIARS_DATA_DIR"] += "-other"
    second = site.run("serve", "--port", str(site.port), check=False)
    assert (second.returncode, "Cannot listen" in second.stderr) == (1, True)


def test_first_starts_on_one_sqlite_folder_take_turns_and_leave_one_server(unstarted_site):
    site = unstarted_site
    site.env["DATABASE_URL"] = ""
    commands = [site.spawn("migrate"), site.spawn("migrate"), site.spawn("verify")]
    servers = [site.spawn("serve", "--port", str(site.port), "--no-worker") for _ in range(2)]
    assert [each.wait(120) for each in commands] == [0, 0, 0], site.log
    wait_for(lambda: "Liars is at" in site.log, "one server to start")
    wait_for(lambda: {each.poll() for each in servers} == {None, 1}, "the other to stop")
    assert f"The data folder {site.folder / 'data'} is in use" in site.log


def test_the_worker_plays_the_bots_of_both_games(site):
    (ada,) = site.players("ada")
    for body in (
        {"game": "poker", "seats": 4, "bots": list(LEVELS), "rules": {"out_at": 4}},
        {"game": "duel", "bots": ["hard"]},
    ):
        end = api_play.play_out(api_play.create(ada, **body), ada)
        assert end["status"] == "finished"
        assert all(seat["place"] for seat in end["seats"])
    assert "replayed: 2" in site.run("verify").stdout
    site.shell("from games.matches.models import Seat; Seat.objects.update(place=2)")
    assert site.run("verify", check=False).returncode == 1


def test_beat_enforces_the_clock_and_sends_the_mail(tmp_path, migrated_site, mailbox):
    with new_site(tmp_path, like=migrated_site, EMAIL_URL=mailbox.url) as site:
        ada, bo, cy = site.players("ada", "bo", "cy")
        site.start()
        slow = api_play.create(ada, bots=["easy"], seconds_per_move=3600)
        fast = api_play.create(bo, cy, seconds_per_move=10)
        api_play.move(fast, bo, cy)
        api_play.move(fast, bo, cy)
        wait_for(lambda: ada.get(fast).json()["status"] == "finished", "the timeout")
        assert ada.get(fast).json()["last_round"]["ending"] == "timeout"
        assert mailbox.mails == []
        site.shell(
            "from games.notifications.models import Notice; from django.db.models import F\n"
            "from datetime import timedelta\n"
            "ago = F('created_at') - timedelta(minutes=2)\n"
            "Notice.objects.filter(kind='your_turn').update(created_at=ago, due_at=ago)"
        )
        wait_for(lambda: mailbox.mails, "the mail")
        assert mailbox.mails[0]["Subject"].startswith("[Your turn]")
        assert mailbox.last_link() == site.url + slow.replace("/matches/", "/m/") + "?from=notice"


def test_killing_the_server_loses_no_acknowledged_move(site):
    ada, bo = site.players("ada", "bo")
    against_bot = api_play.create(ada, bots=["easy"])
    paths = [api_play.create(ada, bo, rules={"start_cards": 1, "out_at": 8}) for _ in range(4)]
    acknowledged = {}

    def play(path):
        try:
            while True:
                acknowledged[path] = api_play.move(path, ada, bo)["version"]
        except httpx.TransportError:
            return

    threads = [threading.Thread(target=play, args=[path]) for path in paths]
    for thread in threads:
        thread.start()
    wait_for(lambda: sum(acknowledged.values()) > 20, "some moves")
    acknowledged[against_bot] = api_play.move(against_bot, ada)["version"]
    site.kill()
    for thread in threads:
        thread.join()
    site.start()
    for path, version in acknowledged.items():
        assert ada.get(path).json()["version"] >= version
    assert api_play.play_out(against_bot, ada)["status"] == "finished"
    site.run("verify")


def test_bodies_are_limited_whether_or_not_they_are_chunked(site):
    (ada,) = site.players("ada")
    assert ada.post("/matches", content=iter([b'{"game": ', b'"duel"}'])).status_code == 201
    for content in (b" " * 70_000, iter([b" " * 35_000] * 2)):
        refused = ada.post("/matches", content=content)
        assert (refused.status_code, refused.json()["code"]) == (413, "too_large")
    rosters = (b" " * size for size in (2**20, 2**20 + 1))
    statuses = [ada.post("/tournaments/none/roster", content=each).status_code for each in rosters]
    assert statuses == [404, 413]


def test_a_browser_is_refused_on_a_page_and_may_send_a_roster(site):
    def post(path):
        return httpx.post(
            site.url + path, content=b" " * 70_000, headers={"Accept": "text/html"}, trust_env=False
        )

    refused = post("/new")
    assert (refused.status_code, refused.headers["Content-Type"][:9]) == (413, "text/html")
    assert "A request may carry at most 64 KB." in refused.text
    assert post("/api/v1/matches").json()["code"] == "too_large"
    # Read whole, and then refused for want of a CSRF token.
    desks = ("/ladders/club/desk/members", "/tournaments/cup/desk/roster")
    assert [post(path).status_code for path in desks] == [403, 403]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ada:hunter2@127.0.0.1/liars"),
        ("LIARS_RATE_LIMITS", "maybe"),
    ],
)
def test_a_bad_setting_stops_the_start_with_one_sentence(unstarted_site, name, value):
    unstarted_site.env[name] = value
    stopped = unstarted_site.run("serve", check=False)
    assert (stopped.returncode, len(stopped.stderr.splitlines())) == (1, 1)
    assert stopped.stderr.startswith(name)
    assert "hunter2" not in stopped.stderr


def test_the_public_address_sets_the_host_and_secure_cookies(tmp_path, migrated_site):
    with (
        new_site(tmp_path, like=migrated_site, LIARS_URL="https://Liars.example:443/") as site,
        httpx.Client(base_url=site.start().url, trust_env=False) as client,
    ):
        assert "Liars is at https://liars.example\n" in site.log
        login = client.get("/accounts/login/", headers={"Host": "liars.example"})
        assert "Secure" in login.headers["Set-Cookie"]
        assert client.get("/", headers={"Host": "other.example"}).status_code == 400


def test_bots_that_think_for_ever_hold_up_no_timeout(tmp_path, migrated_site):
    stuck = (
        "import threading; from games.engine import bots; from liars.cli import main\n"
        "def think(*_): print('thinking', flush=True); threading.Event().wait()\n"
        "bots.choose_move = think; main()"
    )
    with new_site(tmp_path, [sys.executable, "-c", stuck], like=migrated_site) as site:
        ada, bo = site.start().players("ada", "bo")
        against_bot = api_play.create(ada, bots=["hard"])
        if ada.get(f"{against_bot}/legal-moves").json()["moves"]:
            api_play.move(against_bot, ada)
        wait_for(lambda: "thinking" in site.log, "the bot to start thinking")
        between_people = api_play.create(ada, bo, seconds_per_move=10)
        wait_for(lambda: ada.get(between_people).json()["status"] == "aborted", "the timeout")
        assert ada.get(against_bot).json()["status"] == "playing"
