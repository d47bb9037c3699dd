import pytest

from accounts.models import Player
from tests.support import ladders


def test_a_match_on_a_ladder_is_rated_and_the_standings_are_unrounded(ada, bo, cy, api):
    ladder = ladders.site_ladder("duel")
    ladders.result(ladder, ada, cy)
    created = api(ada).post("/matches", {"game": "duel", "ladder": "duel"}).json()
    assert (created["ladder"], created["drawn"]) == ("duel", False)
    api(bo).post(f"/matches/{created['id']}/join")
    api(bo).post(f"/matches/{created['id']}/resign")
    ladders.follow_events()
    assert api(cy).get("/ladders/duel").json() == {
        "total": 3,
        "standings": [
            {"player": "ada", "bot": False, "rating": pytest.approx(1538.84998), "matches": 2},
            {"player": "bo", "bot": False, "rating": pytest.approx(1481.15002), "matches": 1},
            {"player": "cy", "bot": False, "rating": 1480, "matches": 1},
        ],
    }
    for query, names in (("limit=1&offset=1", ["bo"]), (f"offset={10**30}", [])):
        page = api(cy).get(f"/ladders/duel?{query}").json()
        assert [line["player"] for line in page["standings"]] == names


def test_standings_say_who_is_a_bot(ada, bo, api):
    ladders.result(ladders.site_ladder("duel"), ada, bo)
    Player.objects.filter(pk=bo.pk).update(is_bot=True)
    lines = api(ada).get("/ladders/duel").json()["standings"]
    assert [(line["player"], line["bot"]) for line in lines] == [("ada", False), ("bo", True)]


def test_a_clubs_terms_are_the_defaults_and_cannot_be_overridden(ada, boss, api):
    ladders.club(boss, seats=3, rules={"wild_twos": False}, clock=3600)
    body = {"game": "poker", "ladder": "the-club"}
    match = api(ada).post("/matches", body).json()
    assert (match["rules"]["wild_twos"], match["seconds_per_move"]) == (False, 3600)
    for more, cause in (
        ({"seats": 2}, "seat 3"),
        ({"rules": {"wild_twos": True}}, "its own rules"),
        ({"game": "duel"}, "is for Liar’s Poker"),
        ({"bots": ["easy"]}, "bot cannot be rated"),
    ):
        response = api(ada).post("/matches", body | more)
        assert (response.status_code, cause in response.json()["detail"]) == (422, True)


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("chess", 404, "no ladder called “chess”"),
        ("%00", 404, "no ladder called"),
        ("poker?limit=1001", 422, "“limit” must be at most 1000"),
        ("poker?offset=-1", 422, "“offset”"),
        ("poker?limit=ten", 422, "“limit”"),
    ],
)
def test_bad_requests_for_standings_name_their_cause(ada, api, path, status, cause):
    ladders.site_ladder()
    response = api(ada).get(f"/ladders/{path}")
    assert response.status_code == status
    assert cause in response.json()["detail"]
