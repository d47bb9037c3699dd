"""The pages for clocks, orders and settings."""

import re
from datetime import time

import pytest
import time_machine
from django.test import Client

from accounts.models import Player
from games.matches import heartbeat, vacations
from games.matches.models import ClockCredit, Heartbeat
from tests.support import tables
from tests.support.html import HTMX, field, text
from tests.support.outbox import run_at
from tests.support.times import NOON, at

pytestmark = pytest.mark.on_postgres


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


def post(client, match, action, **fields):
    return client.post(f"/m/{match.pk}/{action}", fields, follow=True)


def test_the_table_explains_its_deadline(ada, bo, pages, clock):
    Player.objects.update(quiet_from=time(22), quiet_until=time(6), time_zone="Europe/Berlin")
    match = tables.start(*Player.objects.all(), pauses_weekends=True)
    _, waiting = tables.in_turn_order(match)
    tables.stay_up_until(at(hours=1))
    heartbeat.renew(lambda: at(hours=3))
    clock.move_to(at(hours=3))
    page = text(post(pages(waiting), match, "give-time", version=1, seconds=12 * 3600))
    assert "The site was down for 2 hours of this turn" in page
    assert (
        "1 day from Thu 1 Jul, 14:00 CEST "
        "+ 2 hours the site was down, Thu 1 Jul, 15:00 CEST to Thu 1 Jul, 17:00 CEST "
        "+ 12 hours time was given "
        "+ 22 hours quiet hours (3 times) "
        "+ 1 day 18 hours the weekend, Sat 3 Jul, 00:00 CEST to Mon 5 Jul, 00:00 CEST "
        "Time runs out Mon 5 Jul, 20:00 CEST"
    ) in page


def test_the_table_says_when_a_vacation_does_not_stop_its_clock(ada, bo, pages, clock):
    Player.objects.update(automatic_vacation=True)
    match = tables.start(ada, bo)
    mover = Player.objects.get(pk=match.turn_player_id)
    tables.sweep_at(at(days=1))
    clock.move_to(at(days=2))
    assert "runs on" not in text(pages(mover).get(f"/m/{match.pk}"))
    vacations.start_in_place_of_timeout(mover, at(days=8, hours=1))
    clock.move_to(at(days=8, hours=2))
    assert "so it keeps running" in text(pages(mover).get(f"/m/{match.pk}"))


def test_a_short_gap_is_explained_but_not_announced(ada, bo, pages):
    match = tables.start(ada, bo)
    tables.stay_up_until(NOON)
    heartbeat.renew(lambda: at(seconds=20))
    page = text(pages(ada).get(f"/m/{match.pk}"))
    assert ("+ 20 seconds the site was down" in page, "The site was down" in page) == (True, False)


def test_pausing_and_resuming_from_the_page(ada, bo, pages):
    match = tables.start(ada, bo)
    url, hers, his = f"/m/{match.pk}", pages(ada), pages(bo)
    shown = {"stamp": field(his.get(url), "stamp")}
    assert "You offer to pause" in text(post(hers, match, "propose", kind="pause"))
    update = his.get(f"{url}/updates", shown, headers=HTMX)
    assert "ada offers to pause until anyone resumes. Waiting for bo." in text(update)
    paused = text(post(his, match, "answer", offer=field(update, "offer"), agree=""))
    assert "When play resumes, there will be 1 day on the clock" in paused
    assert "2028" not in paused
    assert "Time runs out Fri 2 Jul, 12:00 UTC" in text(post(hers, match, "propose", kind="resume"))


@pytest.mark.parametrize(
    ("until", "answer"),
    [
        ("2027-07-05", "pause until Mon 5 Jul, 12:00 JST"),
        ("2027-07-01", "in the future"),
        ("9999-12-31", "within 365 days"),
        ("0001-01-01", "in the future"),
        ("soon", "year-month-day"),
    ],
)
def test_a_pause_ends_at_noon_for_the_offerer(ada, bo, pages, until, answer):
    Player.objects.update(time_zone="Asia/Tokyo")
    match = tables.start(ada, bo)
    assert answer in text(post(pages(ada), match, "propose", kind="pause", until=until))


def test_calling_off_from_the_page(ada, bo, cy, pages):
    match = tables.start(ada, bo)
    offer = field(post(pages(ada), match, "propose", kind="call_off"), "offer")
    assert "no seat" in text(post(pages(cy), match, "answer", offer=offer, agree=""))
    assert "Called off" in text(post(pages(bo), match, "answer", offer=offer, agree=""))
    assert "Called off" in text(pages(ada).get("/"))


def test_without_scripts_a_typo_in_an_order_loses_no_typing(ada, bo, pages):
    match = tables.start(ada, bo)
    order = {"round": 1, "call_from": "three queens", "raise_to": "two acse"}
    page = post(pages(tables.in_turn_order(match)[1]), match, "order", **order)
    kept = re.findall(r'name="(call_from|raise_to)"\s+value="([^"]*)"', page.text)
    assert kept == [("call_from", "three queens"), ("raise_to", "two acse")]
    assert 'class="order" open' in page.text


