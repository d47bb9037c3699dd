import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from games import player_actions
from games.lobby import actions as lobby
from games.matches import officials
from games.web.review import overview, stepper
from tests.support import ladders, tables
from tests.support.html import HTMX, text
from tests.support.reviews import controls, on_show, walk


def two_rounds(ada, bo, **options):
    """The opener bluffs and is let off by a poor call. The loser then resigns."""
    match = tables.start(ada, bo, rules={"wild_twos": False}, **options)
    opener, caller = tables.in_turn_order(match)
    tables.deal(match, "KS 7D", "QD AC")
    tables.play(match, "1xQ", "call")
    tables.deal(match, "JS 4D", "9D 9C 5H")
    tables.play(match, "1xJ")
    return ladders.end(match, opener, caller), opener, caller


def test_each_move_has_a_page_with_its_odds_and_its_mark(ada, bo, client):
    match, opener, caller = two_rounds(ada, bo)
    bluff, call, unshown, resignation = walk(client, match)
    assert bluff == (
        f"Round 1 of 2 · move 1 of 2 {opener} Queen high It was true. ▲ Bold bluff "
        f"Mover’s chance {opener} 16% Next player’s {caller} 100%"
    )
    assert f"✖ Poor call {caller} would have done better" in call
    assert "raise to ace high , which had 100%" in call
    assert unshown.count("Hand not shown") == 2
    assert f"{caller} Resigned No cards were shown" in resignation


def test_a_player_sees_their_own_unshown_hand_and_its_odds(ada, bo, pages):
    match, opener, caller = two_rounds(ada, bo)
    page = pages(opener).get(f"/m/{match.pk}/review/2/1")
    assert f"Mover’s chance You 100% Next player’s {caller} Hand not shown" in on_show(page)
    assert re.findall(r'role="img"\s+aria-label="(\w+) of', page.text) == ["four", "jack"]


def test_the_chart_and_the_summary_say_it_in_words(ada, bo, client):
    match, opener, caller = two_rounds(ada, bo)
    page = client.get(f"/m/{match.pk}/review")
    assert re.findall(r'<path d="(M0 [^"]*)"', page.text) == [
        "M0 4V0H2V4Z",
        "M0 4V0H0.5V1H1.5V4H2V4Z",
    ]
    assert f"Round 1 {caller} fell to 3. Round 2 {caller} went out." in text(page)
    assert f"{opener} 1 showdown · 1 bold bluff +1" in text(page)
    assert f"Round 1 ✖ Poor call {caller}" in text(page)


@pytest.mark.parametrize(
    ("move", "leads_to"),
    [
        ("1/1", "1/1 1/1 1/1 1/2 2/1 2/2"),
        ("1/2", "1/1 1/1 1/1 2/1 2/1 2/2"),
        ("2/1", "1/1 1/1 1/2 2/2 2/2 2/2"),
        ("2/2", "1/1 2/1 2/1 2/2 2/2 2/2"),
    ],
)
def test_the_controls_lead_by_move_and_by_round(ada, bo, client, move, leads_to):
    here = f"/m/{two_rounds(ada, bo)[0].pk}/review/"
    urls = controls(client.get(here + move)).values()
    assert [url.removeprefix(here) for url in urls] == leads_to.split()


def test_the_download_holds_the_match_and_its_analysis(ada, bo, pages):
    match, opener, caller = two_rounds(ada, bo)
    response = pages(caller).get(f"/m/{match.pk}/review.json")
    assert response["Content-Disposition"] == f'attachment; filename="liars-{match.pk}.json"'
    data = response.json()
    you, (first, second) = data["you"], data["rounds"]
    other = 1 - you
    assert (data["format"], data["game"], data["outcome"]) == (1, "poker", "resignation")
    assert data["seats"][other] == {
        "seat": other,
        "player": opener.username,
        "bot": False,
        "guest": False,
        "level": None,
        "place": 1,
        "showdowns": 1,
        "result": 1,
        "judgement": 1,
        "luck": 0,
        "bold_bluffs": 1,
        "poor_calls": 0,
    }
    assert first["bids"] == [
        {"seat": other, "bid": "1xQ", "chance": pytest.approx(190 / 1225), "next_seat": you}
        | {"next_chance": 1, "was_true": True, "mark": "bold_bluff"}
    ]
    assert first["result"] == {
        "ending": "call",
        "ended_by": you,
        "loser": you,
        "went_out": None,
        "extra_cards": 0,
        "mark": "poor_call",
        "better_raise": "1xA",
    }
    assert (first["hands"][other], second["hands"][other]) == (["KS", "7D"], None)
    assert (second["hands"][you], second["stakes"]) == (["9D", "9C", "5H"], [])
    assert [second["bids"][0][name] for name in ("chance", "was_true", "mark")] == [None] * 3


