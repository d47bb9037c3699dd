"""What pages say of how long play will take."""

import re
from datetime import timedelta

import pytest
import time_machine

from games.engine.clocks import DAY, HOUR, MINUTE
from games.matches.models import Event
from games.matches.reliability import mean_replies
from games.tournaments import length
from games.web.tags.length import nearest_duration
from tests.support import rooms, tables, tournaments
from tests.support.html import text
from tests.support.times import NOON, at

TABLE = {"preset": "classic", "opponents": "lobby", "seats": 2, "seconds_per_move": DAY}
OWN_REPLIES = "That goes by how soon these players usually reply."


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(NOON, tick=False):
        yield


def reply_in(seconds, *players, moves_a_turn=1, **terms):
    """Each has had five turns."""
    match = tables.start(*players, now=at(days=-30), **terms)
    moves = [(player, n) for player in players * 5 for n in range(moves_a_turn)]
    Event.objects.bulk_create(
        Event(
            match=match,
            version=version,
            kind="bid",
            at=at(days=-30, minutes=version),
            replier=player,
            reply_seconds=None if n else seconds,
        )
        for version, (player, n) in enumerate(moves, match.version + 1)
    )


def days(page):
    return int(re.search(r"bout (\d+) days", text(page))[1])


def test_the_form_gives_days_for_its_choices_and_suggests_a_shorter_preset(ada, pages):
    def estimate(**choices):
        return text(pages(ada).post("/new/estimate", TABLE | choices))

    assert "About 2 days, with 3 rounds at once. That is if" in text(pages(ada).get("/new"))
    assert re.fullmatch(
        r"About [45] days, with 4 rounds at once. That is if everyone looks in two or three "
        r"times a day. If every turn takes the whole clock, 2\d days.",
        estimate(seats=4),
    )
    assert "That is long. Quick takes" in estimate(seats=4, poker_open_rounds=1)
    assert estimate(seats=4, poker_out_at=4) == estimate(seats=4, preset="quick")
    assert estimate(opponents="name") == estimate()
    assert re.match(r"About \d hours.* half their time", estimate(seconds_per_move=HOUR))
    for at_once in ({"seconds_per_move": 120}, {"opponents": "bots"}):
        assert re.fullmatch(r"About \d minutes.* in one sitting.", estimate(**at_once))
    assert estimate(seats=8, poker_out_at=8) == estimate(preset="chess") == ""
    without_scripts = pages(ada).post("/new", TABLE | {"seats": 4, "estimate": ""})
    assert estimate(seats=4) in text(without_scripts)


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(5, "1 minute"), (HOUR - 9, "1 hour"), (20 * HOUR, "20 hours"), (45 * HOUR, "2 days")],
)
def test_an_estimate_is_rounded_to_the_nearest(seconds, words):
    assert nearest_duration(seconds) == words


@pytest.mark.both_databases
def test_a_mean_reply_is_on_like_clocks_and_counts_a_turn_once(ada, bo, cy, dee):
    reply_in(2 * HOUR, ada, bo, moves_a_turn=3)
    reply_in(4 * HOUR, ada, cy)
    reply_in(9, ada, bo, seconds_per_move=MINUTE)
    Event.objects.filter(replier=cy).earliest("at").delete()
    assert mean_replies([bo.pk, cy.pk, dee.pk], DAY) == [2 * HOUR]
    assert mean_replies([bo.pk], HOUR) == [HOUR]
    assert mean_replies([ada.pk], 30) == [9]


def test_waiting_tables_rooms_and_entrants_go_by_their_players_replies(ada, bo, boss, pages):
    table = tables.open_table(ada, challenged=[bo])
    room = rooms.open_room(ada, bo, pace="days")
    cup = tournaments.create(boss)
    tournaments.add(cup, ada, bo)
    visits = [(bo, f"/m/{table.pk}"), (bo, f"{room.path}/room")]
    visits.append((boss, f"{cup.get_absolute_url()}/desk"))
    before = [pages(player).get(path) for player, path in visits]
    reply_in(20 * HOUR, ada, bo)
    after = [pages(player).get(path) for player, path in visits]
    for usual, own in zip(before, after, strict=True):
        assert days(own) >= 3 * days(usual)
    assert [OWN_REPLIES in text(page) for page in (before[0], after[0])] == [False, True]


def test_an_organiser_sees_the_likely_end_before_and_after_the_start(ada, bo, cy, dee, boss, pages):
    form = pages(boss).get("/tournaments/new")
    end = at(seconds=form.context["estimate"].usual_seconds)
    assert days(form) <= 30
    assert f"Started now, it would end around {end.day} July 2027." in text(form)
    choices = TABLE | {"format": "swiss", "cycles": 1, "best_of": 1, "half_point_byes": 0}
    later = choices | {"starts_at": "2027-08-01T12:00"}
    estimate = pages(boss).post("/tournaments/new/estimate", later)
    assert f"It is likely to end around {end.day} August 2027." in text(estimate)

    cup = tournaments.start(boss, [ada, bo, cy, dee], stage_count=3, stage_seconds=2 * DAY)
    desk = pages(boss).get(f"{cup.get_absolute_url()}/desk")
    assert "The tournament is likely to end around 7 July 2027." in text(desk)
    tournaments.favourites_win(cup, now=at(hours=1))
    cup.refresh_from_db()
    left = length.for_field(cup, list(cup.active_entrants), at(hours=5)).ends_at - at(hours=1)
    assert left == timedelta(days=4)
