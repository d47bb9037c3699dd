"""What the felt says of a round, to each of those who read it."""

import re

from django.template.loader import render_to_string
from django.utils import timezone

from games.matches import turns
from tests.support import tables
from tests.support.html import text


def labels(page):
    return re.findall(r'role="img"[^>]* aria-label="([^"]*)"', page.text)


def test_a_poker_round_is_told_to_its_loser_its_winner_and_a_spectator(ada, bo, pages, client):
    match = tables.start(ada, bo, rules={"start_cards": 3})
    bidder, caller = tables.in_turn_order(match)
    tables.deal(match, "KS KD 9C", "2H 7S 4D")
    tables.play(match, "3xK+2x7", "call")
    lost, won, watched = (
        each.get(f"/m/{match.pk}") for each in (pages(bidder), pages(caller), client)
    )

    assert "You lost: the bid was false" in text(lost)
    assert f"K yours K yours 2 WILD as K {caller} 7 {caller} 7 missing" in text(lost)
    assert "so the bidder loses. A two is wild" in text(lost)
    assert "You took another card. That makes 4 cards, and a player is out at 6." in text(lost)
    assert "You won: the bid was false" in text(won)
    assert f"{bidder} bid three kings and two sevens. You called" in text(won)
    assert f"{bidder} lost: the bid was false" in text(watched)
    assert "yours" not in text(watched)
    assert {"two of hearts, wild, counted", "king of spades, counted", "nine of clubs"} <= {
        *labels(watched)
    }


def test_a_true_bid_wins_and_the_seat_on_the_brink_is_marked(ada, bo, pages):
    match = tables.start(ada, bo, rules={"out_at": 4})
    bidder, caller = tables.in_turn_order(match)
    tables.deal(match, "KS 2D", "KH 7S")
    tables.play(match, "2xK", "call")
    page = pages(bidder).get(f"/m/{match.pk}")

    assert "You won: your bid was true" in text(page)
    assert f"so the caller loses. {caller} took another card." in text(page)
    assert {"3 cards, face down", "One lost round from going out", "Away"} <= {*labels(page)}
    assert f"{bidder} to move" in text(page)


def test_a_duel_says_who_shot_whom_and_why(ada, bo, pages, client):
    match = tables.start(ada, bo, game="duel")
    first, second = tables.in_turn_order(match)
    tables.deal(match, "2C 3D 6S 8C 9D QS", "AC AD 5S 7C 9S KD")
    tables.play(match, "2x2", "1x9")
    assert "Tokens for two twos" in labels(client.get(f"/m/{match.pk}"))
    tables.play(match, "call")
    hit, shooter, watcher = (
        text(each.get(f"/m/{match.pk}")) for each in (pages(first), pages(second), client)
    )

    assert (
        "You bet two twos. The two hands held only 1: a miss. 2 yours 2 missing "
        f"{second} bet one nine. The two hands held 2: a hit. {second} shot you for 1."
    ) in hit
    assert f"{second} kept 6 health. You fell to 5 health." in hit
    assert f"You shot {first} for 1." in shooter
    assert f"{second} shot {first} for 1." in watcher


def test_the_result_gives_each_player_their_place(ada, bo, cy, pages):
    match = tables.start(ada, bo, cy)
    for player in (ada, bo):
        turns.resign(match.pk, player, timezone.now())
    assert "cy wins bo resigned. You finished 3rd of 3." in text(pages(ada).get(f"/m/{match.pk}"))
    assert "You resigned. You finished 2nd of 3." in text(pages(bo).get(f"/m/{match.pk}"))


def test_a_game_with_no_templates_of_its_own_still_has_its_rounds_told(ada, bo, monkeypatch):
    match = tables.start(ada, bo)
    bidder, caller = tables.in_turn_order(match)
    tables.deal(match, "KS 9D", "QH 7S")
    tables.play(match, "2xK", "call")
    view = tables.view(match, bidder)
    monkeypatch.setattr(view.table.game, "key", "third")

    html = render_to_string("table/past_round.html", {"table": view.table, "past": view.last_round})

    for words in ("You lost the round", "You bid <strong>two kings", f"{caller}</span> called"):
        assert words in html
    assert "another card" not in html
