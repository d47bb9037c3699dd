import re
from datetime import UTC, datetime

import pytest
import time_machine
from django.utils import timezone

from games.lobby.plans import MOST_OPEN_TABLES
from games.matches.models import Match
from tests.support import tables
from tests.support.site import ROOT

_PERSON_STILL_IN = {"bot": False, "guest": False, "level": None, "health": None, "place": None}


def error(response):
    assert response.json().keys() == {"code", "detail"}
    return response.status_code, response.json()["code"]


@time_machine.travel(datetime(2027, 1, 1, 10, tzinfo=UTC), tick=False)
def test_a_match_in_full(ada, bo, api):
    created = api(ada).post("/matches", {"game": "poker"})
    opened = created.json()
    assert (created.status_code, opened["status"], opened["you"]) == (201, "open", 0)
    assert opened["round"] is opened["turn"] is opened["deadline"] is None
    assert api(bo).post(f"/matches/{opened['id']}/join").json()["status"] == "playing"
    match = Match.objects.get()
    first, second = tables.in_turn_order(match)
    a, b = match.turn, 1 - match.turn
    tables.deal(match, "KS 4C", "9H 3D")
    api(first).post(f"/matches/{match.pk}/moves", {"version": 1, "move": "2xK"})
    api(second).post(f"/matches/{match.pk}/moves", {"version": 2, "move": "call"})
    tables.deal(match, "AS 7D", "3C 4C 5C")
    answer = api(second).post(f"/matches/{match.pk}/moves", {"version": 3, "move": "1xA"})

    def by_seat(of_first, of_second):
        return [of_first, of_second][:: 1 if a == 0 else -1]

    round = {
        "number": 2,
        "hand": ["AS", "7D"],
        "board": [],
        "bids": [{"seat": b, "bid": "1xA"}],
        "cards_in_play": 5,
        "sizes": by_seat(3, 2),
    }
    assert answer.json() == {
        "id": match.pk,
        "game": "poker",
        "status": "playing",
        "ruling": None,
        "version": 4,
        "allows_vacation": True,
        "pauses_weekends": False,
        "least_reliability": 0,
        "rules": {
            "wild_twos": True,
            "board": 0,
            "order": "classic",
            "start_cards": 2,
            "out_at": 6,
            "ending": "last_standing",
            "open_rounds": 1,
            "forfeits": None,
        },
        "ladder": None,
        "drawn": False,
        "coach": False,
        "seconds_per_move": 86400,
        "private": False,
        "key": None,
        "you": b,
        "turn": a,
        # A day, and the four seconds of the showdown.
        "deadline": "2027-01-02T10:00:04Z",
        "seats": by_seat(
            {"seat": a, "player": first.username, "cards": 3, "next_cards": 3, **_PERSON_STILL_IN},
            {"seat": b, "player": second.username, "cards": 2, "next_cards": 2, **_PERSON_STILL_IN},
        ),
        "round": round,
        "rounds": [round],
        "last_round": {
            "number": 1,
            "ending": "call",
            "loser": a,
            "board": [],
            "bids": [{"seat": a, "bid": "2xK"}],
            "hands": by_seat(["KS", "4C"], ["9H", "3D"]),
        },
    }


def test_legal_moves_are_lowest_first_and_empty_off_turn(ada, bo, cy, api):
    match = tables.start(ada, bo, game="duel")
    first, second = tables.in_turn_order(match)
    tables.play(match, "1xA", "1xK")
    path = f"/matches/{match.pk}/legal-moves"
    assert api(first).get(path).json() == {"version": 3, "moves": ["2xK", "3xK", "call"]}
    assert api(second).get(path).json()["moves"] == api(cy).get(path).json()["moves"] == []


def test_resigning_shows_no_hands(ada, bo, api):
    match = tables.start(ada, bo, game="duel", rules={"health": 9})
    ended = api(bo).post(f"/matches/{match.pk}/resign").json()
    assert (ended["status"], ended["round"], ended["turn"]) == ("finished", None, None)
    assert {s["player"]: (s["place"], s["health"]) for s in ended["seats"]} == {
        "ada": (1, 9),
        "bo": (2, 9),
    }
    last = ended["last_round"]
    assert (last["ending"], last["loser"], last["hands"]) == ("resignation", None, None)


def test_resigning_an_open_table_leaves_or_cancels_it(ada, bo, api):
    match = tables.open_table(ada, seats=3, private=True)
    api(bo).post(f"/matches/{match.pk}/join?key={match.invitation_key}")
    assert api(bo).post(f"/matches/{match.pk}/resign").json()["you"] is None
    assert api(ada).post(f"/matches/{match.pk}/resign").json()["status"] == "aborted"


def test_me_lists_my_turns_most_urgent_first(ada, bo, api):
    matches = [tables.start(ada, bo, seconds_per_move=clock) for clock in (9000, 60, 3000, 10)]
    for match in matches:
        if (match.turn_player == ada) == (match is matches[3]):
            tables.play(match, "1x3")
    assert api(ada).get("/me").json() == {
        "username": "ada",
        "bot": False,
        "invitations": [],
        "your_turn": [matches[n].pk for n in (1, 2, 0)],
    }


