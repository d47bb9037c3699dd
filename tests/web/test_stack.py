"""The table's page with several rounds open at once."""

import html
import re

import pytest
from django.utils import timezone

from games.matches import orders
from games.matches.models import Round, Seat
from games.matches.progress import progress_of
from games.rules.cards import card_name
from games.web.table import regions
from tests.support import tables
from tests.support.html import HTMX, field, text
from tests.web.reader import Reader

pytestmark = pytest.mark.on_postgres

EXPLAINED = "Several rounds are open at once"
# `make_false` deals no ace and no wild two.
LIE = "4xA"


@pytest.fixture
def match(ada, bo, cy):
    """On the third player's first turn: rounds 1 and 2 have bids, and 3 is theirs to open."""
    match = tables.start(ada, bo, cy, rules={"open_rounds": 3}, coach=True)
    tables.play(match, "1x4", "1x5", "2xJ")
    return match


@pytest.fixture
def clients(match, pages):
    """From the player on turn."""
    return [pages(player) for player in tables.in_turn_order(match)]


def make_false(match, number, seats=3):
    hands = [["3C", "4C"], ["5D", "6D"], ["7H", "8H"]][:seats]
    Round.objects.filter(match=match, number=number).update(hands=hands)


def on_view(page):
    return int(re.search(r'data-number="(\d+)"[^>]*aria-current', page.text)[1])


def hand_in(page):
    hand = page.text.partition('aria-label="Your hand"')[2].partition("</div>")[0]
    return {name.removesuffix(", wild") for name in re.findall(r'aria-label="([^"]+)"', hand)}


def showdowns_in(page):
    return [int(n) for n in re.findall(r'data-occasion="\w+"\s+data-round="(\d+)"', page.text)]


def told_in(page):
    return [
        html.unescape(said) for said in re.findall(r'<p data-news="[^"]+">(.*?)</p>', page.text)
    ]


def refresh(client, match, page, **changed):
    names = ("stamp", "order_stamp", "chosen", "last_round")
    state = {name: field(page, name) for name in names if f'name="{name}"' in page.text}
    return client.get(f"/m/{match.pk}/updates", state | changed, headers=HTMX)


def test_a_turn_is_played_round_by_round_without_javascript(match, clients):
    reader = Reader(clients[0], f"/m/{match.pk}")
    for step in (1, 2, 3):
        assert f"Your turn {step} of 3 · Round {step}" in reader.words
        assert EXPLAINED in reader.words
        reader.press("High card" if step == 3 else "Three of a kind")
        reader.press("K")
        reader.press("Bid it")
    assert "Your turn" not in reader.words
    assert [each.bids[-1].code for each in tables.view(match, None).rounds] == ["3xK", "3xK", "1xK"]


def test_only_a_players_first_turn_of_several_moves_is_explained(ada, bo, pages):
    match = tables.start(ada, bo, rules={"open_rounds": 2})
    explained = []
    for rank in "3456789":
        page = pages(match.turn_player).get(f"/m/{match.pk}")
        explained.append(EXPLAINED in text(page))
        tables.play(match, f"1x{rank}")
    assert explained == [False, True, True, True, True, False, False]


def test_a_table_of_one_round_counts_nothing_off(ada, bo, pages):
    match = tables.start(ada, bo)
    make_false(match, 1, seats=2)
    tables.play(match, LIE, "call")
    page = pages(match.turn_player).get(f"/m/{match.pk}")
    assert "Your turn Round 2" in text(page)
    assert EXPLAINED not in text(page)
    assert 'id="tabs"' not in page.text


def test_each_round_is_shown_with_its_own_hand_and_bids(match, clients, client):
    view = tables.view(match, tables.in_turn_order(match)[1])
    standing = {1: "Five high", 2: "Two jacks", 3: "goes first"}
    for round in view.rounds:
        page, watched = (
            each.get(f"/m/{match.pk}?round={round.round_number}") for each in (clients[1], client)
        )
        assert hand_in(page) == {card_name(card) for card in round.hand}
        assert not hand_in(watched)
        for each in (page, watched):
            shown = [number for number, words in standing.items() if words in text(each)]
            assert shown == [on_view(each)] == [round.round_number]


