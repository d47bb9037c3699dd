"""With several rounds open, rounds end out of order, and some never do."""

import random

import pytest
from django.utils import timezone

from games.matches import seen_rounds, turns
from games.matches.models import Round
from tests.support import tables
from tests.support.html import text
from tests.support.reviews import walk
from tests.support.rigged import Stacked


@pytest.fixture
def out_of_order(ada, bo, cy, monkeypatch):
    """Round 2 is called, then round 1. Two players then resign, with rounds still open."""
    monkeypatch.setattr(turns, "_shuffler", Stacked(0))
    match = tables.start(ada, bo, cy, rules={"open_rounds": 3})
    tables.play(match, "1x3", "1x4", "1x3", "1xT", "1x4", "1xT")
    tables.play(match, "1xJ", "call", "1xJ", "call")
    for player in tables.in_turn_order(match)[:2]:
        turns.resign(match.pk, player, timezone.now())
    return match


def test_the_review_steps_through_every_round_in_the_order_of_ending(out_of_order, client):
    moves = walk(client, out_of_order)
    rounds = list(dict.fromkeys(move.split()[1] for move in moves))
    assert rounds == ["2", "1", "4", "5", "3", "6"]
    assert sum("Not played out" in move for move in moves) == 2
    assert "in the order in which they ended" in text(client.get(f"/m/{out_of_order.pk}/review"))


def test_the_download_shows_no_hand_of_a_round_without_a_result(out_of_order, client, ada, pages):
    url = f"/m/{out_of_order.pk}/review.json"
    rounds = client.get(url).json()["rounds"]
    assert [each["number"] for each in rounds] == [1, 2, 3, 4, 5, 6]
    assert [each["number"] for each in rounds if each["result"] is None] == [4, 5]
    assert [each["number"] for each in rounds if any(each["hands"])] == [1, 2]
    own = pages(ada).get(url).json()
    assert [seat for seat, hand in enumerate(own["rounds"][3]["hands"]) if hand] == [own["you"]]


@pytest.mark.parametrize("seed", range(3))
def test_the_chart_shows_what_each_result_really_left(ada, bo, cy, dee, seed, monkeypatch):
    rng, lives_left = random.Random(seed), {}
    monkeypatch.setattr(turns, "_shuffler", random.Random(seed))
    match = tables.start(ada, bo, cy, dee, rules={"open_rounds": 4, "out_at": 5})
    while match.status == "playing":
        moves = tables.view(match, match.turn_player).legal_moves
        if rng.random() < 0.03:
            tables.let_time_run_out(match)
        else:
            tables.play(match, "call" if "call" in moves and rng.random() < 0.3 else moves[0])
        seats = tables.view(match, None).table.seats
        lives = tuple(5 - seat.next_cards if seat.next_cards else 0 for seat in seats)
        lives_left.setdefault(match.rounds_ended, lives)
    ended = Round.objects.exclude(ending="").values_list("number", "result_number")
    outlines = seen_rounds.outline(tables.view(match, None).table)
    charted = {each.number: each.lives_left for each in outlines}
    assert [charted[number] for number, _ in ended] == [lives_left[nth] for _, nth in ended]
    assert len(ended) > 5