def test_a_private_review_takes_a_seat_or_the_key_which_its_links_keep(ada, bo, cy, pages):
    match, *_ = two_rounds(ada, bo, private=True)
    key, outsider = f"?key={match.invitation_key}", pages(cy)
    for path in ("review", "review/1/2", "review/9/9", "review.json"):
        for query in ("", "?key=wrong"):
            assert outsider.get(f"/m/{match.pk}/{path}{query}").status_code == 404
    assert match.invitation_key not in pages(bo).get(f"/m/{match.pk}/review").text
    assert f'href="/m/{match.pk}/review{key}"' in outsider.get(f"/m/{match.pk}{key}").text
    links = set(re.findall(r'"(/m/[^"]*)"', outsider.get(f"/m/{match.pk}/review{key}").text))
    assert len(links) == 6
    assert {outsider.get(link).status_code for link in links} == {200}


def test_a_player_can_share_a_private_review_without_the_table(ada, bo, client, pages):
    match, other = (two_rounds(ada, bo, private=True)[0] for _ in range(2))
    (query,) = set(
        re.findall(r'/review/1/2(\?[^"]*)"', pages(bo).get(f"/m/{match.pk}/review").text)
    )
    for path in ("review/1/2", "review/2", "review.json"):
        shared = client.get(f"/m/{match.pk}/{path}{query}")
        assert (shared.status_code, match.invitation_key in shared.text) == (200, False)
        assert f'href="/m/{match.pk}?' not in shared.text
    for path in (match.pk, f"{other.pk}/review"):
        assert client.get(f"/m/{path}{query}").status_code == 404


def test_the_profile_links_only_to_reviews_that_the_viewer_may_see(ada, bo, client, pages):
    public = two_rounds(ada, bo)[0]
    private = ladders.result(ladders.site_ladder(), ada, bo, private=True)
    for viewer, matches in ((client, [public]), (pages(bo), [private, public])):
        page = viewer.get("/players/ada").text
        assert f"row-{private.pk}" in page
        assert re.findall(r'/m/(\w+)/review"', page) == [match.pk for match in matches]


def test_a_match_with_nothing_to_review_says_why(ada, bo, client):
    waiting, playing, closed = tables.open_table(ada), tables.start(ada, bo), tables.open_table(bo)
    lobby.leave(closed.pk, bo, timezone.now())
    for match, why in ((waiting, "not over yet"), (playing, "not over yet"), (closed, "closed")):
        assert "/review" not in client.get(f"/m/{match.pk}").text
        for path in ("review", "review/1/1", "review.json"):
            response = client.get(f"/m/{match.pk}/{path}")
            assert (response.status_code, why in response.text) == (409, True)


def test_a_move_that_never_was_is_not_found(ada, bo, client):
    match, *_ = two_rounds(ada, bo)
    for move in ("0/1", "1/0", "1/3", "3/1", "-1/1", "x/y", "1/²", "1/%00", f"{'9' * 5000}/1"):
        response = client.get(f"/m/{match.pk}/review/{move}")
        assert response.status_code == 404
        assert "This match had 2 rounds, and no move at this address" in text(response)


