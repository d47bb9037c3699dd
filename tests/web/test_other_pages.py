import re

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import relations
from accounts.actions import create_scripted_player
from accounts.models import Player
from games.matches import chat, officials
from games.matches.models import Match
from games.moderation import actions as moderation
from games.rules.catalogue import GAMES
from tests.support import tables
from tests.support.html import HTMX, text

FORM = {"preset": "classic", "opponents": "lobby", "seats": 2, "seconds_per_move": 86400}


def test_home_has_my_turns_first_and_the_most_urgent_on_top(ada, bo, pages):
    theirs, slow, urgent = (tables.start(ada, bo, seconds_per_move=n) for n in (10, 9000, 60))
    for match, mover in ((theirs, bo), (slow, ada), (urgent, ada)):
        if match.turn_player != mover:
            tables.play(match, "1x3")
    challenge = tables.open_table(bo, challenged=[ada])
    page = pages(ada).get("/").text
    assert re.findall(r'id="row-(\w+)"', page) == [urgent.pk, slow.pk, challenge.pk, theirs.pk]
    assert "<title>(3) Your matches" in page
    first_control = re.search(r"<(a|button|input|summary) [^>]*>", page.split("<main")[1])[0]
    assert f'id="next-match" class="button primary" href="/m/{urgent.pk}"' in first_control
    tables.play(urgent, "2xK")
    update = pages(ada).get("/", headers=HTMX).text
    assert re.search(r'id="next-match"[^>]*href="/m/(\w+)"', update)[1] == slow.pk


def test_an_empty_home_says_what_to_do(ada, pages):
    page = pages(ada).get("/")
    assert "No match is running. See who is waiting in the lobby" in text(page)
    assert "next-match" not in page.text


def test_a_rated_match_that_is_not_played_out_is_not_called_rated(ada, bo, boss, pages):
    pages(ada).post("/new", FORM | {"rated": "on"})
    match = Match.objects.get()
    pages(bo).post(f"/m/{match.pk}/join")
    addresses = ("/", f"/m/{match.pk}")
    assert all("Rated" in text(pages(ada).get(address)) for address in addresses)
    officials.call_off(match.pk, boss, "Wrong players", timezone.now())
    assert not any("Rated" in text(pages(ada).get(address)) for address in addresses)


def test_a_game_with_no_still_is_shown_by_its_summary():
    plain = {"key": "plain", "title": "Plain Liars", "summary": "It has no picture."}
    game = type("Plain", (GAMES["duel"],), plain)({}, 2)
    still = render_to_string("home/still.html", {"game": game})
    assert "It has no picture." in still
    assert still.count("<svg") == 3


def test_no_length_is_shown_for_a_game_that_has_no_estimate(ada, pages, monkeypatch):
    assert "About" in pages(ada).post("/new/estimate", FORM).text
    monkeypatch.setattr("games.lobby.length.expected_play", lambda game: None)
    assert pages(ada).post("/new/estimate", FORM).text == ""


def test_a_tournaments_missing_estimate_leaves_its_note_empty():
    assert render_to_string("tournaments/estimate.html") == ""


@pytest.mark.parametrize(("preset", "game"), [("classic", "poker"), ("duel", "duel")])
def test_one_click_plays_a_bot(ada, pages, preset, game):
    response = pages(ada).post("/new/bot", {"preset": preset})
    match = Match.objects.get()
    assert (response.url, match.game, match.status) == (f"/m/{match.pk}", game, "playing")
    assert match.private


@pytest.mark.parametrize(
    ("fields", "rules", "seats"),
    [
        ({"preset": "quick", "seats": 5}, {"out_at": 4}, 5),
        ({"preset": "holdem", "poker_board": "0"}, {"board": 0}, 2),
        (
            {"poker_wild_twos": "false", "poker_order": '"odds"'},
            {"wild_twos": False, "order": "odds"},
            2,
        ),
        ({"poker_forfeits_out": "sing"}, {"forfeits": {"out": "sing"}}, 2),
        ({"preset": "duel", "seats": 6, "duel_health": "9", "poker_board": "3"}, {"health": 9}, 2),
    ],
)
def test_house_rules_adjust_a_preset(ada, pages, fields, rules, seats):
    pages(ada).post("/new", FORM | fields)
    match = Match.objects.get()
    assert rules.items() <= match.rules.items()
    assert (match.seat_count, match.private) == (seats, False)


