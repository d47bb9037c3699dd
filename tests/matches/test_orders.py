from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from games.engine.bots.orders import Order, prospects
from games.engine.clocks import DAY, HOUR
from games.matches import order_delay, orders, reliability, turns
from games.matches.errors import StaleVersion
from games.matches.models import Match
from games.matches.replay import first_difference
from games.notifications import actions as notices
from games.notifications import preferences
from games.rules import poker
from games.rules.catalogue import set_up
from games.rules.errors import AlreadyOut, IllegalMove, OutOfTurn
from tests.support import tables
from tests.support.html import text
from tests.support.outbox import run_at
from tests.support.rigged import played, shuffled
from tests.support.times import NOON, at


@pytest.fixture
def match(ada, bo):
    return tables.start(ada, bo, rules={"start_cards": 4}, now=NOON)


def lowest_move(match):
    return tables.view(match, match.turn_player).legal_moves[0]


def reply_to(match, *moves):
    """What the sweep then plays for the next player, if anything."""
    tables.play(match, *moves, now=NOON)
    before = match.version
    tables.sweep_at(at(minutes=30))
    match.refresh_from_db()
    view = tables.view(match, match.host)
    if match.version == before:
        return None
    return (
        "call" if match.events.get(version=before + 1).kind == "call" else view.round.bids[-1].code
    )


@pytest.mark.parametrize(
    ("bid", "reply"),
    [("3xQ", "call"), ("4x3", "call"), ("2xK", "2xA"), ("2xA", None), ("3xJ", None)],
)
def test_call_from_three_queens_else_two_aces_else_ask(match, bid, reply):
    orders.set_order(match.pk, tables.in_turn_order(match)[1], 1, "three queens", "AA")
    assert reply_to(match, bid) == reply
    assert first_difference(match.pk) is None


def test_it_holds_for_the_whole_round_and_no_longer(match):
    orders.set_order(match.pk, tables.in_turn_order(match)[1], 1, "2xA", "2x5")
    assert reply_to(match, "1x3") == "2x5"
    assert reply_to(match, "3x4") == "call"
    for _ in range(2):
        assert reply_to(match, lowest_move(match)) is None


def test_an_empty_order_cancels(match):
    _, second = tables.in_turn_order(match)
    orders.set_order(match.pk, second, 1, "Anything", "")
    assert tables.view(match, second).table.your_order.call_from == "any"
    orders.set_order(match.pk, second, 1, "", "")
    assert tables.view(match, second).table.your_order is None
    assert reply_to(match, "3xA") is None


@pytest.mark.parametrize("typed", ["Alles!", "anything"])
def test_every_bid_is_called_by_the_sites_own_word_or_the_english_one(match, catalogue, typed):
    catalogue["typed\x04anything"] = "alles"
    second = tables.in_turn_order(match)[1]
    orders.set_order(match.pk, second, 1, typed, "")
    assert tables.view(match, second).table.your_order.call_from == "any"


@pytest.mark.parametrize(
    "words",
    ["three queens up", "QQQ or higher", "Call anything from three queens up.", "3xQ and up"],
)
def test_the_words_around_the_bid_are_not_read_as_a_straight(match, words):
    second = tables.in_turn_order(match)[1]
    orders.set_order(match.pk, second, 1, words, "")
    assert tables.view(match, second).table.your_order.call_from == "3xQ"


def test_in_a_duel_it_draws_only_when_drawing_is_legal(ada, bo):
    match = tables.start(ada, bo, game="duel", now=NOON)
    orders.set_order(match.pk, tables.in_turn_order(match)[1], 1, "anything", "one five")
    assert reply_to(match, "1x2") == "1x5"
    assert reply_to(match, "1x9") == "call"


