from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from math import ceil
from zoneinfo import ZoneInfo

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from games.engine import clocks
from games.engine.clocks import DAY, HOUR, Credit, Reason, Turn
from games.engine.local_time import QuietHours

NOON = datetime(2027, 1, 5, 12, tzinfo=UTC)  # A Tuesday.
BERLIN_NIGHT = QuietHours("Europe/Berlin", time(22), time(8))
STEP = timedelta(minutes=15)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def hours(count):
    return timedelta(hours=count)


def credit(reason, start, end, adds=0):
    return Credit(reason, NOON + hours(start), NOON + hours(end), hours(adds))


def hours_until_deadline(turn, *credits):
    return (clocks.deadline(turn, credits).at - NOON) / hours(1)


@pytest.mark.parametrize(
    ("started", "deadline"),
    [
        ("2027-01-05 19:00", "2027-01-06 09:00"),
        ("2027-01-05 23:00", "2027-01-06 11:00"),  # It starts in the night.
        ("2027-01-05 17:00", "2027-01-05 21:00"),  # It runs out as the night begins.
        ("2027-03-27 19:00", "2027-03-28 08:00"),  # The night that is an hour short.
        ("2027-10-30 18:00", "2027-10-31 09:00"),  # The night that is an hour long.
    ],
)
def test_quiet_hours_follow_the_wall_clock(started, deadline):
    assert clocks.deadline(Turn(utc(started), 4 * HOUR, BERLIN_NIGHT)).at == utc(deadline)


@pytest.mark.parametrize(
    ("start", "end", "started", "deadline"),
    [
        (time(2, 30), time(7), "2027-03-28 00:45", "2027-03-28 05:15"),  # 02:30 is skipped.
        (time(23), time(2, 30), "2027-10-30 22:00", "2027-10-31 01:30"),  # 02:30 comes twice.
        (time(2, 10), time(3), "2027-03-28 00:45", "2027-03-28 01:45"),  # All of it is skipped.
    ],
)
def test_quiet_hours_that_touch_the_changed_hour(start, end, started, deadline):
    turn = Turn(utc(started), HOUR, QuietHours("Europe/Berlin", start, end))
    assert clocks.deadline(turn).at == utc(deadline)


@pytest.mark.parametrize(
    ("clock", "is_stopped"), [(HOUR - 1, False), (HOUR, True), (DAY, True), (DAY + 1, False)]
)
def test_quiet_hours_stop_clocks_of_one_to_twenty_four_hours(clock, is_stopped):
    turn = Turn(utc("2027-01-05 23:00"), clock, BERLIN_NIGHT)
    assert bool(clocks.deadline(turn).gains) == is_stopped


@pytest.mark.parametrize(
    ("clock", "allowed", "gained"), [(DAY, True, 48), (DAY, False, 0), (DAY - HOUR, True, 0)]
)
def test_a_vacation_stops_clocks_of_a_day_or_more(clock, allowed, gained):
    turn = Turn(NOON, clock, allows_vacation=allowed)
    assert hours_until_deadline(turn, credit(Reason.VACATION, 1, 49)) == clock / HOUR + gained


def test_the_weekend_is_the_hosts():
    friday_evening = Turn(utc("2027-01-08 20:00"), 2 * HOUR)
    deadlines = [
        clocks.deadline(replace(friday_evening, weekend_zone=zone)).at
        for zone in ("America/New_York", "Asia/Tokyo")
    ]
    assert deadlines == [utc("2027-01-08 22:00"), utc("2027-01-10 17:00")]


def test_an_outage_counts_only_if_it_began_in_time():
    turn = Turn(NOON, 2 * HOUR)
    assert hours_until_deadline(turn, credit(Reason.OUTAGE, 1, 9)) == 10
    assert hours_until_deadline(turn, credit(Reason.OUTAGE, 3, 9)) == 2
    assert hours_until_deadline(turn, credit(Reason.OUTAGE, -9, -1)) == 2


@pytest.mark.parametrize("reason", [Reason.PAUSE, Reason.SITE_PAUSE, Reason.AUTOMATIC_VACATION])
def test_what_may_end_unseen_leaves_a_day_to_move(reason):
    turn = Turn(NOON, 3 * DAY)
    assert hours_until_deadline(turn, credit(reason, 71, 100)) == 100 + 24
    assert hours_until_deadline(turn, credit(reason, 10, 100)) == 100 + 62


