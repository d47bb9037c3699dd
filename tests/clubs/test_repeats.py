from datetime import UTC, datetime
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from games.clubs import editions, repeats, schedule
from games.clubs.models import Repeat
from games.engine.clocks import DAY
from games.matches.errors import Forbidden, InvalidInput
from games.notifications.models import Notice
from games.tournaments import ending, leaving, organising
from tests.support import clubs, tournaments

LONDON = ZoneInfo("Europe/London")


def on(month, day, hour=19):
    return datetime(2027, month, day, hour, tzinfo=LONDON).astimezone(UTC)


@pytest.fixture
def club(ada, bo, cy):
    ada.time_zone = "Europe/London"
    ada.save()
    return clubs.private(ada, bo, cy)


def monthly(club, by, call="enter", **more):
    chosen = {"name": "Cup", "game": "poker", "format": "swiss", "seconds_per_move": DAY}
    chosen |= {"starts_at": on(1, 31), **more}
    return repeats.create_tournament(club, chosen, call, "month", by, on(1, 20))[0]


def latest_at(first, now):
    tournaments.run(first, now)
    return Repeat.objects.get().latest


def field(tournament):
    return {each.player.username: each.status for each in tournament.entrants.all()}


@pytest.mark.parametrize(
    ("period", "first", "later"),
    [
        ("month", on(1, 31), [on(2, 28), on(3, 31), on(4, 30)]),
        ("week", on(3, 21), [on(3, 28), on(4, 4)]),
        # The clocks skip that hour on 28 March.
        ("week", on(3, 21, 1), [on(3, 28, 2), on(4, 4, 1)]),
    ],
)
def test_the_day_and_the_local_time_are_kept(period, first, later):
    repeat = Repeat(period=period, counted_from=first, time_zone="Europe/London")
    assert list(islice(schedule.starts(repeat), 1, len(later) + 1)) == later


@pytest.mark.on_postgres
def test_each_is_made_filled_and_started_by_itself(club, ada, cy, dee):
    first = monthly(club, ada, cap=8)
    assert latest_at(first, on(1, 30)) == first
    second = latest_at(first, on(1, 31))
    assert (first.name, first.status) == ("Cup, January 2027", "playing")
    assert (second.name, second.starts_at) == ("Cup, February 2027", on(2, 28))
    assert (second.club, second.cap, second.stage_count, field(second)) == (club, 8, None, {})

    clubs.add(club, dee)
    clubs.add(club, cy, status="left")
    organising.change(second.pk, {"cap": 6}, ada, "Smaller", on(2, 1))
    assert field(latest_at(first, on(2, 21, 18))) == {}
    for _ in range(2):
        editions.tend(second.edition.repeat_id, on(2, 21))
    assert field(second) == dict.fromkeys(["ada", "bo", "dee"], "entered")

    third = latest_at(second, on(2, 28))
    assert (second.status, third.starts_at, third.cap) == ("playing", on(3, 31), 6)
    assert club.tournaments.count() == 3


def test_the_first_also_takes_newcomers_but_nobody_who_withdrew(club, ada, cy, dee):
    first = monthly(club, ada)
    leaving.leave(first.pk, cy, "", on(1, 21))
    clubs.add(club, dee)
    latest_at(first, on(1, 24))
    assert field(first) == {"ada": "entered", "bo": "entered", "cy": "withdrawn", "dee": "entered"}


def test_after_an_outage_the_club_has_notice_and_missed_ones_are_skipped(club, ada):
    first = monthly(club, ada)
    latest_at(first, on(1, 31))
    second = latest_at(first, on(5, 10, 12))
    assert (second.status, second.starts_at, len(field(second))) == ("open", on(5, 11), 3)
    assert latest_at(second, on(5, 11)).starts_at == on(5, 31)


def test_one_with_too_few_players_gives_way_to_the_next(club, ada):
    first = monthly(club, ada, "invite")
    second = latest_at(first, on(1, 31))
    assert (first.status, second.starts_at) == ("open", on(2, 28))
    latest_at(first, on(2, 21))
    assert (first.status, set(field(second).values())) == ("cancelled", {"invited"})


def test_another_organiser_takes_over_and_with_none_it_stops(club, ada, bo):
    first = monthly(club, ada)
    clubs.add(club, bo, is_organiser=True)
    clubs.add(club, ada, status="left", is_organiser=False)
    second = latest_at(first, on(1, 31))
    assert second.organiser == bo
    with pytest.raises(Forbidden):
        ending.cancel(second.pk, ada, "Mine", on(2, 1))

    bo.suspended_until = on(12, 1)
    bo.save()
    latest_at(first, on(2, 21))
    assert Repeat.objects.get().is_stopped
    assert Notice.objects.filter(player=bo, subject="Cup no longer repeats").exists()


def test_cancelling_skips_one_and_stopping_ends_it(club, ada):
    first = monthly(club, ada)
    ending.cancel(first.pk, ada, "Snow", on(1, 21))
    second = latest_at(first, on(1, 21))
    assert second.starts_at == on(2, 28)
    repeats.stop(first, ada, on(1, 22))
    assert latest_at(second, on(4, 1)) == second
    assert second.status == "cancelled"


def test_the_plan_can_change_and_saving_it_keeps_the_31st(club, ada):
    first = monthly(club, ada)
    repeats.set_plan(first, repeats.Plan("Pot", "month", "invite", on(2, 28)), ada, on(1, 21))
    assert latest_at(first, on(1, 31)).name == "Pot, February 2027"
    assert Repeat.objects.get().next_at == on(3, 31)

    with pytest.raises(InvalidInput, match="after Sunday 28 February"):
        repeats.set_plan(first, repeats.Plan("Pot", "week", "enter", on(2, 5)), ada, on(2, 1))
    repeats.set_plan(first, repeats.Plan("Pot", "week", "enter", on(3, 5)), ada, on(2, 1))
    latest_at(first, on(2, 25))
    assert latest_at(first, on(2, 28)).name == "Pot, 5 March 2027"


def test_a_repeat_needs_a_start_and_room_for_its_date(club, ada):
    with pytest.raises(InvalidInput, match="needs a time"):
        monthly(club, ada, starts_at=None)
    with pytest.raises(InvalidInput, match="1 to 55"):
        monthly(club, ada, name="x" * 56)
    assert not club.tournaments.exists()