def test_refusals_name_their_cause(ada, bo, cy):
    match = tables.start(ada, bo, cy, now=NOON)
    first, second, third = tables.in_turn_order(match)
    with pytest.raises(OutOfTurn, match="your turn now"):
        orders.set_order(match.pk, first, 1, "KK", "")
    with pytest.raises(IllegalMove, match="“kings” could mean several"):
        orders.set_order(match.pk, second, 1, "kings", "")
    with pytest.raises(IllegalMove, match="in play"):
        orders.set_order(match.pk, second, 1, "", "seven kings")
    turns.resign(match.pk, third, NOON)
    with pytest.raises(StaleVersion, match="round has ended"):
        orders.set_order(match.pk, second, 1, "KK", "")
    with pytest.raises(AlreadyOut):
        orders.set_order(match.pk, third, 2, "KK", "")


@pytest.mark.parametrize(
    ("bids", "call_from", "raise_to", "cause"),
    [
        (["2xQ"], "", "two jacks", "does not beat two queens"),
        ([], "", "royal flush", "in play"),
        (["2xQ"], "", "two kings", "never raise to two kings"),
        ([], "", "three high", "never raise to three high"),
        (["4xA"], "anything", "", "round will end before your turn"),
        (["2xQ"], "five kings", "", "in play"),
        # Only one of its meanings would fit the four cards, or be a raise.
        (["3xK"], "", "kings", "could mean several"),
        (["2xQ"], "", "call", "is a call"),
    ],
)
def test_an_impossible_or_unclear_order_is_refused_and_the_old_one_kept(
    ada, bo, bids, call_from, raise_to, cause
):
    match = tables.start(ada, bo)
    waiting = tables.in_turn_order(match)[1 - len(bids)]
    tables.play(match, *bids)
    match.seats.filter(player=waiting).update(orders={1: {"call_from": "3x3"}})
    with pytest.raises(IllegalMove, match=cause):
        orders.set_order(match.pk, waiting, 1, call_from, raise_to)
    assert tables.view(match, waiting).table.your_order == Order(call_from="3x3")


@pytest.mark.parametrize("standing", ["2xK", "straight5:A", "flush5:S"])
def test_the_prospects_are_what_two_raises_and_then_a_third_can_reach(standing):
    game = set_up("poker", {"wild_twos": False}, 3)
    state = played(game, shuffled(game, game.start(0)), standing).state
    bids = poker.all_bids(cards_in_play=6, wild_twos=False)
    reached = [[poker.parse_bid(standing)]]
    for _ in range(3):
        reached.append([new for new in bids if any(poker.beats(new, old) for old in reached[-1])])
    assert prospects(game, game.view(state, 0)) == tuple({*map(str, each)} for each in reached[2:])


def test_an_order_whose_task_was_lost_comes_before_the_timeout(match):
    orders.set_order(match.pk, tables.in_turn_order(match)[1], 1, "", "KK")
    tables.play(match, "1x3", now=NOON)
    match.events.update(due_at=None)
    tables.let_time_run_out(match)
    assert (match.status, match.version) == ("playing", 3)


@pytest.mark.parametrize(("wishes", "reply"), [(True, "call"), (False, None)])
def test_a_forced_move_is_made_for_those_who_wish_it(ada, bo, wishes, reply):
    Player.objects.update(automatic_forced_moves=wishes)
    match = tables.start(ada, bo, now=NOON)
    assert reply_to(match, "1x3") is None
    assert reply_to(match, tables.view(match, match.turn_player).legal_moves[-2]) == reply


def test_ordered_moves_stay_out_of_the_reply_time(match):
    first, second = tables.in_turn_order(match)
    for hour, (bid, reply) in enumerate(["34", "56", "78", "9T", "JQ"], start=1):
        orders.set_order(match.pk, second, 1, "", f"1x{reply}")
        tables.play(match, f"1x{bid}", now=at(hours=hour))
        orders.carry_out(match, match.seats.all(), at(hours=hour, minutes=30))
    assert len(tables.view(match, first).round.bids) == 10
    assert reliability.usual_reply_seconds(first) == 1800
    assert reliability.usual_reply_seconds(second) is None


