"""How many rounds are open at once, where nobody has said."""

import pytest

from games.engine.clocks import DAY, HOUR
from games.ladders import seeks
from games.ladders.models import Ladder
from games.lobby import searches
from games.matches.models import Match
from games.rooms.models import Room
from games.tournaments.models import Tournament
from tests.support import ladders, rooms, tournaments
from tests.support.times import NOON

TABLE = {"preset": "classic", "opponents": "lobby", "seats": 2, "seconds_per_move": DAY}


def untouched(form):
    values = {each.name: each.value() for each in form}
    return {name: each for name, each in values.items() if each is not None and each is not False}


def latest(model):
    return model.objects.latest("created_at").set_up_game().open_rounds


@pytest.mark.parametrize(
    ("choices", "count"),
    [
        ({}, 3),
        ({"seats": 3, "seconds_per_move": HOUR}, 3),
        ({"seats": 4}, 4),
        ({"opponents": "name", "name": "bo cy dee"}, 4),
        ({"seats": 4, "seconds_per_move": HOUR - 1}, 1),
        ({"poker_open_rounds": 1}, 1),
        ({"poker_open_rounds": 2, "seconds_per_move": 30}, 2),
        ({"preset": "duel", "poker_open_rounds": 2}, 1),
    ],
    ids=str,
)
def test_a_tables_rounds_suit_its_clock_and_seats_unless_chosen(
    ada, bo, cy, dee, pages, choices, count
):
    pages(ada).post("/new", TABLE | choices)
    assert latest(Match) == count


def test_a_rooms_rounds_suit_each_deal_unless_chosen(ada, bo, pages):
    host = pages(ada)
    host.post("/r/new")
    room = Room.objects.get()

    def after(**changes):
        form = host.get(f"{room.path}/room").context["terms_form"]
        host.post(f"{room.path}/terms", untouched(form) | changes)
        room.refresh_from_db()
        return [room.terms.game(seats).open_rounds for seats in (3, 4)]

    assert after() == [1, 1]
    assert after(pace="days") == [3, 4]
    assert after(open_rounds=2) == after(pace="now") == [2, 2]
    assert after(open_rounds="", pace="days", bot_count=3) == [3, 4]
    assert rooms.deal(room)[0].set_up_game().open_rounds == 4


def test_a_programs_room_plays_one_round_unless_it_asks(ada, api):
    room = api(ada).post("/rooms", {"pace": "days"}).json()
    assert Room.objects.get().terms.game().open_rounds == room["terms"]["open_rounds"] == 1
    terms = f"/rooms/{room['code']}/terms"
    assert "open_rounds must be" in api(ada).post(terms, {"open_rounds": 5}).json()["detail"]
    api(ada).post(terms, {"open_rounds": None})
    assert Room.objects.get().terms.game().open_rounds == 3


@pytest.mark.parametrize(("choice", "first", "on_a_live_clock"), [("", 3, 1), (1, 1, 1), (2, 2, 2)])
def test_a_tournament_keeps_a_choice_and_otherwise_follows_its_clock(
    boss, pages, choice, first, on_a_live_clock
):
    client = pages(boss)
    form = untouched(client.get("/tournaments/new").context["form"])
    client.post("/tournaments/new", form | {"name": "Cup", "poker_open_rounds": choice})
    assert latest(Tournament) == first
    page = client.get(path := "/tournaments/cup/desk/settings")
    form = untouched(page.context["form"]) | {"seen": page.context["seen"], "reason": "Tonight"}
    assert client.post(path, form | {"seconds_per_move": 30}).status_code == 302
    assert latest(Tournament) == on_a_live_clock


def test_renaming_a_tournament_from_before_the_rule_changes_no_rules(boss, pages):
    cup = tournaments.create(boss)
    del cup.rules["open_rounds"]
    cup.save()
    page = pages(boss).get(path := f"{cup.get_absolute_url()}/desk/settings")
    form = untouched(page.context["form"]) | {"seen": page.context["seen"], "reason": "A slip"}
    pages(boss).post(path, form | {"name": "Cup"})
    assert "Changed the name: “Winter Open” → “Cup”." in tournaments.logged(cup)


def test_a_tournament_rated_on_an_organisers_ladder_takes_that_ladders_rounds(boss, pages):
    ladder = ladders.club(boss, rules={"open_rounds": 2})
    earlier = tournaments.create(boss, ladder=ladder, rules=ladder.rules)
    path = f"/tournaments/new?copy={earlier.slug}"
    form = untouched(pages(boss).get(path).context["form"])
    pages(boss).post(path, form | {"name": "Cup", "poker_open_rounds": ""})
    assert Tournament.objects.get(name="Cup").set_up_game().open_rounds == 2


def test_a_new_ladders_rounds_suit_its_clock(boss, pages):
    shown = pages(boss).get("/ladders/new").context
    form = untouched(shown["terms"]) | untouched(shown["form"])
    pages(boss).post("/ladders/new", form | {"name": "Fours", "seats": 4})
    assert Ladder.objects.get(name="Fours").set_up_game().open_rounds == 4


def test_the_sites_ladder_rates_a_preset_with_any_rounds_and_no_other_rule(ada, pages, api):
    ladders.site_ladder()
    for choices in ({}, {"preset": "quick", "poker_open_rounds": 2}, {"poker_out_at": 5}):
        pages(ada).post("/new", TABLE | {"rated": "on"} | choices)
    for rules in ({}, {"open_rounds": 4}, {"open_rounds": 4, "out_at": 5}):
        api(ada).post("/matches", {"game": "poker", "ladder": "poker", "rules": rules})
    rated = Match.objects.filter(rated=True).order_by("created_at")
    assert [match.rules["open_rounds"] for match in rated] == [3, 2, 1, 4]


def test_the_sites_ladder_starts_searches_with_several_rounds(ada, bo, cy, dee):
    ladder = ladders.site_ladder()
    for player in (ada, bo, cy):
        seeks.keep_going(ladder.pk, player, 1, 2, DAY, NOON)
    searches.play(ladder, dee, ada, NOON)
    ladders.tend(ladder, NOON)
    assert [match.rules["open_rounds"] for match in Match.objects.all()] == [3, 3]