@pytest.mark.parametrize("game", ["poker", "duel"])
def test_a_match_that_was_cut_short_has_a_review(ada, bo, cy, boss, client, game):
    no_show, stopped = (tables.start(ada, bo, game=game) for _ in range(2))
    tables.play(stopped, "1x3", "1x4", "call", "1x3")
    officials.call_off(stopped.pk, boss, "Fire drill", timezone.now())
    tables.let_time_run_out(no_show)
    with_bot = tables.start(cy, game=game, bots=["easy"])
    player_actions.delete_account(cy, timezone.now())
    for match, count, last in (
        (no_show, 1, "Ran out of time"),
        (stopped, 5, "The match stopped here"),
        (with_bot, 1, "Resigned"),
    ):
        moves = walk(client, match)
        assert (len(moves), last in moves[-1]) == (count, True)
        rounds = client.get(f"/m/{match.pk}/review.json").json()["rounds"]
        assert rounds[-1]["hands"] == [None, None]
    assert "not played out" in text(client.get(f"/m/{stopped.pk}/review"))
    assert "won by Shy Sue" in text(client.get(f"/m/{with_bot.pk}/review"))


def test_a_round_lost_on_time_costs_a_life_and_is_no_showdown(ada, bo, cy, client):
    match = tables.start(ada, bo, cy)
    late, *others = tables.in_turn_order(match)
    tables.play(match, "1x3", "1x4", "1x5")
    tables.let_time_run_out(match)
    ladders.end(match, late, *others)
    page = client.get(f"/m/{match.pk}/review/1/4")
    assert f"{late} takes another card." in on_show(page)
    assert f"Round 1 {late} fell to 3." in text(page)
    assert text(page).count("No showdowns") == 3


def test_a_long_match_takes_as_many_queries_as_a_short_one(ada, bo, pages):
    short = two_rounds(ada, bo)[0]
    long = tables.start(ada, *(Player.objects.create_user(f"p{n}") for n in range(7)))
    for _ in range(5):
        tables.play(long, "1x3", "1x4", "1x5", "call")
    ladders.end(long, *(seat.player for seat in long.seats.filter(place=None)))
    client = pages(ada)

    def count(match, path, headers):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/m/{match.pk}/{path}", headers=headers).status_code == 200
        return len(queries)

    for request in (("review", {}), ("review/2/1", HTMX), ("review.json", {})):
        assert count(long, *request) == count(short, *request)


def test_a_long_round_comes_in_stretches_that_links_join(ada, bo, client, monkeypatch):
    def moves_on(page):
        return re.findall(r'data-step="[^"]*/1/(\d)"\s+data-seat', page.text)

    def follow(page, words):
        return client.get(re.search(f'href="([^"]*)">{words}', page.text)[1])

    match = tables.start(ada, bo)
    tables.play(match, "1x3", "1x4", "1x5", "1x6", "call")
    ladders.end(match, ada, bo)
    in_one_stretch = walk(client, match)
    monkeypatch.setattr(stepper, "MOST_STEPS", 2)
    assert walk(client, match) == in_one_stretch
    middle = client.get(f"/m/{match.pk}/review/1/4")
    assert moves_on(middle) == ["3", "4"]
    assert moves_on(follow(middle, "Earlier moves")) == ["1", "2"]
    assert moves_on(follow(middle, "Later moves")) == ["5"]


def test_a_long_match_is_summed_up_only_when_asked(ada, bo, client, monkeypatch):
    match, opener, caller = two_rounds(ada, bo, private=True)
    monkeypatch.setattr(overview, "MOST_MOVES_UNASKED", 3)
    monkeypatch.setattr(overview, "MOST_MARKS_SHOWN", 1)
    page = client.get(f"/m/{match.pk}/review?key={match.invitation_key}")
    assert f"Round 1 {caller} fell to 3." in text(page)
    assert "marked move" not in text(page)
    key = re.search(r'name="key" value="(\w+)"', page.text)[1]
    assert key != match.invitation_key
    summed_up = text(client.get(f"/m/{match.pk}/review", {"key": key, "summary": ""}))
    assert f"2 marked moves Round 1 ▲ Bold bluff {opener}: queen high The rest are" in summed_up


@pytest.mark.parametrize(("game", "is_shown"), [("poker", False), ("duel", True)])
def test_luck_is_shown_only_where_it_is_the_cards_alone(ada, bo, client, game, is_shown):
    match = tables.start(ada, bo, game=game)
    tables.finish(match)
    assert ("luck" in text(client.get(f"/m/{match.pk}/review/1/1")).lower()) == is_shown
    assert "luck" in client.get(f"/m/{match.pk}/review.json").json()["seats"][0]
