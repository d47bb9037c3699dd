import re

import pytest
from django.utils import timezone

from games.ladders import rulings
from games.matches import career, turns
from games.matches.career import Bluffing, HeadToHead
from games.matches.models import Match, Seat
from tests.support import ladders, tables
from tests.support.html import text


def casual(*best_first, **options):
    return ladders.end(tables.start(*best_first, **options), *best_first)


def test_the_chart_follows_the_rating_and_says_so_in_words(ada, bo, client):
    ladders.result(ladders.site_ladder("duel"), bo, ada)
    for pair in ((ada, bo), (bo, ada)):
        ladders.result(ladders.site_ladder(), *pair)
    page = client.get("/players/ada").text
    assert "ada’s rating on Liar’s Poker</title>" in page
    assert "From 1500 to 1498 over 2 matches," in page
    assert "The highest was 1520 and the lowest 1498." in page
    # The axis runs from 1520 at the top to 1490.
    assert 'points="0.00,66.67 50.00,0.00 100.00,74.31"' in page
    assert "From 1500 to 1480 over 1 match," in client.get("/players/ada?ladder=duel").text


def test_the_history_filters(ada, bo, cy, client):
    won, lost = casual(ada, bo), casual(cy, ada, game="duel")
    rated = ladders.result(ladders.site_ladder(), bo, ada, cy)
    drawn = casual(ada, cy, game="duel")
    Seat.objects.filter(match=drawn).update(place=1)
    casual(bo, cy)
    for query, matches in {
        "": [drawn, rated, lost, won],
        "game=duel": [drawn, lost],
        "rated=yes": [rated],
        "rated=no&game=poker": [won],
        "rated=on-poker": [rated],
        "result=won": [won],
        "result=drew": [drawn],
        "result=lost": [rated, lost],
        "opponent=BO": [rated, won],
        "result=x": [],
    }.items():
        page = client.get(f"/players/ada?{query}").text
        assert re.findall(r'id="row-(\w+)"', page) == [each.pk for each in matches], query
    assert "Nobody here is called “zed”" in text(client.get("/players/ada?opponent=zed"))


def test_a_row_has_its_owners_place_and_the_club_and_a_void_match_has_none(ada, bo, boss, pages):
    club = ladders.club(boss)
    void, _ = (ladders.result(club, bo, ada) for _ in range(2))
    rulings.void(club.pk, void.pk, boss, "Odd", timezone.now())
    ladders.tend(club)
    page = text(pages(bo).get("/players/ada"))
    assert "Rated on The Club Lost \N{MINUS SIGN}20" in page
    assert page.count("Rated on The Club") == 1


def test_a_private_rated_match_leads_outsiders_to_its_result_alone(ada, bo, client, pages):
    match = ladders.result(ladders.site_ladder(), ada, bo, private=True)
    assert f'href="/m/{match.pk}/rating"' in client.get("/players/ada").text
    assert f'href="/m/{match.pk}"' in pages(bo).get("/players/ada").text
    assert client.get(f"/m/{match.pk}").url.startswith("/accounts/login/")


def test_head_to_head_counts_what_the_viewer_may_know_and_puts_them_first(ada, bo, cy, dee):
    casual(ada, bo)
    casual(bo, ada, cy)
    casual(dee, ada, private=True)
    turns.resign(tables.start(ada, bots=["easy"]).pk, ada, timezone.now())
    public = [HeadToHead("bo", 1, 0, 1), HeadToHead("cy", 1, 0, 0)]
    assert career.head_to_head(ada, None) == public
    assert career.head_to_head(ada, cy) == public[::-1]
    assert career.head_to_head(ada, dee) == [HeadToHead("dee", 0, 0, 1), *public]


@pytest.mark.parametrize("game", ["poker", "duel"])
def test_bluff_figures_come_from_revealed_rounds_of_finished_matches(ada, bo, client, game):
    match = tables.start(ada, bo, game=game)

    def ada_bids_a_king_and_is_called(own_hand):
        if tables.in_turn_order(match)[0] == ada:
            tables.play(match, "1x3")
        tables.play(match, "1x4")
        tables.deal(match, own_hand, "4C 5C")
        tables.play(match, "1xK", "call")

    for hand in ("KS 7D", "8S 7D", "KH 9D"):
        ada_bids_a_king_and_is_called(hand)
    tables.play(match, "1x3")
    assert career.bluffing(ada, None) == []
    turns.resign(match.pk, bo, timezone.now())
    assert career.bluffing(ada, None) == [Bluffing(game, 3, 2, 0, 0)]
    assert career.bluffing(bo, None) == [Bluffing(game, 0, 0, 3, 1)]
    assert "67% 2 of 3" in text(client.get("/players/ada"))
    Match.objects.update(private=True)
    assert (career.bluffing(ada, None), len(career.bluffing(ada, bo))) == ([], 1)