def test_a_spectator_has_no_seat_and_no_hand(ada, cy, api):
    match = tables.start(ada, bots=["easy"])
    seen = api(cy).get(f"/matches/{match.pk}").json()
    assert seen["you"] is seen["round"]["hand"] is None
    assert error(api(cy).post(f"/matches/{match.pk}/resign")) == (403, "forbidden")


def test_a_private_match_is_not_there_for_outsiders(ada, bo, cy, api):
    made = api(ada).post("/matches", {"game": "duel", "private": True}).json()
    path, outsider = f"/matches/{made['id']}", api(cy)
    nothing = outsider.get("/matches/aaaaaaaa")
    for response in (
        outsider.get(path),
        outsider.get(f"{path}/legal-moves"),
        outsider.post(f"{path}/join"),
        outsider.post(f"{path}/resign"),
        outsider.post(f"{path}/moves", {"version": 0, "move": "1xA"}),
        outsider.get("/matches/%00"),
    ):
        assert (response.status_code, response.content) == (404, nothing.content)
    assert api(bo).post(f"{path}/join?key={made['key']}").json()["status"] == "playing"


def test_refused_moves(ada, bo, cy, api):
    match = tables.start(ada, bo)
    first, second = map(api, tables.in_turn_order(match))
    moves = f"/matches/{match.pk}/moves"
    assert error(first.post(moves, {"version": 1, "move": "call"})) == (422, "illegal_move")
    assert error(first.post(moves, {"version": 1, "move": "\ud800\0"})) == (422, "illegal_move")
    assert error(first.post(moves, {"version": 10**30, "move": "1xA"})) == (409, "stale_version")
    assert error(first.post(moves, {"move": "1xA"})) == (422, "invalid_input")
    assert error(second.post(moves, {"version": 1, "move": "1xA"})) == (409, "out_of_turn")
    assert error(api(cy).post(f"/matches/{match.pk}/join")) == (409, "not_open")
    for action in ("join", "resign"):
        assert error(first.post(f"/matches/{match.pk}/{action}", {"version": 1}))[0] == 422
    assert Match.objects.get().version == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "“game” is required"),
        ({"game": "chess"}, "“chess” is not a game"),
        ({"game": "poker", "seets": 3}, "“seets” is not a field"),
        ({"game": "poker", "rules": {"wild_two": False}}, "“wild_two” is not a house rule"),
        ({"game": "poker", "rules": []}, "“rules” must be a JSON object"),
        ({"game": "poker", "seats": "3"}, "“seats” must be a whole number"),
        (
            {"game": "poker", "challenge": ["a"] * 8},
            "“challenge” is too long a list: the most is 7",
        ),
        ({"game": "poker", "seats": 10**30}, "2 to 8 seats"),
        ({"game": "duel", "seats": 3}, "exactly 2 seats"),
        ({"game": "duel", "seconds_per_move": 9}, "from 10 to 1209600"),
        ({"game": "duel", "seconds_per_move": 1_209_601}, "from 10 to 1209600"),
        ({"game": "duel", "bots": ["genius"]}, "“genius” is not a level"),
        ({"game": "duel", "bots": ["easy", "easy"]}, "leave none for you"),
        ({"game": "duel", "ladder": "chess"}, "no ladder called “chess”"),
        ("[1]", "must be a JSON object"),
        ("", "must be a JSON object"),
        ("{", "not valid JSON"),
        pytest.param("[" * 50_000, "not valid JSON", id="deeply nested"),
    ],
)
def test_a_bad_new_match_is_refused_with_its_cause(ada, api, body, cause):
    response = api(ada).post("/matches", body)
    assert error(response)[0] in (400, 422)
    assert cause in response.json()["detail"]
    assert not Match.objects.exists()


def test_every_other_error_has_the_same_shape(ada, api, pages):
    assert error(pages(ada).get("/api/v1/me")) == (401, "unauthorized")
    assert error(pages(ada).get("/api/v1/me", headers={"Authorization": "Bearer é"}))[0] == 401
    assert error(api(ada).get("/me/")) == (404, "not_found")
    assert error(api(ada).post("/me")) == (405, "method_not_allowed")
    now = timezone.now()
    for _ in range(MOST_OPEN_TABLES):
        tables.open_table(ada, now=now)
    refused = api(ada).post("/matches", {"game": "duel"})
    assert error(refused) == (429, "too_many")
    assert 600_000 < int(refused["Retry-After"]) <= 7 * 86_400


def test_the_schema_is_public(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert {"/api/v1/me", "/api/v1/matches", "/api/v1/matches/{match_id}/moves"} <= paths.keys()


def test_the_schema_has_the_refusals_that_the_manual_lists(client):
    rows = re.findall(r"^\| (4[\d, ]+) \|", (ROOT / "docs/api.md").read_text(), re.MULTILINE)
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert set(paths["/api/v1/me"]["get"]["responses"]) == {"200", *", ".join(rows).split(", ")}


def test_a_tables_terms_of_time(ada, api):
    terms = {"allows_vacation": False, "pauses_weekends": True, "least_reliability": 80}
    assert terms.items() <= api(ada).post("/matches", {"game": "duel", **terms}).json().items()
    for wrong in ({"least_reliability": 101}, {"pauses_weekends": True, "seconds_per_move": 60}):
        refused = api(ada).post("/matches", {"game": "duel", **wrong})
        assert (refused.status_code, refused.json()["code"]) == (422, "invalid_input")
