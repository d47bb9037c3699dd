"""Several rounds at once, through the turn service. The rulings are in tests/rules."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from games.engine.bots import LEVELS
from games.engine.clocks import HOUR, SHOWDOWN
from games.jobs import bot_turns
from games.matches import agreements, order_delay, orders, past_rounds, turns, vacations
from games.matches.errors import StaleVersion
from games.matches.models import Bid, Match, Offer, Round
from games.matches.queries import standing_offer
from games.matches.replay import first_difference
from games.matches.seat_view import bot_view
from games.notifications.models import Notice
from games.rules.errors import OutOfTurn
from tests.support import tables, tournaments
from tests.support.migrations import migrate
from tests.support.outbox import run_at
from tests.support.rigged import Stacked
from tests.support.times import NOON, at

# Everybody's first turn. The opener then faces a false bid in rounds 1 and 3, and a true one in 2.
A_LAP = ["1x3", "1x4", "1x3", "1xT", "1x4", "1xT"]


@pytest.fixture(autouse=True)
def _stacked_deck(monkeypatch):
    monkeypatch.setattr(turns, "_shuffler", Stacked(0))


@pytest.fixture
def lap(ada, bo, cy):
    def start(**rules):
        match = tables.start(ada, bo, cy, rules={"open_rounds": 3, **rules}, now=NOON)
        tables.play(match, *A_LAP, now=NOON)
        return match

    return start


def numbers(views):
    return [view.round_number for view in views]


def test_rounds_are_told_of_in_the_order_in_which_they_ended(lap):
    match = lap()
    mover = match.turn_player
    tables.play(match, "1xJ", "call", now=NOON)
    view = tables.view(match, mover)
    assert (numbers(view.rounds), numbers(view.waiting)) == ([1, 3, 4], [3])
    assert (view.just_ended_a_round, view.last_mover) == (True, view.table.you)
    tables.play(match, "1xJ", now=NOON)
    view = tables.view(match, mover)
    assert (view.just_ended_a_round, view.last_mover) == (False, view.table.you)
    assert (view.last_round.number, view.table.seen_round) == (2, 1)
    tables.play(match, "call", now=NOON)
    view = tables.view(match, mover)
    assert (view.last_round.number, view.last_round.result_number) == (1, 2)
    assert [past.number for past in past_rounds.between(view.table, 1, 9)] == [2, 1]


def test_the_api_gives_every_round_with_its_own_sizes(lap, api):
    match = lap()
    mover, loser = match.turn_player, (match.turn - 1) % 3
    tables.play(match, "call", now=NOON)
    shown = api(mover).get(f"/matches/{match.pk}").json()
    assert [each["number"] for each in shown["rounds"]] == [2, 3, 4]
    assert shown["round"] == shown["rounds"][0]
    assert [each["cards_in_play"] for each in shown["rounds"]] == [6, 6, 7]
    assert [seat["cards"] for seat in shown["seats"]] == shown["round"]["sizes"] == [2, 2, 2]
    assert shown["seats"][loser]["next_cards"] == shown["rounds"][2]["sizes"][loser] == 3


def test_rounds_that_are_dealt_again_have_no_result_and_lose_their_orders(lap, api):
    match = lap(out_at=3)
    mover, schemer, _ = tables.in_turn_order(match)
    orders.set_order(match.pk, schemer, 1, "anything", "")
    tables.play(match, "1xJ", "1xT", "call", now=NOON)
    shown = api(mover).get(f"/matches/{match.pk}").json()
    assert [(each["number"], each["bids"]) for each in shown["rounds"]] == [
        (4, []),
        (5, []),
        (6, []),
    ]
    view = tables.view(match, schemer)
    assert [past.number for past in past_rounds.between(view.table, 1, 9)] == [3]
    assert (shown["last_round"]["number"], view.last_round.also_closed) == (3, 2)
    assert not view.table.your_orders
    assert first_difference(match.pk) is None


@pytest.mark.parametrize("ending", ["timeout", "resignation"])
def test_only_the_oldest_waiting_round_records_a_timeout_or_resignation(lap, ending):
    match = lap()
    tables.play(match, "1xJ", now=NOON)
    if ending == "timeout":
        tables.let_time_run_out(match)
    else:
        turns.resign(match.pk, tables.in_turn_order(match)[1], NOON)
    view = tables.view(match, None)
    (past,) = past_rounds.between(view.table, 1, 9)
    assert past == view.last_round
    assert (past.number, past.result.ending, past.hands) == (2, ending, None)
    assert (past.also_closed, numbers(view.rounds)) == (2, [4])


@pytest.mark.parametrize(
    ("rows", "change", "report"),
    [
        (Bid.objects.filter(code="1x4"), {"code": "call"}, "a bid in round 1"),
        (Round.objects.filter(number=3), {"result_number": None}, "that closed round 3"),
        (Round.objects.filter(number=1), {"extra_cards": 1}, "the result of round 1"),
        (Round.objects.filter(number=3), {"ending": "call", "ended_by": 0}, "moves in round 3"),
        (Match.objects.all(), {"rounds_ended": 2}, "the number of results"),
    ],
)
def test_a_changed_record_is_named(lap, rows, change, report):
    match = lap(out_at=3)
    tables.play(match, "call", now=NOON)
    rows.update(**change)
    assert report in first_difference(match.pk)


def test_a_turn_has_one_clock_which_only_a_call_restarts(lap):
    match = lap()
    giver, version = tables.in_turn_order(match)[1], match.version
    tables.play(match, "1xJ", now=at(hours=5))
    # From a page that is a bid behind.
    agreements.give_time(match.pk, giver, version, HOUR, at(hours=5))
    tables.play(match, "1x5", now=at(hours=6))
    assert tables.deadline(match) == match.deadline == at(hours=25)
    tables.play(match, "call", now=at(hours=7))
    assert tables.deadline(match) == at(hours=31) + SHOWDOWN
    with pytest.raises(StaleVersion):
        agreements.give_time(match.pk, giver, version, HOUR, at(hours=7))
    replies = match.events.filter(version__gt=version, replier__isnull=False).order_by("version")
    assert [event.reply_seconds for event in replies] == [5 * HOUR, None, None]


def test_a_vacation_holds_the_clock_until_the_turn_is_over(lap):
    match = lap()
    mover = match.turn_player
    vacations.start(mover, 9, at(hours=24, seconds=-1))
    tables.play(match, "1xJ", now=at(days=3))
    tables.sweep_at(at(days=3, minutes=5))
    tables.play(match, "1xJ", "1xJ", now=at(days=3, minutes=6))
    assert not match.events.filter(kind="timeout")
    assert vacations.ends_at(mover, at(days=3, minutes=6)) is None


def test_a_turn_has_one_notice_which_waits_while_its_player_is_answering(lap, mailbox):
    match = lap()
    Notice.objects.all().delete()
    match.events.filter(kind="start").delete()

    def new_mail(**since_noon):
        mailbox.mails.clear()
        run_at(at(**since_noon))
        return [mail["Subject"].partition("]")[0] for mail in mailbox.mails]

    tables.play(match, "1xJ", now=at(seconds=100))
    assert new_mail(seconds=219) == []
    assert new_mail(seconds=220) == ["[Your turn"]
    tables.play(match, "1x5", now=at(hours=1))
    assert new_mail(hours=2) == []
    tables.play(match, "call", now=at(hours=10))
    # The warning goes by the clock that the call restarted.
    assert new_mail(hours=11) == new_mail(hours=24) == []
    (warning,) = new_mail(hours=30)
    assert warning.endswith("left")


def test_an_offer_to_call_off_stands_until_any_round_ends(lap):
    match = lap()
    agreements.propose(match.pk, match.turn_player, Offer.Kind.CALL_OFF, None, NOON)
    tables.play(match, "1xJ", now=NOON)
    assert standing_offer(match.pk, NOON)
    tables.play(match, "call", now=NOON)
    assert standing_offer(match.pk, NOON) is None


def test_8_an_order_belongs_to_one_round_and_plays_when_that_comes_up(lap):
    match = lap()
    mover, schemer, _ = tables.in_turn_order(match)
    orders.set_order(match.pk, schemer, 3, "anything", "")
    with pytest.raises(OutOfTurn):
        orders.set_order(match.pk, mover, 3, "anything", "")
    tables.play(match, "1xJ", now=NOON)
    # Both may look ahead in a round that has been answered, though the turn goes on.
    orders.set_order(match.pk, mover, 1, "anything", "")
    orders.set_order(match.pk, schemer, 1, "", "1xQ")
    tables.play(match, "1x5", "1xJ", now=NOON)

    tables.sweep_at(at(hours=1))
    tables.sweep_at(at(hours=2))
    view = tables.view(match, schemer)
    assert (view.rounds[0].standing_bid.code, numbers(view.waiting)) == ("1xQ", [2, 3])
    tables.play(match, "1x6", now=at(hours=3))
    # Not at once, which would give it away, nor so late as to hold its owner up.
    soonest, latest = order_delay.SECONDS_WITHIN_A_TURN
    tables.sweep_at(at(hours=3, seconds=soonest - 1))
    assert tables.view(match, schemer).last_round is None
    tables.sweep_at(at(hours=3, seconds=latest + 1))
    view = tables.view(match, schemer)
    assert (view.last_round.number, list(view.table.your_orders)) == (3, [1])
    with pytest.raises(StaleVersion):
        orders.set_order(match.pk, schemer, 3, "anything", "")


def test_a_forced_call_is_made_in_whichever_round_has_no_raise(ada, bo):
    Player.objects.update(automatic_forced_moves=True)
    match = tables.start(ada, bo, rules={"open_rounds": 2}, now=NOON)
    tables.play(match, "1x3", "1x4", "4xA", "1x5", now=NOON)
    tables.sweep_at(at(minutes=1))
    assert tables.view(match, None).last_round.number == 2


def test_adjudication_counts_the_next_deal_and_each_hour_of_a_turn_once(ada, bo, boss):
    terms = {"rules": {"open_rounds": 2}, "stage_seconds": 48 * HOUR}
    cup = tournaments.start(boss, [ada, bo], now=NOON, **terms)
    (match,) = tournaments.running(cup)
    ahead, behind = tables.in_turn_order(match)
    tables.play(match, "1x3", now=at(hours=1))
    tables.play(match, "1xT", now=at(hours=2))
    tables.play(match, "1x3", now=at(hours=4))
    seat = match.seats.get(player=behind)
    assert (seat.seconds_taken, seat.turns_taken) == (3 * HOUR, 1)
    tables.play(match, "call", "1x4", "1x3", now=at(hours=26))
    assert [seat.cards for seat in tables.view(match, None).round.seats] == [2, 2]
    tournaments.run(cup, at(hours=48))
    assert tournaments.points(cup) == {ahead.username: 1, behind.username: 0}
    assert first_difference(match.pk) is None


def test_a_move_and_a_view_take_as_many_queries_as_with_one_round(ada, bo, cy, lap):
    single = tables.start(ada, bo, cy, now=NOON)
    tables.play(single, "1x3", "1x4", "1x5", now=NOON)

    def queries(match):
        with CaptureQueriesContext(connection) as made:
            tables.play(match, "1xA", now=NOON)
            tables.view(match, ada)
        return len(made)

    assert queries(lap()) == queries(single)


def test_a_program_that_knows_of_one_round_plays_a_whole_match(ada, bo, api):
    rules = {"open_rounds": 3, "out_at": 4}
    path = f"/matches/{api(ada).post('/matches', {'game': 'poker', 'rules': rules}).json()['id']}"
    match = api(bo).post(f"{path}/join").json()
    programs, turns_seen = (
        [api(Player.objects.get(username=s["player"])) for s in match["seats"]],
        [],
    )
    while match["status"] == "playing":
        program = programs[match["turn"]]
        turns_seen.append(match["turn"])
        legal = program.get(f"{path}/legal-moves").json()
        move = "call" if len(match["round"]["bids"]) == 3 else legal["moves"][0]
        match = program.post(f"{path}/moves", {"version": legal["version"], "move": move}).json()
    assert turns_seen[1] == turns_seen[2] != turns_seen[3]
    assert (match["status"], match["round"], match["rounds"]) == ("finished", None, [])
    assert match["last_round"]["ending"] == "call"


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_bots_play_a_match_and_remember_only_called_rounds(ada, monkeypatch, level):
    rng, rules = random.Random(1), {"open_rounds": 4, "start_cards": 1, "out_at": 3}
    monkeypatch.setattr(turns, "_shuffler", rng)
    match = tables.start(ada, rules=rules, bots=[level] * 4, now=NOON)
    turns.resign(match.pk, ada, NOON)
    while turn := bot_view(match):
        view = turn[2]
        called = match.rounds.filter(ending="call").order_by("result_number")
        assert [each.bids for each in view.shown] == [each.placed_bids for each in called]
        bot_turns.take_turn(match.pk, NOON, rng)
        match.refresh_from_db()
    assert (match.status, first_difference(match.pk)) == ("finished", None)


@pytest.mark.slow
def test_random_matches_with_mishaps_replay(ada, bo, cy, dee, boss, monkeypatch):
    rng = random.Random(0)
    monkeypatch.setattr(turns, "_shuffler", rng)
    Player.objects.update(automatic_vacation=False)
    for _ in range(8):
        players = [ada, bo, cy, dee, boss][: rng.choice([2, 3, 4, 5, 5])]
        rules = {"open_rounds": rng.randint(2, 4), "out_at": rng.choice([3, 5])}
        match = tables.start(*players, rules=rules, now=NOON)
        while match.status == "playing":
            view, roll = tables.view(match, match.turn_player), rng.random()
            assert view.round.round_number == match.round_number
            assert (view.last_round.result_number if view.last_round else 0) == match.rounds_ended
            if roll < 0.015:
                still_in = match.seats.filter(place=None)
                turns.resign(match.pk, rng.choice(still_in).player, match.turn_started_at)
            elif roll < 0.06:
                tables.stay_up_until(match.deadline)
                tables.time_out(match, match.deadline)
            else:
                calls = view.round.bids and roll < 0.3
                move = "call" if calls else rng.choice(view.legal_moves[:9])
                tables.play(match, move, now=match.turn_started_at)
            match.refresh_from_db()
            if roll < 0.1 or match.ended_at:
                assert first_difference(match.pk) is None
    assert Round.objects.filter(ending="call", went_out__isnull=False).exists()
    assert Round.objects.filter(extra_cards=1).exists()
    assert Round.objects.filter(ending="resignation").exists()


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_an_upgrade_keeps_a_running_turn_with_its_order_gift_and_offer(ada, bo):
    match = tables.start(ada, bo, now=NOON)
    tables.play(match, "1x3", "call", "1x3", now=NOON)
    waiter = tables.in_turn_order(match)[1]
    agreements.give_time(match.pk, waiter, match.version, HOUR, NOON)
    agreements.propose(match.pk, waiter, Offer.Kind.CALL_OFF, None, NOON)
    orders.set_order(match.pk, waiter, 2, "2xK", "2x5")
    before = tables.view(match, waiter)
    try:
        old = migrate([("matches", "0014_clubs")]).apps
        rules = {name: value for name, value in match.rules.items() if name != "open_rounds"}
        old.get_model("matches", "Match").objects.update(rules=rules)
        old.get_model("matches", "Offer").objects.update(round_number=2)
        seats = old.get_model("matches", "Seat").objects
        seats.update(order_round=1, order_call_from="2xK", order_raise_to="2x5")
        seats.filter(player=waiter.pk).update(order_round=2)
    finally:
        migrate()
    after = tables.view(match, waiter)
    assert (after.rounds, after.past_rounds) == (before.rounds, before.past_rounds)
    assert after.table.your_orders == before.table.your_orders
    assert after.table.deadline == before.table.deadline
    assert tables.view(match, match.turn_player).table.your_orders == {}
    assert standing_offer(match.pk, NOON)
    assert first_difference(match.pk) is None
