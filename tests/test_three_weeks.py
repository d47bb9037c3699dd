"""One four-player match over three weeks, through the pages, with every deadline and message.

The expected times were worked out from the rules in docs/playing.md. In UTC, ada's quiet hours are
03:00 to 12:00, and from 14 March 02:00 to 11:00. bo's are 22:00 to 06:00, and from 28 March 21:00
to 05:00. cy's digest is at 23:00.
"""

import random
from datetime import UTC, datetime, time

import pytest
import time_machine

from accounts.actions import create_scripted_player
from games.engine import seat_order
from games.jobs import sweep
from games.matches import heartbeat, order_delay, turns, vacations
from games.matches.models import Event, Match
from games.matches.replay import first_difference
from games.notifications import sending
from games.notifications.models import Message, Notice, Preferences, Topic
from tests.support import tables
from tests.support.html import text
from tests.support.outbox import Browser, plain_text

NAMES = ("ada", "bo", "cy", "dee")


def march(day_and_time):
    return datetime.fromisoformat(f"2027-03-{day_and_time}").replace(tzinfo=UTC)


class LastSeatOpens(random.Random):
    def randrange(self, stop):
        return stop - 1


class World:
    """The site, with the time jumping to whatever falls due next."""

    def __init__(self, traveller, mailbox, service, browser):
        self.traveller, self.mailbox, self.service = traveller, mailbox, service
        self.browser = browser
        self.received = {name: [] for name in NAMES}

    def run_until(self, day_and_time):
        end = march(day_and_time)
        while (now := self._next_due()) and now <= end:
            tables.stay_up_until(now)
            self._work(now)
        tables.stay_up_until(end)
        self.traveller.move_to(end)

    def web_is_down_until(self, day_and_time):
        """The worker stays up, and finds the heartbeat stale."""
        end = march(day_and_time)
        self._work(end)
        heartbeat.renew(lambda: end)
        self._work(end)

    def _next_due(self):
        rows = (model.objects.exclude(due_at=None) for model in (Match, Event, Notice, Message))
        return min((row.due_at for due in rows for row in due), default=None)

    def _work(self, now):
        self.traveller.move_to(now)
        sweep.run(lambda: now)
        sending.send_due(lambda: now)
        stamp = f"{now:%d %H:%M}"
        for mail in self.mailbox.mails:
            words = plain_text(mail).split("\n")[1]
            self.received[mail["To"].split("@")[0]].append((stamp, mail["Subject"], words))
        for posted in self.service.json_at("/hook"):
            self.received["cy"].append((stamp, *posted["text"].split("\n")[:2]))
        for pushed in map(self.browser.read, self.service.at("/push")):
            self.received["dee"].append((stamp, pushed["title"], pushed["body"]))
        self.mailbox.mails.clear()
        self.service.requests.clear()


@pytest.fixture
def world(db, mailbox, service, monkeypatch):
    monkeypatch.setattr(turns, "_shuffler", LastSeatOpens())
    monkeypatch.setattr(seat_order, "quickest_order", lambda hours, _rng: range(len(hours)))
    for bound in ("SHORTEST_SECONDS", "LONGEST_SECONDS"):
        monkeypatch.setattr(order_delay, bound, 600)
    with time_machine.travel(march("08 15:00"), tick=False) as traveller:
        yield World(traveller, mailbox, service, Browser(f"{service.url}/push"))


def choose_settings(pages, world):
    ada, bo, cy, dee = clients = [pages(create_scripted_player(name)) for name in NAMES]
    zones = ("America/New_York", "Europe/Berlin", "Asia/Tokyo", "America/New_York")
    for client, zone in zip(clients, zones, strict=True):
        client.post("/accounts/settings/", {"time_zone": zone})
    ada.post("/accounts/time/", {"quiet_from": time(22), "quiet_until": time(7)})
    bo.post(
        "/accounts/time/",
        {"quiet_from": "23:00", "quiet_until": "07:00", "automatic_vacation": "on"},
    )
    hook = {"webhook_url": f"{world.service.url}/hook", "digest_time": "08:00"}
    cy.post("/accounts/notices/", hook | {"email": "nothing"})
    Preferences.objects.filter(player__username="cy").update(digest_topics=[Topic.TURN])
    dee.post("/accounts/notices/", {"email": "nothing", "digest_time": "08:00"})
    dee.post("/accounts/notices/push/", world.browser.subscription)
    return clients


