import pytest

from accounts.models import Player
from games.matches import orders, reliability, turns
from games.matches.errors import InvalidInput, StaleVersion
from games.matches.replay import first_difference
from games.rules.errors import AlreadyOut, IllegalMove, OutOfTurn
from tests.matches.statements import statements_run
from tests.support import tables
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
    tables.sweep_at(at(seconds=5))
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
    with pytest.raises(InvalidInput, match=r"“kings” could be \d+ bids"):
        orders.set_order(match.pk, second, 1, "kings", "")
    with pytest.raises(IllegalMove, match="in play"):
        orders.set_order(match.pk, second, 1, "", "seven kings")
    turns.resign(match.pk, third, NOON)
    with pytest.raises(StaleVersion, match="round has ended"):
        orders.set_order(match.pk, second, 1, "KK", "")
    with pytest.raises(AlreadyOut):
        orders.set_order(match.pk, third, 2, "KK", "")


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
        orders.carry_out(match, match.seats.all(), at(hours=hour))
    assert len(tables.view(match, first).round.bids) == 10
    assert reliability.usual_reply_seconds(first) == 3600
    assert reliability.usual_reply_seconds(second) is None


def test_an_order_reads_its_round_once(match):
    orders.set_order(match.pk, tables.in_turn_order(match)[1], 1, "", "AA")
    tables.play(match, "1x3", now=NOON)
    with statements_run() as statements:
        assert orders.carry_out(match, list(match.seats.all()), NOON)
    assert sum('FROM "matches_round"' in sql for sql in statements) == 1