@pytest.mark.parametrize("reason", [Reason.OFFICIAL_PAUSE, Reason.SITE_PAUSE])
def test_an_officials_pause_leaves_a_short_clock_as_long_as_it_lasted(reason):
    assert hours_until_deadline(Turn(NOON, 900), credit(reason, 0, 6)) == 12
    assert hours_until_deadline(Turn(NOON, 900), credit(reason, 0, 60)) == 60 + 24


@pytest.mark.parametrize(("length", "left"), [(30, 1), (47.5, 0.5), (48, 0.25)])
def test_a_vacation_that_is_cut_short_leaves_an_hour_of_the_day_paid_for(length, left):
    vacation = credit(Reason.VACATION, 23.75, 23.75 + length)
    assert hours_until_deadline(Turn(NOON, DAY), vacation) == 23.75 + length + left


def test_a_pause_leaves_no_more_than_the_clock():
    assert hours_until_deadline(Turn(NOON, 2 * HOUR), credit(Reason.PAUSE, 1, 50)) == 52


def test_a_gift_after_a_pause_is_not_swallowed_by_it():
    credits = credit(Reason.PAUSE, 23, 30), credit(Reason.GIFT, 31, 31, adds=6)
    assert hours_until_deadline(Turn(NOON, DAY), *credits) == 30 + 24 + 6


def test_an_automatic_vacation_saves_a_turn_once():
    first = credit(Reason.AUTOMATIC_VACATION, 24, 48)
    second = credit(Reason.AUTOMATIC_VACATION, 60, 200)
    short, long = (clocks.deadline(Turn(NOON, days * DAY), [first, second]) for days in (1, 5))
    assert (short.at, short.saved_by) == (NOON + hours(72), first)
    assert (long.at, long.saved_by) == (NOON + hours(120 + 24 + 140), second)
    assert clocks.deadline(Turn(NOON, 5 * DAY), [first]).saved_by is None


@pytest.mark.parametrize(("minutes", "left"), [(0.5, 1), (30, 30), (900, 288)])
def test_a_long_outage_leaves_time_for_a_warning_to_work(minutes, left):
    start = NOON + hours(24 - 1 / 60)
    outage = Credit(Reason.OUTAGE, start, start + timedelta(minutes=minutes))
    assert clocks.deadline(Turn(NOON, DAY), [outage]).at == outage.end + timedelta(minutes=left)


ZONES = st.sampled_from(
    ["UTC", "Europe/Berlin", "America/New_York", "Asia/Kathmandu", "Australia/Lord_Howe"]
)
# Just before changes of daylight saving in those zones, in both directions.
STARTS = st.builds(
    lambda day, steps: utc(f"2027-{day} 00:00") + steps * STEP,
    st.sampled_from(["03-12", "03-26", "04-02", "10-01", "10-29", "11-05"]),
    st.integers(0, 200),
)
# The edges keep clear of the small hours, where a wall clock can show a time twice or never.
NIGHTS = st.builds(
    QuietHours, ZONES, st.sampled_from([time(21), time(0, 30)]), st.sampled_from([time(4), time(7)])
)
TURNS = st.builds(
    Turn,
    STARTS,
    st.sampled_from([900, HOUR, 4 * HOUR, DAY, 3 * DAY]),
    st.none() | NIGHTS,
    st.just("") | ZONES,
    st.booleans(),
)
RECORDED = [Reason.OUTAGE, Reason.SITE_PAUSE, Reason.PAUSE, Reason.VACATION, Reason.GIFT]


@st.composite
def scenes(draw, reasons):
    turn = draw(TURNS)
    credits = []
    for reason in draw(st.lists(st.sampled_from(reasons), max_size=5)):
        start = turn.started + draw(st.integers(-50, 300)) * STEP
        length = draw(st.integers(1, 200)) * STEP
        is_gift = reason == Reason.GIFT
        credits.append(
            Credit(reason, start, start, length)
            if is_gift
            else Credit(reason, start, start + length)
        )
    return turn, credits


