import re
from contextlib import suppress

import pytest

from games.rules.catalogue import set_up
from games.rules.errors import Refusal
from games.web.table.picker import Picker
from games.web.tags.bids import as_cards
from tests.support import tables
from tests.support.html import HTMX, field, text
from tests.support.phrases import phrases
from tests.support.rigged import dealt, played, shuffled
from tests.web.reader import Reader

BACK = "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK} Back"
POKER = set_up("poker", {}, 2)


def facing(*moves):
    state = dealt(POKER, "3C 4C 5C 6C 7C", "3D 4D 5D 6D 7D")
    state = played(POKER, state, *moves).state if moves else state
    return Picker(POKER, POKER.view(state, state.turn))


def labels(step):
    return [option.label for option in step.options]


def taps_to_each_move(picker, pick="", taps=0):
    step = picker.by_taps(pick)
    if step.ready:
        yield step.ready, taps + 1  # One more sends it.
    assert len(step.options) <= 21
    for option in step.options:
        yield from taps_to_each_move(picker, option.pick, taps + 1)


@pytest.mark.parametrize(
    ("variant", "bids"),
    [
        (("poker", {"start_cards": 4}, 4), []),
        (("poker", {"start_cards": 4}, 2), ["flush5:H"]),
        (("poker", {"start_cards": 3, "order": "odds", "wild_twos": False}, 2), ["3xK"]),
        (("poker", {}, 2), ["4xK"]),
        (("duel", {}, 2), ["2x8"]),
    ],
)
def test_the_picker_offers_exactly_the_legal_raises_in_at_most_five_taps(variant, bids):
    game = set_up(*variant)
    state = shuffled(game, game.start(0))
    state = played(game, state, *bids).state if bids else state
    view = game.view(state, state.turn)
    reached = list(taps_to_each_move(Picker(game, view)))
    assert sorted(code for code, _ in reached) == sorted(set(game.legal_moves(view)) - {"call"})
    assert max(taps for _, taps in reached) <= 5


def test_the_lowest_raise_and_the_call_are_one_tap_from_the_read_back():
    picker = facing("2xQ")
    assert (picker.lowest.label, picker.by_taps(picker.lowest.pick).ready) == ("Two kings", "2xK")
    assert picker.by_taps("call").ready == "call"
    assert facing().by_taps("call").kind == "first"


def test_a_foregone_question_is_skipped_and_back_steps_over_it():
    for pick in ("pair", "pair.A"):
        step = facing("2xK").by_taps(pick)
        assert (step.ready, step.back) == ("2xA", "")


def test_a_pick_that_is_not_legal_keeps_the_part_that_is():
    step = facing("flush5:H").by_taps("straight.5.9")
    assert (step.trail, labels(step)) == (("Straight",), [f"{n} cards" for n in (7, 8, 9, 10)])


def test_every_listed_phrase_leads_to_a_step_or_a_refusal():
    picker, steps = facing("1x3"), []
    for phrase, _meaning in phrases("poker"):
        with suppress(Refusal):
            steps.append(picker.by_words(phrase))
    assert len(steps) > 100
    assert all(step.ready or step.options for step in steps)


def test_words_that_leave_something_out_are_not_finished_by_what_is_legal():
    step = facing("2xK").by_words("a pair")
    assert (step.ready, labels(step)) == ("", ["A"])


@pytest.mark.parametrize("query", [{"pick": "pair.K"}, {"pick": "lowest"}, {"say": "KK"}])
def test_a_choice_does_not_outlive_its_position(ada, bo, cy, pages, query):
    match = tables.start(ada, bo, cy)
    client, url = pages(match.turn_player), f"/m/{match.pk}"
    query = query | {"at": field(client.get(url), "at")}
    assert field(client.get(url, query), "move")
    tables.play(match, "1x3", "1x4", "1x5")
    for page in (client.get(url, query), client.get(f"{url}/updates", query, headers=HTMX)):
        assert field(page, "move") == ""
        assert "Bid it" not in text(page)


def test_plain_forms_pick_step_back_and_send(ada, bo, pages):
    match = tables.start(ada, bo)
    player = match.turn_player
    reader = Reader(pages(player), f"/m/{match.pk}")
    for button in ("Pair", BACK, "Two pair", "K", "7", "Bid it"):
        reader.press(button)
    assert tables.view(match, player).round.standing_bid.code == "2xK+2x7"


@pytest.mark.parametrize(
    ("game", "code", "faces"),
    [
        ("poker", "3xK+2xT", ["K", "K", "K", "10", "10"]),
        ("poker", "4xK+3x7", ["K", "×4", "7", "×3"]),
        ("poker", "flush5:H", ["♥"] * 5),
        ("poker", "sflush7:5S", ["Q ♠", "K ♠", "…", "4 ♠", "5 ♠"]),
        ("duel", "2x8", ["8", "8"]),
    ],
)
def test_a_bid_is_drawn_as_its_cards(game, code, faces):
    assert re.findall('data-face="(.*?)"', as_cards(code, set_up(game, {}, 2))) == faces