@pytest.mark.parametrize("asked", ["9", "0", "-1", "two", "", "9" * 5000])
def test_a_round_that_is_not_open_gives_the_one_to_answer(match, clients, asked):
    page = clients[0].get(f"/m/{match.pk}", {"round": asked})
    assert on_view(page) == 1
    assert 'id="picker"' in page.text


def test_the_picker_is_never_under_another_rounds_cards(match, clients):
    page = clients[0].get(f"/m/{match.pk}?round=2&say=three kings")
    assert 'id="picker"' not in page.text
    assert "Your next move is in round 1" in text(page)
    assert field(refresh(clients[0], match, page), "chosen") == field(page, "chosen")
    assert 'id="picker"' in refresh(clients[0], match, page, round=1).text


def test_words_and_taps_meant_for_one_round_do_nothing_in_the_next(match, clients):
    at = match.version
    tables.play(match, "1x9")
    for choice in ({"say": "three kings"}, {"pick": "call"}):
        assert field(clients[0].get(f"/m/{match.pk}", {"at": at} | choice), "move") == ""


def test_the_coach_and_the_screen_reader_speak_of_the_round_to_answer(match, clients):
    make_false(match, 2)
    tables.play(match, "1x9")
    page, view = clients[0].get(f"/m/{match.pk}"), tables.view(match, match.turn_player)
    chance = view.table.game.chance(view.rounds[1], "2xJ")
    assert f"bid {round(100 * chance)}% true" in text(page)
    *_, deal, turn = told = told_in(page)
    assert "Round 1: You say nine high." in told
    assert re.fullmatch(r"Round 2, with 6 cards in play\. Your hand: .* says two jacks\.", deal)
    assert turn == "Your turn, 2 of 3."


def test_a_chosen_round_stays_on_view_until_the_turn_comes(match, clients):
    following, chosen = (clients[1].get(f"/m/{match.pk}{query}") for query in ("", "?round=3"))
    tables.play(match, "1x9")
    assert on_view(refresh(clients[1], match, following)) == 2
    chosen = refresh(clients[1], match, chosen)
    assert on_view(chosen) == 3
    tables.play(match, "2xQ", "1x3")
    page = refresh(clients[1], match, chosen)
    assert (on_view(page), field(page, "chosen")) == (1, "")


def test_a_standing_order_is_for_the_round_on_view(match, clients):
    reader = Reader(clients[1], f"/m/{match.pk}")
    reader.follow("Round 2")
    assert "Leave a standing order for round 2" in reader.words
    url, order = f"/m/{match.pk}/order", {"round": 2, "call_from": "", "raise_to": "ace high"}
    refused = clients[1].post(url, order)
    assert on_view(refused) == 2
    assert "does not beat two jacks" in text(refused)
    page = clients[1].post(url, order | {"raise_to": "three aces"}, follow=True)
    assert "Your order for round 2: raise to three aces" in text(page)
    assert "Leave a standing order for round 1" in text(clients[1].get(f"/m/{match.pk}"))
    assert "standing order here" in page.text
    assert "standing order here" not in clients[2].get(f"/m/{match.pk}").text


def test_an_order_for_a_later_round_can_be_cancelled_on_turn(match, clients):
    player = tables.in_turn_order(match)[1]
    orders.set_order(match.pk, player, 2, "anything", "")
    tables.play(match, "1x9", "2xQ", "1x3")
    page = clients[1].get(f"/m/{match.pk}?round=2")
    assert "Your order for round 2: call any bid. Cancel it" in text(page)
    cancel = {"round": field(page, "round"), "cancel": ""}
    assert "Your turn 1 of 3" in text(clients[1].post(f"/m/{match.pk}/order", cancel, follow=True))
    assert not tables.view(match, player).table.your_orders


def test_a_push_brings_a_showdown_only_for_a_call(match):
    watcher = tables.in_turn_order(match)[1]

    def pushed():
        around = regions.Surroundings.read(progress_of([match.pk])[match.pk], timezone.now())
        return regions.after_a_move(tables.view(match, watcher), watcher, around, {})

    tables.play(match, "call")
    assert "How round 1 ended" in pushed()
    # This leads to a round with no bids, as a call would at a table of one round.
    tables.play(match, "2xQ")
    assert "How round" not in pushed()
    assert f'href="/m/{match.pk}?round=2"' in pushed()


