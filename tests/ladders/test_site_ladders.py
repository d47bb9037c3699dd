"""A game gets the site's ladder by being in the catalogue."""

import pytest
from django.template.loader import render_to_string

from games.ladders import access
from games.ladders.models import Ladder
from games.rules.catalogue import GAMES
from games.rules.duel.game import Duel
from tests.support import ladders
from tests.support.html import text


class Dice(Duel):
    key, title = "dice", "Liar’s Dice"


@pytest.fixture(autouse=True)
def _a_third_game(db, monkeypatch):
    monkeypatch.setitem(GAMES, Dice.key, Dice)


def test_it_is_listed_and_made_once(client):
    for _ in range(2):
        assert "Liar’s Dice 0 ranked" in text(client.get("/ladders"))
    ladder = Ladder.objects.get(game="dice")
    assert (ladder.slug, ladder.club) == ("dice", None)
    ladders.assert_sound(ladder)


def test_it_is_found_by_the_games_key_before_anyone_has_listed_it():
    assert access.named("dice").game == "dice"


def test_a_club_keeps_the_address_that_it_had_first(boss):
    club = ladders.club(boss, name="Dice")
    assert access.site_ladder("dice").slug == "dice-2"
    assert access.named("dice") == club


def test_with_no_lesson_it_has_no_tile():
    tiles = render_to_string("learning/tiles.html")
    assert "Liars Duel" in tiles
    assert "Dice" not in tiles
