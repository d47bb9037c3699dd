import io

import pytest
from openpyxl import Workbook

from games.tournaments.models import Tournament
from tests.support import ladders, tournaments

NEW = {"name": "Winter Open", "game": "poker", "format": "swiss", "seconds_per_move": 3600}
HERE = "/tournaments/winter-open"


def refusal(response):
    return response.status_code, response.json()["code"]


def test_a_tournament_from_its_creation_to_its_end(ada, bo, cy, boss, api):
    created = api(boss).post("/tournaments", NEW | {"stages": 2, "rules": {"out_at": 4}})
    assert (created.status_code, created.json()["id"]) == (201, "winter-open")
    assert (created.json()["status"], created.json()["stages"]) == ("open", [])
    text = "E-mail;Player\r\n;ADA\r\nzoe@club.invalid;Zoé\r\nbo@example.invalid;\r\n;cy\r\n;ada\r\n"
    assert api(boss).post(f"{HERE}/roster", text.encode("utf-16")).json() == {
        "entered": ["ada", "bo", "cy"],
        "waiting": [],
        "passed_over": [],
        "invited": ["zoe@club.invalid"],
        "skipped": [
            {"row": 1, "reason": "These are headings."},
            {"row": 6, "reason": "The same player as in row 2."},
        ],
    }
    (stage,) = api(boss).post(f"{HERE}/start").json()["stages"]
    (table,) = stage["tables"]
    assert (stage["number"], stage["byes"], table["players"]) == (1, ["cy"], ["ada", "bo"])
    match = api(ada).get(f"/matches/{table['matches'][0]}").json()
    assert (match["rules"]["out_at"], match["seconds_per_move"]) == (4, 3600)
    assert refusal(api(boss).post(f"{HERE}/start")) == (409, "wrong_time")

    api(bo).post(f"/matches/{match['id']}/resign")
    tournaments.play_out(tournaments.run(Tournament.objects.get()))
    over = api(cy).get(HERE).json()
    assert over["status"] == "finished"
    assert over["stages"][0]["tables"][0]["places"] == [1, 2]
    assert over["standings"][0] == {
        "place": 1,
        "player": "ada",
        "seed": 1,
        "status": "entered",
        "points": 2,
        "tiebreaks": {"buchholz_cut1": 1, "buchholz": 2, "sonneborn_berger": 2, "wins": 2},
    }


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "ladder"}, "“format” must be one of 'round_robin', 'swiss', 'knockout', 'd"),
        ({"stage": 3}, "“stage” is not a field"),
        ({"stages": 10**30}, "1 to 30 stages"),
        ({"stages": "3"}, "“stages”"),
        ({"table_size": 9}, "2 to 8"),
        ({"game": "whist"}, "not a game"),
        ({"ladder": "none"}, "no ladder"),
        ({"ladder": "duel"}, "is for Liars Duel"),
        ({"name": " \0 "}, "A name"),
        ({"name": "\ud800"}, "name"),
        ({"best_of": 3}, "Only a knockout"),
        ({"tiebreaks": ["wins", "wins"]}, "only once"),
        ({"seconds_per_stage": -1}, "A stage must last"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(boss, api, change, cause):
    ladders.site_ladder()
    response = api(boss).post("/tournaments", NEW | change)
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert not Tournament.objects.exists()


def test_only_its_organisers_change_a_tournament(ada, bo, boss, api):
    assert refusal(api(ada).post("/tournaments", NEW)) == (403, "forbidden")
    ada.is_organiser = True
    ada.save()
    api(boss).post("/tournaments", NEW)
    for action, body in (("roster", "nobody"), ("start", ""), ("publish", "")):
        assert refusal(api(ada).post(f"{HERE}/{action}", body)) == (403, "forbidden")
        assert refusal(api(boss).post(f"/tournaments/%00/{action}", body)) == (404, "not_found")


def test_a_bad_row_enters_nobody(ada, bo, boss, api):
    api(boss).post("/tournaments", NEW)
    text = f"player,email\nada,\nnobody,\nbo,{ada.email}\n,zoe@club.invalid"
    refused = api(boss).post(f"{HERE}/roster", text)
    assert refusal(refused) == (422, "invalid_roster")
    assert all(row in refused.json()["detail"] for row in ("Row 3", "Row 4"))
    assert api(boss).get(HERE).json()["standings"] == []
    assert refusal(api(boss).post(f"{HERE}/roster", "ada\n" * 5002)) == (413, "too_large")
    assert "at least two" in api(boss).post(f"{HERE}/start").json()["detail"]


def test_an_ambiguous_roster_is_refused_until_its_column_is_named(ada, bo, boss, api):
    api(boss).post("/tournaments", NEW)
    text = "Player 1,Player 2\nada,bo"
    refused = api(boss).post(f"{HERE}/roster", text)
    assert refusal(refused) == (422, "invalid_roster")
    assert refused.json()["detail"].endswith("Say which with the parameter username_column.")
    taken = api(boss).post(f"{HERE}/roster?username_column=player+2", text)
    assert taken.json()["entered"] == ["bo"]


def test_parameters_name_each_of_a_rosters_columns(ada, bo, boss, api):
    api(boss).post("/tournaments", NEW)
    text = "Who,Home,Work,Seed\nada,a@club.invalid,b@club.invalid,first"
    for query, cause in {
        "": "the parameter address_column",
        "address_column=Office": "“office” is not the heading or the number of one column",
        "address_column=3": "the seed “first”",
        "sheet=Other": "No sheet called “Other”",
    }.items():
        refused = api(boss).post(f"{HERE}/roster?{query}", text)
        assert (refused.status_code, cause in refused.json()["detail"]) == (422, True), query
    query = "username_column=0&address_column=Work&seed_column=0"
    taken = api(boss).post(f"{HERE}/roster?{query}", text).json()
    assert (taken["entered"], taken["invited"]) == ([], ["b@club.invalid"])


def test_an_xlsx_with_seeds_and_a_review(ada, bo, boss, api):
    book, file = Workbook(), io.BytesIO()
    for row in (["Our club"], [], ["User name", "Seed"], ["ada", 2], ["bo", 1.0]):
        book.active.append(row)
    book.save(file)
    api(boss).post("/tournaments", NEW | {"format": "knockout", "reviews_pairings": True})
    assert api(boss).post(f"{HERE}/roster", file.getvalue()).json()["entered"] == ["ada", "bo"]
    started = api(boss).post(f"{HERE}/start").json()
    assert (started["awaits_review"], started["stages"]) == (True, [])
    published = api(boss).post(f"{HERE}/publish").json()
    assert published["stages"][0]["tables"][0]["players"] == ["bo", "ada"]


def test_the_largest_roster_of_addresses(boss, api):
    api(boss).post("/tournaments", NEW)
    addresses = [f"member{number}@club.invalid" for number in range(5000)]
    assert api(boss).post(f"{HERE}/roster", "\n".join(addresses)).json()["invited"] == addresses
    refused = api(boss).post(f"{HERE}/roster", "one.more@club.invalid")
    assert "at most 5,000 open invitations" in refused.json()["detail"]
