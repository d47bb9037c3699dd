from datetime import timedelta

import icalendar
import pytest
from django.test import Client
from django.utils import timezone

from games.clubs import calendar_feed, repeats
from games.engine.clocks import DAY
from games.ladders.models import Ladder
from liars.ops.logs.redaction import scrub
from tests.support import clubs, tournaments


@pytest.fixture
def club(ada, bo):
    return clubs.private(ada, bo, name="The Club")


def events(club, now):
    found = icalendar.Calendar.from_ical(calendar_feed.feed(club, now)).events
    return {str(event["uid"]).partition("@")[0]: event for event in found}


@pytest.mark.on_postgres
def test_a_repeat_keeps_its_uid_when_it_is_made_and_when_it_is_cancelled(club, ada):
    now = timezone.now().replace(microsecond=0)
    start, name = now + timedelta(days=1), "A; b, c"
    chosen = {"name": name, "game": "poker", "format": "swiss", "seconds_per_move": DAY}
    chosen |= {"starts_at": start, "about": "One\r\nEND:VEVENT"}
    first = repeats.create_tournament(club, chosen, "enter", "week", ada, now)[0]
    Ladder.objects.create(slug="l", name="Rungs", club=club, season_ends_at=start)

    before = events(club, now)
    one, season, two, *later = before
    assert (len(later), before[season]["summary"]) == (2, "Rungs: season 1 ends")
    assert before[one]["summary"] == first.name
    assert before[one]["description"].startswith("One\nEND:VEVENT\n")
    assert before[two].start == start + timedelta(weeks=1)

    tournaments.run(first, start)
    made = events(club, start)
    assert list(made)[:5] == list(before)
    assert "/tournaments/" in made[two]["url"]

    repeats.stop(first, ada, start)
    stopped = events(club, start)
    assert [str(stopped[key]["status"]) for key in made] == ["CONFIRMED"] * 2 + ["CANCELLED"] * 4
    assert all(stopped[key]["sequence"] > made[key]["sequence"] for key in (two, *later))


def test_a_members_address_needs_no_cookie_and_lasts_until_they_renew_it_or_leave(club, bo, pages):
    def renew():
        page = pages(bo).post("/clubs/the-club/calendar", {"act": "renew"}, follow=True)
        path = f"/clubs/the-club/calendar/{calendar_feed.key_of(club, bo)}.ics"
        assert path in page.text
        return path

    app, old, path = Client(), renew(), renew()
    assert app.get(path)["Content-Type"] == "text/calendar; charset=utf-8"
    assert app.get(old).status_code == app.get("/clubs/the-club/calendar.ics").status_code == 404
    assert scrub(path) == "/clubs/the-club/calendar/[hidden].ics"
    for status in ("left", "joined"):
        clubs.add(club, bo, status=status)
        assert app.get(path).status_code == 404


def test_an_open_club_has_one_address_for_everyone(ada):
    clubs.create(ada)
    assert "/clubs/the-club/calendar.ics" in Client().get("/clubs/the-club/calendar").text
    assert "X-WR-CALNAME:The Club" in Client().get("/clubs/the-club/calendar.ics").text