def test_a_challenge_by_name_in_any_case(ada, bo, pages):
    pages(ada).post("/new", FORM | {"opponents": "name", "name": " @BO "})
    match = Match.objects.get()
    assert "ada challenges you" in text(pages(bo).get(f"/m/{match.pk}"))
    pages(bo).post(f"/m/{match.pk}/leave")
    assert "bo declined the challenge" in text(pages(ada).get(f"/m/{match.pk}"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"opponents": "name", "name": "nobody"}, "Nobody here is called “nobody”"),
        ({"opponents": "name", "name": ""}, "Type the name"),
        ({"opponents": "name", "name": "ada"}, "cannot challenge yourself"),
        ({"seats": 8, "poker_out_at": "8"}, "could need 56 cards"),
    ],
)
def test_a_refused_table_keeps_what_was_typed(ada, pages, fields, cause):
    response = pages(ada).post("/new", FORM | fields | {"poker_forfeits_card": "take a sip"})
    assert cause in text(response)
    assert 'value="take a sip"' in response.text
    assert not Match.objects.exists()


def test_a_profile_hides_private_matches_from_others(ada, bo, client):
    public, private = tables.start(ada, bo), tables.start(ada, bo, private=True)
    tables.finish(public)
    tables.finish(private)
    assert re.findall(r'id="row-(\w+)"', client.get("/players/ada").text) == [public.pk]


def test_the_rules_pages_have_pictures_and_credit_the_designers(client):
    poker, duel = client.get("/rules/poker"), client.get("/rules/duel")
    assert 'aria-label="two of clubs, wild"' in poker.text
    assert "folk game" in poker.text
    assert "Sam Long" in duel.text
    assert "creativecommons.org/licenses/by-sa/4.0" in duel.text
    assert "default-src 'self'" in duel["Content-Security-Policy"]


def test_a_pages_query_count_does_not_grow(ada, bo, cy, pages, api):
    def add_matches():
        tables.open_table(bo, seats=4, bots=["easy"], challenged=[ada])
        tables.finish(tables.start(ada, bo, rules={"out_at": 3}))
        tables.start(ada, bo, cy)

    def play_a_round(match):
        tables.play(match, "1x3", "1x4", "call")
        chat.say(match.pk, bo, "Well", timezone.now())
        moderation.report(match.messages.last().pk, ada, "", timezone.now())
        relations.add(ada, "follow", create_scripted_player(f"friend{Player.objects.count()}"))

    def counts(match):
        client, token = pages(ada), api(ada)
        urls = ["/", "/lobby", "/players/ada", f"/m/{match.pk}", f"/m/{match.pk}/updates"]
        urls += [f"/accounts/{page}/" for page in ("time", "people")] + ["/moderation"]
        requests = [(client, url) for url in urls] + [
            (token, "/me"),
            (token, f"/matches/{match.pk}"),
        ]
        for requester, url in requests:
            with CaptureQueriesContext(connection) as queries:
                assert requester.get(url).status_code == 200
            yield len(queries)

    Player.objects.filter(pk=ada.pk).update(is_moderator=True)
    add_matches()
    small = tables.start(ada, bo)
    # Two, since an update reads the rounds before the last only if there are any.
    play_a_round(small)
    play_a_round(small)
    few = list(counts(small))
    large = tables.start(ada, bo, cy, rules={"out_at": 8})
    for _ in range(5):
        add_matches()
        play_a_round(large)
    large.seats.update(seen_round=0)
    assert list(counts(large)) == few
    home, lobby, profile, *others = few
    assert profile <= 19
    assert max(home, lobby, *others) <= 17


def test_running_matches_are_limited_too(ada, pages, monkeypatch):
    monkeypatch.setattr("games.lobby.plans.MOST_LIVE_TABLES", 2)
    for _ in range(3):
        response = pages(ada).post("/new/bot", {"preset": "duel"}, follow=True)
    assert "You host 2 tables that have not ended" in response.text
    assert Match.objects.count() == 2
