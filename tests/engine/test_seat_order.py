import random
from collections import Counter
from datetime import timedelta

from games.engine.seat_order import quickest_order, usual_hours
from tests.support.times import NOON, at


def playing_at(*hours):
    moves = [at(days=-day, hours=hour - 12) for day in range(1, 6) for hour in hours]
    return usual_hours(moves, "Asia/Tokyo", NOON)


def living_in(zone):
    return usual_hours([], zone, NOON)


def orders(players, draws=20):
    return [quickest_order(players, random.Random(seed)) for seed in range(draws)]


def circles(players, draws=20):
    """How often each way round the table comes up, read from the first player."""
    cut = ((order, order.index(0)) for order in orders(players, draws))
    return Counter((*order[first:], *order[:first]) for order, first in cut)


def test_each_player_follows_the_one_who_looks_in_just_before():
    players = [playing_at(hour) for hour in (9, 23, 13, 1, 10, 18)]
    assert set(circles(players)) == {(0, 4, 2, 5, 1, 3)}


def test_people_who_look_in_twice_a_day_can_go_round_twice():
    assert set(circles([playing_at(7, 18), playing_at(9, 22), playing_at(8, 20)])) == {(0, 2, 1)}


def test_with_only_their_zones_the_turn_follows_the_sun():
    zones = ("Europe/Berlin", "America/Los_Angeles", "Asia/Kolkata", "America/New_York")
    assert set(circles([living_in(zone) for zone in zones])) == {(0, 3, 1, 2)}


def test_a_few_moves_say_less_than_the_zone():
    assert usual_hours([NOON] * 4, "Asia/Tokyo", NOON) == living_in("Asia/Tokyo")
    assert usual_hours([NOON] * 4, None, NOON) is None


def test_one_long_sitting_counts_as_one_visit():
    sitting = [NOON + timedelta(minutes=minute) for minute in range(50)]
    assert usual_hours([*sitting, at(hours=8)], None, NOON)[12] == 0.5


def test_ties_and_unknowns_are_drawn_evenly():
    for players in ([living_in("Europe/Paris")] * 4, [None] * 4):
        assert len(drawn := circles(players, 120)) == 6
        assert min(drawn.values()) >= 10


def test_an_unknown_sits_anywhere_among_those_who_keep_their_order():
    players = [playing_at(8), playing_at(12), playing_at(13), None]
    assert set(circles(players)) == {(0, 3, 1, 2), (0, 1, 3, 2), (0, 1, 2, 3)}


def test_a_seats_number_tells_nothing_of_the_hour():
    players = [playing_at(hour) for hour in (8, 12, 20)]
    assert {order[0] for order in orders(players)} == {0, 1, 2}