def test_an_order_reads_its_round_once(match):
    orders.set_order(match.pk, tables.in_turn_order(match)[1], 1, "", "AA")
    tables.play(match, "1x3", now=NOON)
    with CaptureQueriesContext(connection) as queries:
        assert orders.carry_out(match, list(match.seats.all()), at(hours=1))
    assert sum("FROM matches_round" in query["sql"] for query in queries) == 1


def delay_of(match):
    return order_delay.of(match, match.seats.all())


@pytest.fixture
def ordered(match, monkeypatch):
    """The turn of a player whose order will answer it, long after a notice would have gone."""
    monkeypatch.setattr(order_delay, "SHORTEST_SECONDS", 600)
    orders.set_order(match.pk, tables.in_turn_order(match)[1], 1, "", "KK")
    tables.play(match, "1x3", now=NOON)
    match.events.filter(kind="start").delete()
    return match


@pytest.mark.parametrize(("clock", "longest"), [(HOUR, 180), (DAY, 1800), (14 * DAY, 1800)])
def test_delays_vary_and_stay_well_inside_the_clock(ada, bo, clock, longest):
    Player.objects.update(automatic_forced_moves=True)
    match = tables.start(ada, bo, seconds_per_move=clock)
    seats, delays = list(match.seats.all()), []
    for match.version in range(300):
        match.turn_version = match.version
        delays.append(order_delay.of(match, seats).total_seconds())
    assert 30 <= min(delays) < 45
    assert longest * 0.7 < max(delays) <= longest


def test_there_is_no_delay_on_a_fast_clock_or_against_bots(ada, bo):
    Player.objects.update(automatic_forced_moves=True)
    fast, with_bot = (
        tables.start(ada, bo, seconds_per_move=HOUR - 1),
        tables.start(ada, bots=["easy"]),
    )
    with_bot.turn = with_bot.seats.get(player=ada).number
    assert delay_of(fast) == delay_of(with_bot) == timedelta(0)


def test_the_delay_ends_before_a_stage_does(ordered):
    ordered.stage_deadline = at(minutes=4)
    assert delay_of(ordered) == timedelta(minutes=2)


def test_an_order_plays_after_its_delay_and_its_owner_is_not_called(ordered, mailbox, pages):
    owner, due = ordered.turn_player, NOON + delay_of(ordered)
    notices.nudge(ordered, ordered.host, NOON)
    preferences.choose(owner, {"daily_list": ["email"]}, [], at(minutes=5).time(), NOON)
    for moment in (at(seconds=5), at(minutes=5), due - timedelta(seconds=1)):
        run_at(moment)
    assert "will be played for you" in text(pages(owner).get(f"/m/{ordered.pk}"))
    run_at(due)
    assert ordered.events.get(version=3).at == due
    assert mailbox.mails == []


def test_a_turn_whose_order_is_cancelled_while_it_waits_is_told(ordered, mailbox):
    run_at(at(seconds=5))
    orders.set_order(ordered.pk, ordered.turn_player, 1, "", "")
    run_at(at(minutes=30))
    assert [(mail["To"], mail["Subject"][:11]) for mail in mailbox.mails] == [
        (ordered.turn_player.email, "[Your turn]")
    ]
    assert not ordered.events.filter(version=3).exists()


@pytest.mark.parametrize("in_person", [False, True])
def test_a_tournament_does_not_count_the_delay(ordered, in_person):
    Match.objects.update(refereed=True)
    seat, due = ordered.seats.get(number=ordered.turn), NOON + delay_of(ordered)
    if in_person:
        tables.play(ordered, "1x9", now=at(minutes=5))
    else:
        tables.sweep_at(due + timedelta(seconds=2))
    seat.refresh_from_db()
    assert (seat.turns_taken, round(seat.seconds_taken)) == (1, 300 if in_person else 2)