@pytest.mark.slow
def test_three_weeks_in_three_zones(world, pages):
    ada, bo, cy, dee = choose_settings(pages, world)
    table = {
        "preset": "quick",
        "poker_ending": '"first_out"',
        "poker_open_rounds": 1,
        "seats": 4,
        "seconds_per_move": 86400,
    }
    url = ada.post("/new", table | {"opponents": "name", "name": "bo, cy, dee"}).url
    match = Match.objects.get()

    def do(when, client, action, expected_deadline=None, **fields):
        world.run_until(when)
        match.refresh_from_db()
        path = action if action.startswith("/") else f"{url}/{action}"
        page = client.post(path, {"version": match.version, **fields}, follow=True)
        assert 'class="note error" role="alert">' not in page.text.replace('alert"></p>', "")
        if expected_deadline:
            assert tables.deadline(match) == march(expected_deadline), when

    def expect(when, expected_deadline, client, *phrases):
        world.run_until(when)
        assert tables.deadline(match) == march(expected_deadline), when
        page = text(client.get(url))
        assert [phrase for phrase in phrases if phrase not in page] == []

    do("08 15:30", bo, "join")
    do("08 16:00", cy, "join")
    do("08 17:00", dee, "join", "09 17:00")
    do("08 17:00", dee, "move", "10 02:00", move="1x3")
    do("09 23:00", ada, "move", "11 14:00", move="1x4")
    do("10 12:00", bo, "move", "11 12:00", move="1x5")

    # A vacation, which a move cuts short.
    do("11 00:00", cy, "/accounts/time/vacation/", "21 12:00", days=10)
    expect("15 00:00", "21 12:00", bo, "cy is on vacation until Sun 21 Mar, 01:00 CET")
    do("18 00:00", cy, "move", "19 00:00", move="1x6")

    # An outage across dee's deadline, which leaves her a fifth of the clock. She times out.
    world.run_until("18 20:00")
    world.web_is_down_until("19 06:00")
    expect(
        "19 10:47:59", "19 10:48", dee, "The site was down for 10 hours", "+ 10 hours 48 minutes"
    )
    expect("19 10:48", "20 20:00", ada, "stands still for your quiet hours", "Round 2")
    tables.deal(match, "9S 3D", "4C 5C", "6C 7C", "8C JC QD")
    do("19 10:50", bo, "chat", text="Your go, @Ada.")
    do("19 12:00", dee, "give-time", "21 17:00", seconds=12 * 3600)
    do("20 15:00", ada, "move", "22 07:00", move="1x3")

    # A vacation in place of bo's timeout, and cy's standing order.
    do("21 01:00", cy, "order", "22 07:00", round=2, raise_to="five high")
    expect("22 07:00", "30 15:00", dee, "bo is on vacation until Mon 29 Mar, 03:00 EDT")
    do("26 10:00", bo, "move", "27 10:00", move="1x4")
    expect("26 10:09", "27 10:00", cy, "will be played for you")
    expect("26 10:11", "27 10:10", dee, "Your turn")
    do("26 20:00", dee, "move", "28 14:00", move="1x6")

    # The night on which Berlin's clocks go forward has seven quiet hours.
    do("27 20:00", ada, "move", "29 11:00", move="1x7")
    do("28 18:00", bo, "move", "29 18:00", move="1x8")
    do("29 01:00", cy, "move", "30 01:00", move="1x9")
    do("29 15:00", dee, "move", move="call")
    world.run_until("31 00:00")

    match.refresh_from_db()
    assert [seat.place for seat in match.seats.all()] == [1, 1, 1, 4]
    assert first_difference(match.pk) is None
    days_left = [vacations.days_left(seat.player, march("31 00:00")) for seat in match.seats.all()]
    assert days_left == [30, 25, 23, 30]
    assert world.received == EXPECTED


