import html
import re
from fractions import Fraction

import pytest
from django.test import Client
from django.utils import timezone

from games.lobby import actions as lobby
from games.matches import turns
from games.matches.models import Match
from games.web.tags.chances import in_per_cent
from tests.support import tables, tournaments
from tests.support.html import HTMX, text

NEW_TABLE = {"preset": "classic", "seats": 2, "seconds_per_move": 86400}


@pytest.mark.parametrize(
    ("probability", "shown"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 10**30), "<1%"),
        (Fraction(1, 200), "<1%"),
        (Fraction(1, 100), "1%"),
        (Fraction(2, 3), "67%"),
        (0.989, "99%"),
        (Fraction(199, 200), ">99%"),
        (1 - Fraction(1, 10**30), ">99%"),
        (Fraction(1), "100%"),
    ],
)
def test_only_a_certainty_is_shown_as_one(probability, shown):
    assert in_per_cent(probability) == shown


@pytest.fixture
def picker(ada, bo, pages):
    """Makes a match, and a way to read the words in the picker of the player to move."""

    def facing(*bids, hand, other, coach=True, **options):
        match = tables.start(ada, bo, coach=coach, **options)
        tables.play(match, *bids)
        tables.deal(match, hand, other)
        client = pages(match.turn_player)

        def read(**query):
            page = client.get(f"/m/{match.pk}/updates", query, headers=HTMX).text
            section = re.search(r'<section id="picker".*?</section>', page, re.DOTALL)[0]
            return " ".join(html.unescape(re.sub("<[^>]*>", " ", section)).split())

        return match, read

    return facing


def test_every_step_of_a_poker_bid_has_its_chance(picker):
    # Two hidden cards of 50: one of 8 is 1 - C(42,2)/C(50,2), one of 7 is 1 - C(43,2)/C(50,2),
    # and two of 8 is C(8,2)/C(50,2).
    _, read = picker("1xQ", hand="KS 7D", other="QC QD")
    first = read()
    assert "’s bid 30% true" in first
    assert "(best chance in each) Bullshit! King high 100% High card 100% Pair 26%" in first
    assert first.count("only the cards you see") == 1
    ranks = read(pick="pair")
    assert "Q 2% K 26% A 2%" in ranks
    assert "best chance" not in ranks
    assert "Two kings Bid it 26%" in read(pick="pair.K")
    assert "Two threes 2% Three threes 0%" in read(say="threes")
    assert "30% true" in read(pick="call")


def test_a_duel_shows_the_chance_of_both_shots(picker):
    # Six hidden cards of 33: one of 3 is 1 - C(30,6)/C(33,6), and one of 2 is 1 - C(31,6)/C(33,6).
    _, read = picker("1x2", "1x9", game="duel", hand="2C 3D 6S 8C QS QD", other="AC AD 5S 7C 9S KD")
    assert "Your bet 100% to hit Their bet 46% to hit" in read()
    assert "1 token 100% 2 tokens 100% 3 tokens 18%" in read(pick="Q")


def test_without_the_coach_there_is_no_figure(picker):
    _, read = picker("1xQ", hand="KS 7D", other="QC QD", coach=False)
    for query in ({}, {"pick": "pair"}, {"pick": "pair.K"}, {"pick": "call"}, {"say": "threes"}):
        assert not re.search("%|chance", read(**query), re.IGNORECASE)


@pytest.mark.parametrize(
    ("options", "hands"),
    [
        ({"rules": {"order": "odds"}}, ["KS 7D", "QC QD", "2C 2D"]),
        ({"game": "duel"}, ["2C 3D 6S 8C QS QD", "AC AD 5S 7C 9S KD", "4C 4D 4S QC 2D 2S"]),
    ],
)
def test_the_figures_follow_your_own_hand_and_no_other(picker, options, hands):
    own, other, another = hands
    match, read = picker("1x3", "1x4", hand=own, other=other, **options)

    def figures():
        steps = [read(pick=pick) for pick in ("", "pair", "pair.Q", "Q", "Q.3", "call")]
        assert all("%" in step for step in steps)
        return [*steps, read(say="queens")]

    before = figures()
    tables.deal(match, own, another)
    assert figures() == before
    tables.deal(match, another, other)
    assert figures() != before


@pytest.mark.parametrize(
    ("path", "form", "is_on"),
    [
        ("/new/bot", {}, True),
        ("/new", {"opponents": "bots"}, True),
        ("/new", {"opponents": "bots", "coach": "off"}, False),
        ("/new", {"opponents": "lobby"}, False),
        ("/new", {"opponents": "lobby", "coach": "on"}, True),
        ("/new", {"opponents": "lobby", "rated": "on"}, False),
    ],
)
def test_the_pages_turn_it_on_against_bots_unless_told(ada, pages, path, form, is_on):
    pages(ada).post(path, NEW_TABLE | form)
    assert Match.objects.get().coach is is_on


def test_so_does_the_api(ada, api):
    for body, is_on in (
        ({"bots": ["hard"]}, True),
        ({"bots": ["hard"], "coach": False}, False),
        ({"bots": ["hard"], "seats": 3}, False),
        ({}, False),
        ({"coach": True}, True),
        ({"ladder": "poker"}, False),
    ):
        assert api(ada).post("/matches", {"game": "poker", **body}).json()["coach"] is is_on


def test_rated_tables_refuse_it_and_tournaments_lack_it(ada, bo, boss, pages, api):
    reason = "A rated table cannot have the odds coach"
    form = NEW_TABLE | {"opponents": "lobby", "rated": "on", "coach": "on"}
    assert reason in text(pages(ada).post("/new", form))
    answer = api(ada).post("/matches", {"game": "poker", "ladder": "poker", "coach": True})
    assert (answer.status_code, reason in answer.json()["detail"]) == (422, True)
    tournaments.start(boss, [ada, bo], "round_robin")
    assert Match.objects.get().coach is False


@pytest.mark.parametrize("coach", [True, False])
def test_everyone_is_told_of_it_and_a_rematch_keeps_it(ada, bo, coach):
    match, stranger, now = tables.open_table(ada, coach=coach), Client(), timezone.now()
    told = [stranger.get("/lobby"), stranger.get(f"/m/{match.pk}")]
    lobby.join(match.pk, bo, "", now)
    told.append(stranger.get(f"/m/{match.pk}"))
    assert ["odds coach" in page.text.lower() for page in told] == [coach] * 3
    turns.resign(match.pk, ada, now)
    assert Match.objects.get(pk=lobby.rematch(match.pk, bo, now)).coach is coach
