from datetime import timedelta

import pytest
from django.db.models import Q
from django.utils import timezone

from games.lobby import actions as lobby
from games.lobby.errors import AlreadySeated, NotOpen, TableFull
from games.lobby.plans import MOST_OPEN_TABLES
from games.matches import queries
from games.matches.errors import Forbidden, InvalidInput, NotFound, TooMany
from games.matches.models import Match
from tests.support import tables

now = timezone.now


def table(match, player):
    return queries.table_for(match.pk, player)


def test_a_table_starts_when_its_last_seat_fills(ada, bo, cy):
    match = tables.open_table(ada, seats=3)
    lobby.join(match.pk, bo, "", now())
    assert (table(match, bo).status, table(match, bo).free_seats) == ("open", 1)
    with pytest.raises(AlreadySeated):
        lobby.join(match.pk, bo, "", now())
    lobby.join(match.pk, cy, "", now())
    assert table(match, bo).status == "playing"


def test_a_private_table_takes_its_key(ada, bo):
    match = tables.open_table(ada, private=True)
    for key in ("", "wrong", "é"):
        with pytest.raises(NotFound):
            lobby.join(match.pk, bo, key, now())
    lobby.join(match.pk, bo, match.invitation_key, now())
    assert table(match, bo).status == "playing"


def test_a_challenge_holds_the_seat_until_it_is_accepted(ada, bo, cy):
    match = tables.open_table(ada, challenged=[bo])
    assert table(match, bo).you_are_challenged
    with pytest.raises(TableFull):
        lobby.join(match.pk, cy, "", now())
    lobby.join(match.pk, bo, "", now())
    assert table(match, bo).status == "playing"


def test_declining_closes_a_table_of_two_and_frees_a_seat_at_a_larger_one(ada, bo):
    two, three = (tables.open_table(ada, seats=n, challenged=[bo]) for n in (2, 3))
    for match in (two, three):
        lobby.leave(match.pk, bo, now())
    assert (table(two, ada).status, table(two, ada).outcome) == ("aborted", "declined")
    assert (table(three, ada).status, table(three, ada).free_seats) == ("open", 2)


def test_a_guest_leaves_and_the_host_cancels(ada, bo):
    match = tables.open_table(ada, seats=3)
    lobby.join(match.pk, bo, "", now())
    lobby.leave(match.pk, bo, now())
    assert [seat.name for seat in table(match, ada).seats] == ["ada"]
    lobby.leave(match.pk, ada, now())
    with pytest.raises(NotOpen, match="it was cancelled"):
        lobby.join(match.pk, bo, "", now())


def test_only_the_host_adds_bots_and_starts_with_the_filled_seats(ada, bo, cy):
    match = tables.open_table(ada, seats=8, challenged=[cy])
    with pytest.raises(InvalidInput, match="need an opponent"):
        lobby.start_early(match.pk, ada, now())
    lobby.join(match.pk, bo, "", now())
    with pytest.raises(Forbidden):
        lobby.add_bot(match.pk, bo, "easy", now())
    with pytest.raises(Forbidden):
        lobby.start_early(match.pk, bo, now())
    lobby.add_bot(match.pk, ada, "easy", now())
    lobby.add_bot(match.pk, ada, "easy", now())
    lobby.start_early(match.pk, ada, now())
    started = table(match, ada)
    assert (started.status, started.game.seat_count, started.awaited) == ("playing", 4, ())
    assert {seat.name for seat in started.seats} == {"ada", "bo", "Shy Sue", "Wee Tom"}
    with pytest.raises(NotOpen, match="already started"):
        lobby.leave(match.pk, bo, now())


@pytest.mark.parametrize(("clock", "life"), [(60, timedelta(hours=1)), (3600, timedelta(days=7))])
def test_a_stale_invitation_expires(ada, clock, life):
    match = tables.open_table(ada, seconds_per_move=clock)
    tables.sweep_at(match.created_at + life - timedelta(seconds=1))
    assert table(match, ada).status == "open"
    tables.sweep_at(match.created_at + life)
    assert (table(match, ada).status, table(match, ada).outcome) == ("aborted", "expired")


def test_a_rematch_keeps_the_terms_and_waits_for_the_others(ada, bo, cy):
    match = tables.start(ada, bo, rules={"board": 4}, seconds_per_move=30, private=True)
    with pytest.raises(NotOpen):
        lobby.rematch(match.pk, bo, now())
    tables.finish(match)
    with pytest.raises(Forbidden):
        lobby.rematch(match.pk, cy, now())
    declined = lobby.rematch(match.pk, bo, now())
    assert lobby.rematch(match.pk, bo, now()) == declined
    lobby.leave(declined, ada, now())
    again = lobby.rematch(match.pk, ada, now())
    assert lobby.rematch(match.pk, bo, now()) == again != declined
    new = Match.objects.get(pk=again)
    assert (new.status, new.rules, new.seconds_per_move, new.private) == (
        "playing",
        match.rules,
        30,
        True,
    )


def test_the_lobby_lists_public_tables_with_a_free_seat(ada, bo):
    listed = tables.open_table(ada)
    tables.open_table(ada, private=True)
    tables.open_table(ada, challenged=[bo])
    watched = tables.start(ada, bo)
    tables.start(ada, bo, private=True)
    assert [each.id for each in queries.open_tables(None, Q())] == [listed.pk]
    assert [each.id for each in queries.tables_to_watch(None)] == [watched.pk]


def test_open_tables_are_limited_unless_limits_are_off(ada, settings):
    for _ in range(MOST_OPEN_TABLES):
        tables.open_table(ada)
    with pytest.raises(TooMany, match="Cancel one first"):
        tables.open_table(ada)
    assert tables.open_table(ada, bots=["easy"]).status == "playing"
    settings.RATE_LIMITS = False
    assert tables.open_table(ada).status == "open"


def test_whoever_declined_a_rematch_can_still_take_the_seat(ada, bo, cy):
    match = tables.start(ada, bo, cy, private=True)
    tables.finish(match)
    again = lobby.rematch(match.pk, ada, now())
    lobby.leave(again, bo, now())
    assert lobby.rematch(match.pk, bo, now()) == lobby.rematch(match.pk, cy, now()) == again
    assert Match.objects.get(pk=again).status == "playing"