def turn(round, until):
    return f"It is your turn in round {round}. You have until {until}."


def warning(until):
    return f"It is still your turn. Your time runs out on {until}."


def challenge(until):
    terms = "Liar’s Poker, house rules, with 1 day for each turn"
    return f"ada challenges you to {terms}. The challenge stands until {until}."


ADAS, BOS = "Liar's Poker with bo, cy and dee", "Liar's Poker with ada, cy and dee"
CYS, DEES = "Liar’s Poker with ada, bo and dee", "Liar’s Poker with ada, bo and cy"
STARTED, SHARED = "The match has started.", "You share first place."
STILL = "The clock stands still for part of the time until then."
LOW = "4 hours 48 minutes left"
EXPECTED = {
    "ada": [
        ("08 17:02", f"[Your turn] {ADAS}", f"{turn(1, 'Tuesday 9 March, 21:00 EST')} {STARTED}"),
        ("09 21:12", f"[{LOW}] {ADAS}", warning("Tuesday 9 March, 21:00 EST")),
        (
            "19 11:00",
            f"[Your turn] {ADAS}",
            f"{turn(2, 'Saturday 20 March, 16:00 EDT')} bo said: “Your go, @Ada.”",
        ),
        ("26 20:02", f"[Your turn] {ADAS}", turn(2, "Sunday 28 March, 10:00 EDT")),
        ("29 15:02", f"[Ended] {ADAS}", SHARED),
    ],
    "bo": [
        ("08 15:02", f"[Challenge] {BOS}", challenge("Monday 15 March, 16:00 CET")),
        ("08 17:02", f"[Started] {BOS}", STARTED),
        ("10 06:00", f"[Your turn] {BOS}", turn(1, "Thursday 11 March, 15:00 CET")),
        ("20 15:02", f"[Your turn] {BOS}", turn(2, "Monday 22 March, 08:00 CET")),
        ("21 18:12", f"[{LOW}] {BOS}", f"{warning('Monday 22 March, 08:00 CET')} {STILL}"),
        (
            "22 07:02",
            "You are on vacation",
            "Your time was about to run out, so a vacation began instead. "
            "It lasts until Monday 29 March, 09:00 CEST, or until you move. "
            "A clock that it does not stop runs on, and its table says so.",
        ),
        ("27 20:02", f"[Your turn] {BOS}", turn(2, "Monday 29 March, 13:00 CEST")),
        ("29 15:02", f"[Ended] {BOS}", SHARED),
    ],
    "cy": [
        ("08 15:02", f"Challenge: {CYS}", challenge("Tuesday 16 March, 00:00 JST")),
        ("08 17:02", f"Started: {CYS}", STARTED),
        ("10 23:00", f"Your turn: {CYS}", turn(1, "Thursday 11 March, 21:00 JST")),
        ("28 23:00", f"Your turn: {CYS}", turn(2, "Tuesday 30 March, 03:00 JST")),
        ("29 15:02", f"Ended: {CYS}", SHARED),
    ],
    "dee": [
        ("08 15:02", f"Challenge: {DEES}", challenge("Monday 15 March, 11:00 EDT")),
        ("18 00:02", f"Your turn: {DEES}", turn(1, "Thursday 18 March, 20:00 EDT")),
        ("18 19:12", f"{LOW}: {DEES}", warning("Thursday 18 March, 20:00 EDT")),
        ("19 06:00", f"{LOW}: {DEES}", warning("Friday 19 March, 06:48 EDT")),
        (
            "19 10:50",
            f"Out of time: {DEES}",
            "Your time ran out in round 1, so you lost the round and take a card.",
        ),
        ("26 10:12", f"Your turn: {DEES}", turn(2, "Saturday 27 March, 06:10 EDT")),
        ("29 01:02", f"Your turn: {DEES}", turn(2, "Monday 29 March, 21:00 EDT")),
    ],
}
