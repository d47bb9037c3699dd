"""What the felt shows of a round that has ended, to whom, and when."""

import re

import pytest
from django.template.loader import render_to_string
from django.utils import timezone

from games.matches import turns
from games.matches.models import Round, Seat
from tests.support import tables
from tests.support.html import text

HTMX = {"HX-Request": "true"}


def labels(page):
    return re.findall(r'role="img"[^>]* aria-label="([^"]*)"', page.text)


def shown(page):
    """Each showdown's occasion and round."""
    found = re.findall(r'data-occasion="(\w+)"\s+data-round="(\d+)"', page.text)
    return [(occasion, int(number)) for occasion, number in found]


def opened(client, match, number=1):
    return client.get(f"/m/{match.pk}/rounds/{number}", headers=HTMX)


def update(client, match, last_round):
    return client.get(f"/m/{match.pk}/updates", {"last_round": last_round}, headers=HTMX)


def play_rounds(match, count):
    for _ in range(count):
        tables.play(match, "1xA", "call")


def test_a_poker_round_is_told_to_its_loser_its_winner_and_a_spectator(ada, bo, pages, client):
    rules = {"start_cards": 3, "forfeits": {"card": "<b>sip</b> & sing"}}
    match = tables.start(ada, bo, rules=rules)
    bidder, caller = tables.in_turn_order(match)
    tables.deal(match, "KS KD 9C", "2H 7S 4D")
    tables.play(match, "3xK+2x7", "call")
    lost, won, watched = (opened(each, match) for each in (pages(bidder), pages(caller), client))

    assert "It was 1 card short. K K K K K 2 WILD =K 7 7 7 4 of 5" in text(lost)
    assert "Not there. You’re caught! You take another card." in text(lost)
    assert "Forfeit: &lt;b&gt;sip&lt;/b&gt; &amp; sing" in lost.text
    assert f"{bidder} bid three kings and two sevens. You called" in text(won)
    assert "Not there. Good call!" in text(won)
    assert f"{bidder} is caught! {bidder} takes another card." in text(watched)
    assert re.findall(r'data-from="(\w+)"', watched.text) == ["KD", "KS", "2H", "7S"]
    assert {"two of hearts, wild, counted", "king of spades, counted", "nine of clubs"} <= {
        *labels(watched)
    }


def test_a_true_bid_wins_and_the_seat_on_the_brink_is_marked(ada, bo, pages):
    match = tables.start(ada, bo, rules={"out_at": 4})
    bidder, caller = tables.in_turn_order(match)
    tables.deal(match, "KS 2D", "KH 7S")
    tables.play(match, "2xK", "call")
    page = pages(bidder).get(f"/m/{match.pk}")

    assert f"It’s there! You win the round. {caller} takes another card." in text(page)
    assert {"3 cards, face down", "One lost round from going out", "Away"} <= {*labels(page)}


def test_a_duel_fires_its_shots_in_order(ada, bo, pages, client):
    match = tables.start(ada, bo, game="duel")
    first, second = tables.in_turn_order(match)
    tables.deal(match, "2C 3D 6S 8C 9D QS", "AC AD 5S 7C 9S KD")
    tables.play(match, "2x2", "1x9")
    assert "Tokens for two twos" in labels(client.get(f"/m/{match.pk}"))
    tables.play(match, "call")
    hit, shooter = (text(opened(pages(each), match)) for each in (first, second))

    assert "You bet two twos. There was only 1: a miss." in hit
    assert f"Miss {second} bet one nine. There were 2: a hit." in hit
    assert f"You miss. {second} hits for 1. You’re down to 5 health." in hit
    assert f"{first} misses. You hit for 1. {first} is down to 5 health." in shooter


