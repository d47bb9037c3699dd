import random

import pytest

from accounts import guests
from accounts.models import Player
from games.engine.clocks import HOUR
from games.matches import seating
from games.matches.models import Event, Match, Seat
from tests.support import rooms, tables
from tests.support.times import NOON, at

WESTWARD = ("Asia/Tokyo", "Europe/Berlin", "America/New_York", "America/Los_Angeles")


@pytest.fixture
def four(ada, bo, cy, dee):
    for player, zone in zip((ada, bo, cy, dee), WESTWARD, strict=True):
        player.time_zone = zone
        player.save()
    return [ada, bo, cy, dee]


def from_first(seats, first):
    players = [seat.player for seat in seats]
    return (*players[players.index(first) :], *players[: players.index(first)])


def circles(players, **terms):
    match = Match(**{"seconds_per_move": HOUR} | terms)
    seats = [Seat(player=player) for player in players]
    orders = (seating.in_order(match, seats, NOON, random.Random(seed)) for seed in range(12))
    return {from_first(order, players[0]) for order in orders}


def test_a_slow_table_and_a_slow_room_seat_people_by_their_zones(four):
    ada, bo, cy, dee = four
    room = rooms.open_room(dee, bo, cy, ada, pace="days")
    rooms.deal(room)
    tables.start(cy, ada, dee, bo)
    seated = [from_first(match.seats.all(), ada) for match in Match.objects.all()]
    assert seated == [tuple(four)] * 2


@pytest.mark.parametrize(
    "terms", [{"rated": True}, {"refereed": True}, {"seconds_per_move": HOUR - 1}], ids=str
)
def test_rated_tournament_and_live_seats_are_drawn(four, terms):
    assert len(circles(four, **terms)) > 3


def test_own_moves_count_before_the_zone_and_standing_orders_do_not(four):
    ada, bo, cy, _dee = four
    match = tables.start(ada, bo)

    def moves(hour, count, **fields):
        first = Event.objects.count() + 1
        Event.objects.bulk_create(
            Event(match=match, version=first + n, kind="bid", at=at(days=-n, hours=hour), **fields)
            for n in range(count)
        )

    for hour, player in enumerate([cy, bo, ada]):
        moves(hour, 5, replier=player)
    moves(-1, 30, seat=match.seats.get(player=ada).number)
    moves(3, 30, seat=match.seats.get(player=bo).number)
    assert circles([ada, bo, cy]) == {(ada, cy, bo)}


def test_nothing_is_assumed_of_a_program_or_of_a_guest_who_gave_no_zone(four):
    program = Player(pk=four[2].pk, is_bot=True, time_zone=WESTWARD[2])
    for unknown in (program, guests.create_guest("Zoe", NOON), None):
        assert len(circles([*four[:2], unknown])) == 2
