"""The organiser's pages."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from games.engine.clocks import DAY
from games.tournaments import organising
from games.tournaments.models import Tournament
from games.tournaments.settings import LABELS
from tests.support import ladders, tables, tournaments
from tests.support.html import field, text

pytestmark = pytest.mark.on_postgres

HERE = "/tournaments/winter-open"
DESK = f"{HERE}/desk"


@pytest.fixture
def four(ada, bo, cy, dee):
    return [ada, bo, cy, dee]


def as_shown(response):
    """What a browser would send of the settings form, untouched."""
    values = {each.name: each.value() for each in response.context["form"]}
    return {name: value for name, value in values.items() if value not in (None, False)} | {
        "half_point_byes": values["half_point_byes"]
    }


@pytest.mark.slow
def test_only_its_organisers_reach_the_desk(four, ada, boss, pages, client):
    cup = tournaments.start(boss, four)
    rival = Player.objects.create_user("rival", is_organiser=True)
    paths = ("", "/settings", "/organisers", "/review", "/players", "/players/ada", "/roster")
    for path in (*paths, f"/tables/{cup.pairings.first().pk}"):
        assert client.get(DESK + path).url.startswith("/accounts/login/")
        for stranger in (ada, rival):
            sent = {"act": "cancel", "reason": "Mine now"}
            assert pages(stranger).post(DESK + path, sent).status_code == 403
    refused = pages(ada).get("/tournaments/new")
    assert refused.status_code == 403
    assert "make you an organiser. Tell them your name here, ada" in text(refused)
    pages(boss).post(f"{DESK}/organisers", {"act": "add", "helper": "@ADA"})
    assert pages(ada).get(DESK).status_code == 200


def test_the_form_ignores_what_it_hides_and_estimates_the_length(boss, pages):
    form = as_shown(pages(boss).get("/tournaments/new")) | {"seats": 4, "best_of": 3, "cycles": 2}
    swiss = text(pages(boss).post("/tournaments/new/estimate", form | {"expected": 40}))
    assert re.match(r"With 40 players: 6 stages, and about \d+ days", swiss)
    tight = form | {"stage_seconds": 2 * DAY}
    assert "Most matches would not" in text(pages(boss).post("/tournaments/new/estimate", tight))
    too_long = form | {"stage_count": 9, "expected": 8}
    assert "needs at least 10" in text(pages(boss).post("/tournaments/new/estimate", too_long))
    refused = pages(boss).post("/tournaments/new", too_long | {"name": "Cup", "cap": 8})
    assert "needs at least 10" in text(refused)
    assert field(refused, "name") == "Cup"

    pages(boss).post("/tournaments/new", form | {"name": "Cup", "format": "round_robin"})
    cup = Tournament.objects.get()
    assert (cup.table_size, cup.best_of, cup.cycles, cup.half_point_byes) == (2, 1, 2, 0)
    assert cup.tiebreaks == ["direct_encounter", "wins", "sonneborn_berger"]


@pytest.mark.parametrize(
    "settings",
    [
        {"rules": {"out_at": 4, "wild_twos": False}, "table_size": 5, "tiebreaks": ["wins"]},
        {"format": "knockout", "game": "duel", "best_of": 5, "seconds_per_move": 77},
        {"rules": {"board": 3}, "stage_seconds": 9 * DAY, "most_no_shows": None, "cap": 9},
    ],
)
def test_a_copy_has_the_same_settings(boss, pages, settings):
    original = tournaments.create(boss, **settings)
    path = "/tournaments/new?copy=winter-open"
    form = as_shown(pages(boss).get(path))
    assert pages(boss).post(path, form | {"name": original.name}).status_code == 302
    copy = Tournament.objects.get(slug="winter-open-2")
    assert [getattr(copy, name) for name in LABELS] == [getattr(original, name) for name in LABELS]


def test_a_fold_of_the_form_opens_only_for_an_error_or_an_unusual_choice(boss, pages):
    def unfolded(page):
        return re.findall(r"<details[^>]* open>\s*<summary>([^<]*)", page.text)

    new = pages(boss).get("/tournaments/new")
    assert unfolded(new) == []
    refused = pages(boss).post("/tournaments/new", as_shown(new) | {"name": "Cup", "cap": "x"})
    assert unfolded(refused) == ["Who may enter, and when it starts"]
    pages(boss).post("/tournaments/new", as_shown(new) | {"name": "Cup", "format": "knockout"})
    assert unfolded(pages(boss).get("/tournaments/cup/desk/settings")) == []
    tournaments.create(boss, reviews_pairings=True, rules={"open_rounds": 3})
    assert unfolded(pages(boss).get(f"{DESK}/settings")) == ["Deadlines, absences and review"]


def test_a_game_of_unknown_length_gets_no_estimate(four, boss, pages, monkeypatch):
    monkeypatch.setattr("games.tournaments.length.expected_play", lambda game: None)
    tournaments.add(tournaments.create(boss), *four)
    assert "With 16 players" not in text(pages(boss).get("/tournaments/new"))
    desk = text(pages(boss).get(DESK))
    assert "With 4 players" not in desk
    assert "Start now with 4 players" in desk


def test_settings_are_logged_and_a_stale_page_is_warned(boss, pages):
    cup = tournaments.create(boss)
    page = pages(boss).get(f"{DESK}/settings")
    sent = as_shown(page) | {"seen": field(page, "seen"), "cap": 12, "reason": "The room"}
    organising.change(cup.pk, {"about": "Bring cake"}, boss, "Forgot", timezone.now())
    warned = pages(boss).post(f"{DESK}/settings", sent)
    assert "Somebody has changed the settings" in text(warned)
    pages(boss).post(
        f"{DESK}/settings", sent | {"seen": field(warned, "seen"), "about": "Bring cake"}
    )
    assert tournaments.logged(cup)[-1] == "Changed the cap: none → 12."


def test_after_the_start_only_some_settings_are_offered(four, boss, pages):
    cup = tournaments.start(boss, four)
    page = pages(boss).get(f"{DESK}/settings")
    assert 'name="format"' not in page.text
    sent = as_shown(page) | {"seen": field(page, "seen"), "reason": "Slow", "cap": 2}
    pages(boss).post(f"{DESK}/settings", sent | {"stage_seconds": 7 * DAY})
    assert tournaments.logged(cup)[-1] == "Changed the time for each stage: none → 7 days."


def test_the_desk_shows_who_has_waited_longest_and_nudges_them(four, boss, pages):
    earlier = timezone.now() - timedelta(hours=20)
    cup = tournaments.start(boss, four, now=earlier)
    quick, slow = tournaments.running(cup)
    tables.play(quick, "1x3")
    page = text(pages(boss).get(DESK))
    assert page.index(f"{slow.turn_player}, for 20 hours") < page.index(f"{quick.turn_player}, for")
    nudged = pages(boss).post(DESK, {"act": "nudge", "match": slow.pk}, follow=True)
    assert re.findall(r"(Nudged?) Award", text(nudged)) == ["Nudged", "Nudge"]


@pytest.mark.slow
def test_each_act_of_the_desk_takes_a_reason_and_is_logged(four, boss, pages):
    cup = tournaments.start(boss, four, stage_count=3)
    table = f"/tables/{cup.pairings.first().pk}"
    seen = {"digest": field(pages(boss).get(DESK), "digest")}
    mover = field(pages(boss).get(DESK + table), "mover")
    for path, sent, logged in [
        (
            "",
            seen | {"act": "extend", "count": "36", "unit": "hours"},
            "Set a deadline in 1 day 12",
        ),
        (table, {"act": "add_time", "mover": mover}, "Added 1 day to"),
        ("", {"act": "pause"}, "Paused"),
        ("", {"act": "resume"}, "Resumed"),
        ("/players/bo", {"act": "bye", "stage": "3"}, "Gave bo a half-point bye for stage 3"),
        ("/players/cy", {"act": "withdraw"}, "Withdrew cy"),
        ("/players/cy", {"act": "let_back"}, "Let cy back in"),
        ("/players/ada", {"act": "disqualify"}, "Disqualified ada"),
        ("", {"act": "cancel"}, "Cancelled"),
    ]:
        refused = pages(boss).post(DESK + path, sent).text
        assert '<p id="refusal" hidden>Give a reason' in refused
        assert re.search(rf'id="reason-{sent["act"]}"[^>]* aria-describedby="refusal"', refused)
        assert pages(boss).post(DESK + path, sent | {"reason": "Because"}).status_code == 302
        assert tournaments.logged(cup)[-1].startswith(logged)
    assert text(pages(boss).get(f"{HERE}/log")).count("Reason: Because") == 9


@pytest.mark.slow
def test_a_correction_at_a_larger_table(four, ada, bo, cy, dee, boss, pages):
    cup = tournaments.start(boss, four, table_size=4, stage_count=1, ladder=ladders.site_ladder())
    tournaments.favourites_win(cup)
    places = f"place_{ada.pk}=2&place_{bo.pk}=1&place_{cy.pk}=3&place_{dee.pk}=3"
    path = f"{DESK}/tables/{cup.pairings.get().pk}?result=places&{places}"
    preview = pages(boss).get(path)
    assert "becomes: bo 1st, ada 2nd, cy 3rd, dee 3rd." in text(preview)
    assert "bo : 2nd → 1st, points 0.67 → 1" in text(preview)
    assert "ada 1520 → 1507" in text(preview)
    sent = {"act": "rule", "reason": "Wrong way round"}
    assert "Play has moved on" in text(pages(boss).post(path, sent | {"digest": "old"}))
    pages(boss).post(path, sent | {"digest": field(preview, "digest")})
    assert tournaments.places(cup) == {"bo": 1, "ada": 2, "cy": 3, "dee": 3}
    assert round(*ladders.ratings(tournaments.run(cup).ladder, ada)) == 1507


def test_a_field_that_cannot_be_read_is_named_and_nothing_changes(four, boss, pages):
    cup, desk = tournaments.create(boss), pages(boss)
    tournaments.add(cup, *four)
    for path, sent, cause in [
        ("", {"act": "extend", "count": "1000"}, "Time: Ensure this value is less than or equal"),
        ("/players/bo", {"act": "seed", "seed": "x"}, "Seed: Enter a whole number"),
        ("/organisers", {"act": "add", "helper": "zed"}, "Nobody here is called “zed”"),
        ("/roster", {"pasted": " "}, "Paste a list or choose a file"),
        ("/roster", {"pasted": "\nzed\nbo"}, "2 Skipped: nobody has the username “zed”"),
    ]:
        assert cause in text(desk.post(DESK + path, sent))
    assert cup.log.count() == 2