def test_a_killing_shot_takes_only_the_health_that_was_left(ada, bo, pages):
    match = tables.start(ada, bo, game="duel")
    first, second = tables.in_turn_order(match)
    Seat.objects.update(health=1)
    Round.objects.update(health=[1, 1])
    tables.deal(match, "2C 2D 6S 8C 9D QS", "AC 2S 5S 7C 9S KD")
    tables.play(match, "3x2", "1x9", "call")
    page = opened(pages(first), match)

    assert "Too late: the first shot ended it." in text(page)
    assert f"You hit for 1. {second} is out." in text(page)
    assert re.findall("−[0-9]", page.text) == ["−1"]
    review = pages(first).get(f"/m/{match.pk}/review/1/3")
    assert "You hit for 1." in text(review)


def test_a_round_that_nobody_called_shows_no_cards(ada, bo, cy, pages):
    match = tables.start(ada, bo, cy)
    turns.resign(match.pk, cy, timezone.now())
    page = opened(pages(ada), match)
    assert "cy resigned." in text(page)
    assert labels(page) == []


def test_the_result_gives_each_player_their_place(ada, bo, cy, pages):
    match = tables.start(ada, bo, cy)
    for player in (ada, bo):
        turns.resign(match.pk, player, timezone.now())
    for_ada, for_bo = (pages(player).get(f"/m/{match.pk}") for player in (ada, bo))
    assert "cy wins bo resigned. You finished 3rd of 3." in text(for_ada)
    assert "You resigned. You finished 2nd of 3." in text(for_bo)
    assert shown(for_ada) == []


def test_an_update_brings_each_round_that_the_page_lacks_and_no_other(ada, bo, client):
    match = tables.start(ada, bo, rules={"start_cards": 1, "out_at": 8})
    play_rounds(match, 3)
    assert shown(update(client, match, 1)) == [("live", 2), ("live", 3)]
    tables.play(match, "1xA")
    assert "showdown" not in update(client, match, 3).text


def test_a_page_that_was_long_away_gets_only_the_latest(ada, bo, cy, client):
    match = tables.start(ada, bo, cy, rules={"out_at": 8})
    play_rounds(match, 9)
    assert shown(update(client, match, 0)) == [("missed", 9)]


def test_whoever_returns_sees_the_latest_until_they_have_put_it_away(ada, bo, pages, client):
    match = tables.start(ada, bo)
    play_rounds(match, 3)
    Seat.objects.update(seen_round=0)
    own, here = pages(ada), f"/m/{match.pk}"

    page = own.get(here)
    assert shown(page) == [("missed", 3)]
    assert "2 earlier" in text(page)
    assert shown(client.get(here)) == []
    assert shown(own.post(f"{here}/seen", {"round": 99}, follow=True)) == []
    own.post(f"{here}/seen", {"round": 1})
    assert match.seats.get(player=ada).seen_round == 3


def test_the_last_showdown_of_a_match_can_be_put_away_too(ada, bo, pages):
    match = tables.start(ada, bo, rules={"out_at": 3})
    play_rounds(match, 1)
    own, here = pages(ada), f"/m/{match.pk}"
    assert shown(own.get(here)) == [("missed", 1)]
    answer = own.post(f"{here}/seen", {"round": 1}, headers={"Prefer": "return=minimal"})
    assert (answer.status_code, shown(own.get(here))) == (204, [])


@pytest.mark.parametrize(("number", "status"), [(0, 404), (1, 200), (2, 404), (9999, 404)])
def test_only_a_round_that_has_ended_can_be_opened(ada, bo, pages, number, status):
    match = tables.start(ada, bo)
    play_rounds(match, 1)
    assert pages(ada).get(f"/m/{match.pk}/rounds/{number}").status_code == status


def test_a_game_with_no_templates_of_its_own_still_has_a_showdown(ada, bo, monkeypatch):
    match = tables.start(ada, bo)
    bidder, caller = tables.in_turn_order(match)
    tables.deal(match, "KS 9D", "QH 7S")
    tables.play(match, "2xK", "call")
    view = tables.view(match, bidder)
    monkeypatch.setattr(view.table.game, "key", "third")

    html = render_to_string("table/round.html", {"table": view.table, "past": view.last_round})

    for words in ("You lose the round", "You bid <strong>two kings", f"{caller}</span> called"):
        assert words in html
    assert re.findall(r'data-card="(\w+)"', html).count("QH") == 1
    assert "another card" not in html
