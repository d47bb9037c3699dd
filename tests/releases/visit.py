"""Uses a site that came from a release's fixtures. A program, since the site has its own database.

python -m tests.releases.visit FOLDER, with the site's environment
"""

import os
import sys
from datetime import datetime, timedelta
from pathlib import Path

import django
import time_machine

os.environ["DJANGO_SETTINGS_MODULE"] = "liars.settings"
django.setup()

from allauth.mfa.models import Authenticator  # noqa: E402
from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts import encryption  # noqa: E402
from games.jobs import sweep  # noqa: E402
from games.ladders.models import Member, RatedMatch  # noqa: E402
from games.matches import heartbeat  # noqa: E402
from games.matches.models import Match  # noqa: E402
from games.notifications import sending  # noqa: E402
from games.tournaments.models import Tournament  # noqa: E402
from tests.support import releases, tournaments  # noqa: E402


def client(**headers):
    return Client(headers={"Host": "localhost", **headers})


def nobody_has_timed_out(old):
    heartbeat.renew(timezone.now)
    sweep.run(timezone.now)
    statuses = dict(Match.objects.values_list("pk", "status"))
    # An open table's wait is no clock, and runs out during an outage.
    changed = [key for key, was in old["statuses"].items() if was not in (statuses[key], "open")]
    assert changed == [], changed


def the_record_stands(old):
    call_command("verify")
    ratings = Member.objects.values_list("ladder__slug", "player__username", "rating")
    assert sorted(ratings) == sorted(map(tuple, old["ratings"]))


def logins_and_links_work(old):
    browser = client()
    browser.cookies[settings.SESSION_COOKIE_NAME] = old["session"]
    for path in old["pages"]:
        assert browser.get(path).status_code == 200, path
    assert client().get(old["signed_link"]).status_code == 200
    for session, path, words in old.get("sights", []):
        browser.cookies[settings.SESSION_COOKIE_NAME] = session
        page = browser.get(path)
        assert (page.status_code, words in page.text) == (200, True), path
    browser = client()
    browser.post("/accounts/login/", {"login": old["player"], "password": old["password"]})
    assert browser.get("/accounts/notices/").status_code == 200


def the_second_factor_is_whole_and_encrypted(release):
    stored = Authenticator.objects.get().data["secret"]
    assert encryption.decrypt(stored) == releases.two_factor_key(release)


def waiting_mail_goes():
    heartbeat.renew(timezone.now)
    sending.send_due(timezone.now)
    mails = [path.read_text() for path in settings.MAIL_DIR.iterdir()]
    assert sum("From an old release." in mail for mail in mails) == 1
    assert any("List-Unsubscribe" in mail for mail in mails)


def play_goes_on(old):
    players = [client(Authorization=f"Bearer {token}") for token in old["tokens"].values()]
    path = f"/api/v1/matches/{old['running_match']}"
    while players[0].get(path).json()["status"] == "playing":
        for player in players:
            legal = player.get(f"{path}/legal-moves").json()
            if moves := legal["moves"]:
                body = {
                    "version": legal["version"],
                    "move": "call" if "call" in moves else moves[0],
                }
                assert player.post(f"{path}/moves", body, "application/json").status_code == 200
    swiss = tournaments.play_out(Tournament.objects.get(slug=old["tournament"]))
    assert swiss.stages.count() == 2
    assert RatedMatch.objects.get(pk=old["running_match"]).state == RatedMatch.State.COUNTED
    call_command("verify")


def main():
    release = Path(sys.argv[1])
    old = releases.facts(release)
    call_command("migrate", verbosity=0)
    # Past every deadline, and within the login's year.
    with time_machine.travel(datetime.fromisoformat(old["made_at"]) + timedelta(days=100)):
        nobody_has_timed_out(old)
        the_record_stands(old)
        logins_and_links_work(old)
        the_second_factor_is_whole_and_encrypted(release)
        waiting_mail_goes()
        play_goes_on(old)


if __name__ == "__main__":
    main()