def stands_still(turn, credits, moment):
    """The rules once more, for one moment and with no arithmetic on spans."""
    if turn.weekend_zone and moment.astimezone(ZoneInfo(turn.weekend_zone)).weekday() >= 5:
        return True
    if (quiet := turn.quiet_hours) and HOUR <= turn.seconds_per_move <= DAY:
        wall = moment.astimezone(ZoneInfo(quiet.zone)).time()
        halves = (wall >= quiet.start, wall < quiet.end)
        if all(halves) if quiet.start < quiet.end else any(halves):
            return True
    may_go_away = turn.allows_vacation and turn.seconds_per_move >= DAY
    return any(
        each.start <= moment < each.end and (each.reason == Reason.OUTAGE or may_go_away)
        for each in credits
    )


def least_after(turn, credit):
    length = credit.end - credit.start
    if credit.reason == Reason.OUTAGE:
        return min(length, turn.clock / 5)
    paid_for = hours(24 * ceil(length / hours(24)))
    return min(hours(1), paid_for - length) if turn.stops_for_vacation else hours(0)


@given(scenes([Reason.OUTAGE, Reason.VACATION]))
def test_the_deadline_is_where_a_ticking_clock_runs_out(scene):
    turn, credits = scene
    moment, left = turn.started, timedelta(seconds=turn.seconds_per_move)
    while left:
        left = max([left, *(least_after(turn, each) for each in credits if each.start == moment)])
        is_still = stands_still(turn, credits, moment)
        step = STEP if is_still else min(STEP, left)
        moment, left = moment + step, left if is_still else left - step
    in_time = [each for each in credits if each.reason == Reason.OUTAGE or each.start < moment]
    assert clocks.deadline(turn, in_time).at == moment


@given(scenes([*RECORDED, Reason.AUTOMATIC_VACATION]), st.randoms())
def test_the_explanation_adds_up_in_any_order(scene, random):
    turn, credits = scene
    assume(len({each.start for each in credits}) == len(credits))
    deadline = clocks.deadline(turn, credits)
    gains = [gain.time for gain in deadline.gains]
    assert all(gain >= timedelta(0) for gain in gains)
    assert sum(gains, turn.started + timedelta(seconds=turn.seconds_per_move)) == deadline.at
    assert clocks.deadline(turn, random.sample(credits, len(credits))).at == deadline.at


@given(scenes(RECORDED))
def test_what_is_recorded_later_never_brings_a_deadline_nearer(scene):
    turn, credits = scene
    credits.sort(key=lambda each: each.start)
    deadlines = [clocks.deadline(turn, credits[:count]).at for count in range(len(credits) + 1)]
    assert deadlines == sorted(deadlines)


@given(scenes(RECORDED))
def test_nothing_that_follows_wins_a_turn_a_second_automatic_vacation(scene):
    turn, later = scene
    turn = replace(turn, seconds_per_move=DAY, allows_vacation=True)
    due = clocks.deadline(turn).at
    rescue = Credit(Reason.AUTOMATIC_VACATION, due, due + STEP)
    shift = due - turn.started + 50 * STEP
    later = [replace(each, start=each.start + shift, end=each.end + shift) for each in later]
    assert clocks.deadline(turn, [rescue, *later]).saved_by == rescue


@given(scenes([Reason.OUTAGE]))
def test_a_gap_recorded_twice_counts_once(scene):
    turn, credits = scene
    assert clocks.deadline(turn, credits * 2).at == clocks.deadline(turn, credits).at


@given(scenes([Reason.VACATION]), st.integers(1, 100))
def test_time_left_and_when_left_are_inverses(scene, per_cent):
    turn, credits = scene
    in_time = [each for each in credits if each.start < turn.started + turn.clock - hours(1)]
    deadline, clock = clocks.deadline(turn, in_time), turn.clock
    assert deadline.time_left(turn.started) == clock
    moment = deadline.when_left(clock * per_cent / 100)
    assert deadline.time_left(moment) == clock * per_cent / 100
    assert not deadline.stops_at(moment)


@pytest.mark.parametrize(
    ("seconds", "units", "words"),
    [
        (0, 2, "0 seconds"),
        (10, 4, "10 seconds"),
        (3600, 4, "1 hour"),
        (90_061, 4, "1 day 1 hour 1 minute 1 second"),
        (86_459, 2, "1 day"),
        (86_399, 2, "23 hours 59 minutes"),
        (1_209_600, 1, "14 days"),
    ],
)
def test_durations_in_words(seconds, units, words):
    assert clocks.in_words(seconds, units) == words