def test_showdowns_keep_the_order_in_which_rounds_ended(match, clients):
    away = clients[2]
    before = away.get(f"/m/{match.pk}")
    make_false(match, 2)
    tables.play(match, "1x9", "call", "1x3", "1x3", "call")
    assert showdowns_in(refresh(away, match, before)) == [2, 1]
    page = away.get(f"/m/{match.pk}")
    assert showdowns_in(page) == [2, 1]
    assert "1 earlier" not in text(page)
    reader = Reader(away, f"/m/{match.pk}")
    reader.follow("The round before")
    assert "How round 2 ended" in reader.words
    links = re.findall(r'hx-get="([^"]+)" aria-label="Round (\d)"', page.text)
    assert [number for _url, number in links] == ["1", "2"]
    assert [showdowns_in(away.get(url)) for url, _number in links] == [[1], [2]]
    for result_number, left in ((1, [1]), (2, [])):
        away.post(f"/m/{match.pk}/seen", {"round": result_number})
        assert showdowns_in(away.get(f"/m/{match.pk}")) == left


def test_a_lap_of_missed_showdowns_waits_and_only_the_first_counts_the_rest(ada, bo, cy, pages):
    match = tables.start(ada, bo, cy, rules={"open_rounds": 3, "start_cards": 1, "out_at": 8})
    client = pages(ada)
    before = client.get(f"/m/{match.pk}")
    while match.rounds_ended < 9:
        tables.call_or_raise(match)
    Seat.objects.update(seen_round=0)
    ended = match.rounds.filter(ending="call").order_by("result_number")
    page = client.get(f"/m/{match.pk}")
    assert showdowns_in(page) == [each.number for each in ended][4:]
    assert re.findall(r"\d+ earlier", text(page)) == ["4 earlier"]
    assert showdowns_in(refresh(client, match, before)) == showdowns_in(page)


def test_a_bid_in_one_round_does_not_animate_anothers_again(match, clients):
    def occasion(number):
        page = clients[1].get(f"/m/{match.pk}", {"round": number})
        return re.search(r'data-effect="bid"\s+data-occasion="([^"]+)"', page.text)[1]

    first, second = occasion(1), occasion(2)
    tables.play(match, "2xQ")
    assert occasion(2) == second
    assert occasion(1) not in (first, second)


def test_without_javascript_a_move_is_never_picked_under_a_showdown(match, clients):
    tables.play(match, "call")
    reader = Reader(clients[0], f"/m/{match.pk}")
    assert "How round 1 ended" in reader.words
    reader.press("Three of a kind")
    assert "How round 1 ended" not in reader.words


def test_a_seat_shows_its_next_deal_where_that_differs(match, clients):
    make_false(match, 2)
    tables.play(match, "1x9", "call")
    old, new = (clients[0].get(f"/m/{match.pk}?round={number}") for number in (3, 4))
    assert old.text.count('aria-label="3 cards from the next deal"') == 1
    assert "6 cards in play" in text(old)
    assert "from the next deal" not in new.text
    assert "7 cards in play" in text(new)


def test_rounds_that_are_dealt_again_are_told_of_and_never_shown(ada, bo, cy, pages):
    match = tables.start(ada, bo, cy, rules={"open_rounds": 3, "out_at": 3})
    first = pages(match.turn_player)
    make_false(match, 1)
    tables.play(match, "1x4", "1x5", "2xJ", LIE, "2xQ", "1x3", "call")
    page = first.get(f"/m/{match.pk}")
    assert on_view(page) == 4
    assert "is out. The other open rounds are dealt again." in text(page)
    assert "4 cards in play" in text(page)
    assert re.findall(r'rounds/\d+" aria-label="Round (\d)"', page.text) == ["1"]
    assert first.get(f"/m/{match.pk}/rounds/2").status_code == 404


def test_a_timeout_says_what_it_cost(match, clients):
    Seat.objects.filter(match=match).update(has_moved=True)
    tables.let_time_run_out(match)
    words = text(clients[0].get(f"/m/{match.pk}"))
    assert "You take 2 more cards. The other open rounds are thrown in." in words


def test_the_clock_is_said_to_be_for_a_turn(match, clients):
    assert "1 day for each turn" in text(clients[0].get(f"/m/{match.pk}"))
    assert "1 day a turn" in text(clients[0].get("/"))