def test_a_test_notice_goes_to_the_webhook_that_was_just_typed(ada, pages, service):
    choices = {"digest_time": "08:00", "webhook_url": f"{service.url}/new", "test": ""}
    first, second = (pages(ada).post("/accounts/notices/", choices, follow=True) for _ in range(2))
    assert "A test is queued for: Webhook." in text(first)
    assert "No test was sent, since you can send only one a minute" in text(second)
    run_at(NOON)
    assert [each.path for each in service.requests] == ["/new"]


@pytest.mark.parametrize(
    ("has_server", "is_confirmed", "answer"),
    [(True, True, "queued for: Email."), (True, False, "No test"), (False, True, "No test")],
)
def test_a_test_by_mail_needs_a_server_and_a_confirmed_address(
    ada, pages, settings, has_server, is_confirmed, answer
):
    settings.SMTP = {"host": "127.0.0.1"} if has_server else None
    ada.emailaddress_set.update(email="ada@example.test", verified=is_confirmed)
    choices = {"digest_time": "08:00", "test": ""}
    assert answer in text(pages(ada).post("/accounts/notices/", choices, follow=True))


def test_a_rehearsal_sends_no_test(ada, pages, service):
    Heartbeat.objects.create(pk=1, at=NOON, is_rehearsal=True)
    choices = {"digest_time": "08:00", "webhook_url": f"{service.url}/new", "test": ""}
    assert "No test was sent" in text(pages(ada).post("/accounts/notices/", choices, follow=True))


def test_others_bids_leave_a_half_typed_order_alone(ada, bo, cy, pages):
    match = tables.start(ada, bo, cy)
    client, url = pages(tables.in_turn_order(match)[2]), f"/m/{match.pk}"
    shown = {name: field(client.get(url), name) for name in ("stamp", "order_stamp")}
    tables.play(match, "1x3")
    assert 'id="order"' not in client.get(f"{url}/updates", shown, headers=HTMX).text
    tables.play(match, "call")
    late = client.post(f"{url}/order", shown | {"round": 1, "call_from": "KK"}, headers=HTMX)
    assert "That round has ended" in text(late)
    assert 'id="order"' in late.text


@pytest.mark.parametrize(
    ("start", "end", "answer"),
    [
        ("22:00", "08:00", "Saved"),
        ("", "", "Saved"),
        ("22:00", "08:01", "at most 10 hours, and that is 10 hours 1 minute"),
        ("08:00", "22:00", "at most 10 hours"),
        ("22:00", "", "two different times"),
        ("22:00", "22:00", "two different times"),
        ("late", "08:00", "valid time"),
    ],
)
def test_quiet_hours_last_at_most_ten(ada, pages, start, end, answer):
    page = pages(ada).post(
        "/accounts/time/", {"quiet_from": start, "quiet_until": end}, follow=True
    )
    ada.refresh_from_db()
    assert answer in text(page)
    assert (ada.quiet_from is not None) == (answer == "Saved" and start != "")


def test_a_vacation_is_switched_on_and_off_by_post_and_shows_on_the_profile(ada, pages):
    client = pages(ada)
    client.get("/accounts/time/vacation/?days=3")
    assert vacations.ends_at(ada, NOON) is None
    client.post("/accounts/time/vacation/", {"days": 3})
    assert "On vacation until Sun 4 Jul, 12:00 UTC" in text(Client().get("/players/ada"))
    assert "29 of 30" in text(client.post("/accounts/time/vacation/", {"end": ""}, follow=True))


def test_an_admin_pauses_the_site_and_rules_on_a_match(ada, bo, cy, pages):
    match, switch = tables.start(ada, bo), "/admin/matches/clockcredit/"
    Player.objects.filter(pk=bo.pk).update(is_staff=True)
    Player.objects.filter(pk=cy.pk).update(is_staff=True, is_superuser=True)
    assert pages(bo).post(switch, {"reason": "Fun"}).status_code == 403
    assert "Give a reason" in text(pages(cy).post(switch, {"pause": ""}, follow=True))
    assert not ClockCredit.objects.exists()
    assert "Resume every clock" in pages(cy).post(switch, {"reason": "Move"}, follow=True).text
    assert "An admin has paused every clock" in text(pages(ada).get(f"/m/{match.pk}"))
    pages(cy).post(switch, {"reason": "Moved\0", "resume": ""})
    ruling = {"action": "add_time", "_selected_action": match.pk, "index": 0}
    assert "Give a reason" in text(pages(cy).post("/admin/matches/match/", ruling, follow=True))
    pages(cy).post("/admin/matches/match/", ruling | {"reason": "Illness"})
    assert tables.deadline(match) == at(days=2)
