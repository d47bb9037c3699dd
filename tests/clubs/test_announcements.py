from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import relations
from games import player_actions
from games.clubs import announcements, calendar_feed, webhook
from games.clubs.models import CalendarKey
from games.matches.errors import Forbidden, InvalidInput, TooMany
from games.notifications import daily_limits, group_webhooks, preferences
from games.notifications.announcements import MOST_A_DAY, standing
from games.notifications.models import Group, Notice
from games.rooms import actions as rooms
from games.rooms import webhook as room_webhook
from tests.support import clubs, outbox, tournaments
from tests.support.html import text
from tests.support.times import NOON

DISCORD, SLACK = "/api/webhooks/1/secret", "/services/T/B/secret"


def at(minutes):
    return NOON + timedelta(minutes=minutes)


@pytest.fixture
def club(ada, bo, cy, dee):
    return clubs.private(ada, bo, cy, dee)


def listen(service, *players):
    for player in players:
        preferences.set_webhook(player, f"{service.url}/{player.username}")


def heard(service):
    return {request.path[1:] for request in service.requests}


def test_mail_gets_readable_text(club, ada, bo, mailbox):
    announcements.announce(club.pk, "**Friday** {0}\n- [map](https://a.test/)", ada, NOON)
    outbox.run_at(at(3))
    (mail,) = (each for each in mailbox.mails if bo.email in each["to"])
    assert "The Club: an announcement" in mail["subject"]
    assert "Friday {0}\n\n• map (https://a.test/)\n" in outbox.plain_text(mail)
    assert "Friday {0}<br>" in mail.get_body(["html"]).get_content()


@pytest.mark.on_postgres
def test_it_reaches_only_members_who_still_want_it(club, ada, bo, cy, dee, boss, service):
    listen(service, ada, bo, cy, dee, boss)
    relations.add(cy, relations.Kind.BLOCK, ada)
    announcements.announce(club.pk, "Hello", ada, NOON)
    clubs.add(club, dee, status="left")
    outbox.run_at(at(3))
    assert heard(service) == {"bo"}


