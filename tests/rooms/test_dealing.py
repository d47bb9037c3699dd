from collections import Counter
from datetime import timedelta
from functools import partial

import pytest

from games import player_actions
from games.matches import turns
from games.matches.models import Match
from games.matches.queries import table_for
from games.notifications.models import Notice
from games.rooms import actions, dealing, queries, score
from games.rooms.errors import AlreadyDealt, TooFewPlayers
from games.rooms.terms import Pace
from tests.support import ladders, rooms
from tests.support.races import race

pytestmark = pytest.mark.on_postgres


def people(match):
    return {seat.player for seat in match.seats.all() if seat.player}


def deal_and_stop(room, now=None, by=None):
    matches = rooms.deal(room, by, now)
    dealing.stop_play(room.pk, room.host, room.dealt_at)
    return [people(match) for match in matches]


def test_the_default_is_private_classic_poker_and_a_latecomer_plays_next(ada, bo, cy, now):
    room = rooms.open_room(ada, bo)
    (match,) = rooms.deal(room)
    assert (match.game, match.seconds_per_move, match.private) == ("poker", 120, True)
    assert not match.set_up_game().unusual_rules
    actions.join(room.pk, cy, now)
    assert (queries.match_for(room, cy), table_for(match.pk, cy).you) == (match.pk, None)
    with pytest.raises(AlreadyDealt):
        rooms.deal(room)
    ladders.end(match, ada, bo)
    assert deal_and_stop(room) == [{ada, bo, cy}]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_deals_at_once_make_one(ada, bo, cy, now):
    room = rooms.open_room(ada, now=now - timedelta(hours=1))
    for player in (bo, cy):
        actions.join(room.pk, player, now)
    results = race(*(partial(dealing.deal, room.pk, player, now) for player in (bo, cy)))
    assert sorted(type(each).__name__ for each in results) == ["AlreadyDealt", "list"]
    assert Match.objects.count() == 1


@pytest.mark.parametrize("pace", Pace)
def test_who_is_dealt_in(ada, bo, cy, dee, boss, now, pace):
    gone_home, dozing, suspended, dealer = ada, bo, cy, dee
    room = rooms.open_room(gone_home, dealer, now=now - timedelta(minutes=6), pace=pace)
    for player in (dozing, suspended, boss):
        actions.join(room.pk, player, now - timedelta(minutes=2))
    player_actions.suspend(suspended, 1, boss, "Rude", now)
    actions.sit_out(room.pk, boss, True)
    usual = {dozing, dealer} | ({gone_home} if pace == Pace.DAYS else set())
    assert deal_and_stop(room, now, dealer) == [usual]
    assert deal_and_stop(room, now, dealer) == [usual | {boss}]


def test_with_guests_turned_off_no_guest_is_dealt_in(ada, bo, guest, settings):
    room = rooms.open_room(ada, bo, guest("Zoë"))
    settings.GUESTS = False
    assert deal_and_stop(room) == [{ada, bo}]


def test_play_over_days_brings_the_usual_notices(ada, bo):
    (match,) = rooms.deal(rooms.open_room(ada, bo, pace=Pace.DAYS))
    ladders.follow_events()
    told = set(Notice.objects.values_list("kind", "player"))
    assert told >= {("started", ada.pk), ("started", bo.pk), ("your_turn", match.turn_player_id)}


def test_nine_are_split_evenly_and_mixed_and_the_deal_waits_for_both_tables(db, now):
    room = rooms.open_room(*ladders.players(9))
    before = deal_and_stop(room)
    first, second = rooms.deal(room)
    assert sorted(map(len, before)) == [4, 5]
    assert people(first) not in before
    assert {queries.match_for(room, player) for player in people(second)} == {second.pk}
    ladders.end(first, *people(first))
    assert {queries.match_for(room, player) for player in people(first)} == {second.pk}
    with pytest.raises(AlreadyDealt):
        rooms.deal(room)


def test_three_duellists_take_turns_to_watch_unless_there_is_a_bot(ada, bo, cy, now):
    room = rooms.open_room(ada, bo, cy, preset="duel", forfeits={"out": "Tea"})
    pairs = [pair for _ in range(3) for pair in deal_and_stop(room)]
    assert Counter(player for pair in pairs for player in pair) == {ada: 2, bo: 2, cy: 2}
    with_bot = rooms.open_room(ada, bo, cy, preset="duel", bots=["hard", "hard"])
    assert sorted(map(len, deal_and_stop(with_bot))) == [1, 2]


def test_a_deal_needs_an_opponent_and_does_not_wait_for_bots(ada, now):
    with pytest.raises(TooFewPlayers):
        rooms.deal(rooms.open_room(ada))
    room = rooms.open_room(ada, bots=["easy", "hard"])
    (match,) = rooms.deal(room)
    assert sorted(seat.bot_level for seat in match.seats.all()) == ["", "easy", "hard"]
    turns.resign(match.pk, ada, now)
    assert deal_and_stop(room) == [{ada}]


def test_a_match_stopped_half_way_counts_for_nobody(ada, bo, cy, now):
    room = rooms.open_room(ada, bo, cy)
    (match,) = rooms.deal(room)
    turns.resign(match.pk, cy, now)
    dealing.stop_play(room.pk, ada, now)
    assert (queries.match_for(room, ada), score.score_of(room, now).all_time.lines) == (None, [])


def test_forfeits_are_hidden_with_their_authors_talk(ada, bo, cy, boss, now):
    room = rooms.open_room(ada, bo, cy, forfeits={"out": "Tea"})
    actions.sit_out(room.pk, ada, True)
    (match,) = rooms.deal(room)

    def shown():
        return table_for(match.pk, bo).game.rules["forfeits"], queries.forfeits_for(room, bo, now)

    assert shown() == ({"out": "Tea"}, {"out": "Tea"})
    player_actions.suspend(ada, 1, boss, "Rude", now)
    assert shown() == (None, {})