def test_a_day_holds_only_so_many(club, ada, bo, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(daily_limits, "MOST_NEWS_A_DAY", 2)
    for number in range(MOST_A_DAY):
        announcements.announce(club.pk, f"Number {number}", ada, NOON)
    assert Notice.objects.filter(player=bo).count() == 2
    announcements.take_down(club.pk, standing(club)[0].pk, ada, NOON)
    with pytest.raises(TooMany):
        announcements.announce(club.pk, "One more", ada, NOON)


def test_bad_announcements_are_refused(club, ada, bo):
    for words in ("", "#", "x" * 2001):
        with pytest.raises(InvalidInput, match="1 to 2,000"):
            announcements.announce(club.pk, words, ada, NOON)
    with pytest.raises(Forbidden):
        announcements.announce(club.pk, "Hello", bo, NOON)


@pytest.mark.on_postgres
def test_one_that_is_taken_down_is_not_tried_again(club, ada, bo, service):
    listen(service, bo)
    webhook.set_address(club.pk, service.url + SLACK, ada, NOON)
    outbox.run_at(NOON)
    announcements.announce(club.pk, "Oops", ada, at(1))
    service.answers = dict.fromkeys(["/bo", SLACK], (500, {}))
    outbox.run_at(at(4))
    assert sum(b"Oops" in request.body for request in service.requests) == 2
    announcements.take_down(club.pk, standing(club).get().pk, ada, at(5))
    service.requests.clear()
    outbox.run_at(at(30))
    assert service.requests == []


def test_the_channel_gets_each_once_with_no_pings_or_markup(club, ada, service):
    webhook.set_address(club.pk, service.url + DISCORD, ada, NOON)
    outbox.run_at(NOON)
    announcements.announce(club.pk, "@everyone <@1> ||a||", ada, at(1))
    announcements.announce(club.pk, "[Safe](https://a.test/)", ada, at(1))
    for minute in (2, 3, 4):
        outbox.run_at(at(minute))
    hello, first, second = service.json_at(DISCORD)
    assert "will post its announcements" in hello["content"]
    assert first["content"].splitlines()[1] == r"\@everyone \<\@1\> \|\|a\|\|"
    assert first["allowed_mentions"] == {"parse": []}
    assert second["content"].splitlines()[1] == "Safe (<https://a.test/>)"

    webhook.set_address(club.pk, service.url + SLACK, ada, at(5))
    announcements.announce(club.pk, "<!channel>", ada, at(5))
    outbox.run_at(at(6))
    assert "\n&lt;!channel&gt;\n" in service.json_at(SLACK)[0]["text"]


def test_a_private_clubs_webhook_goes_with_whoever_connected_it(club, ada, bo, service):
    clubs.add(club, bo, is_organiser=True)
    webhook.set_address(club.pk, service.url + SLACK, bo, NOON)
    clubs.add(club, bo, status="removed", is_organiser=False)
    announcements.announce(club.pk, "Between us", ada, NOON)
    outbox.run_at(at(1))
    state = group_webhooks.state_of(Group(club_id=club.pk))
    assert (service.requests, state.service) == ([], "")
    assert "has left the club" in state.problem


def test_a_promoted_rooms_channel_becomes_the_clubs(club, ada, service):
    room = rooms.open_room(ada, NOON)
    room_webhook.set_address(room.pk, ada, service.url + SLACK, NOON)
    webhook.take_over(room, club, ada, NOON)
    assert group_webhooks.address_of(Group(club_id=club.pk)) == service.url + SLACK


def test_the_pages_show_it_until_it_is_taken_down(club, ada, bo, pages):
    cup = tournaments.create(ada, club=club)
    places = {
        "/clubs/the-club/desk/news": ("/clubs/the-club", "/clubs/the-club/announcements"),
        f"/tournaments/{cup.slug}/desk": (cup.get_absolute_url(), f"/tournaments/{cup.slug}/log"),
    }
    organiser, member = pages(ada), pages(bo)
    for subject, (desk, shown_at) in zip((club, cup), places.items(), strict=True):
        organiser.post(desk, {"act": "announce", "text": "**Bring** <b>snacks</b>"})
        for path in shown_at:
            assert "<strong>Bring</strong> &lt;b&gt;snacks" in member.get(path).text
        organiser.post(desk, {"act": "take_down", "announcement": standing(subject).get().pk})
        for path in shown_at:
            assert "snacks" not in member.get(path).text


def test_its_author_can_download_it_and_it_outlasts_their_account_but_not_their_name(
    club, ada, bo, pages
):
    for words in ("Oops", "Bring snacks"):
        announcements.announce(club.pk, words, ada, NOON)
    announcements.take_down(club.pk, standing(club).last().pk, ada, NOON)
    calendar_feed.renew_key(club, ada, NOON)
    data = pages(ada).get("/accounts/data/download/").json()
    written = [(line["club__slug"], line["text"]) for line in data["club_log"]]
    assert written[:2] == [("the-club", "Oops"), ("the-club", "Bring snacks")]
    assert [each["member__club__slug"] for each in data["club_calendars"]] == ["the-club"]

    player_actions.delete_account(ada, at(1))
    assert f"Bring snacks Former player {ada.pk}" in text(pages(bo).get("/clubs/the-club"))
    assert not CalendarKey.objects.exists()


@pytest.mark.on_postgres
def test_a_members_front_page_points_to_the_weeks_news(club, ada, bo, cy, dee, pages):
    def is_told(player):
        return "News today" in text(pages(player).get("/"))

    announcements.announce(club.pk, "Stale", ada, timezone.now() - timedelta(days=8))
    assert "News" not in text(pages(bo).get("/"))
    relations.add(cy, relations.Kind.BLOCK, ada)
    clubs.add(club, dee, status="asking")
    announcements.announce(club.pk, "Fresh", ada, timezone.now())
    assert [is_told(each) for each in (bo, cy, dee)] == [True, False, False]
    announcements.take_down(club.pk, standing(club)[0].pk, ada, timezone.now())
    assert not is_told(bo)
