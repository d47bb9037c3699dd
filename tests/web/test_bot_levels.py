import pytest

from accounts.names import BotName
from games.matches.models import Match
from games.web.tags.bot_marks import marked
from tests.support import tables
from tests.support.html import text

NEW_TABLE = {"preset": "classic", "opponents": "bots", "seats": 3, "seconds_per_move": 86400}


def levels():
    return sorted(Match.objects.get().seats.filter(player=None).values_list("bot_level", flat=True))


@pytest.mark.parametrize(("asked", "level"), [({}, "easy"), ({"level": "hard"}, "hard")])
@pytest.mark.parametrize(
    ("path", "form", "bots"), [("/new/bot", {"preset": "duel"}, 1), ("/new", NEW_TABLE, 2)]
)
def test_a_table_is_opened_with_the_level_chosen(ada, pages, path, form, bots, asked, level):
    pages(ada).post(path, form | asked)
    assert levels() == [level] * bots


def test_the_host_mixes_levels_in_the_waiting_room(ada, pages):
    url, client = f"/m/{tables.open_table(ada, seats=6).pk}", pages(ada)
    for asked in ({"level": "hard"}, {}, {"level": "medium"}, {"level": "hard"}):
        client.post(f"{url}/add-bot", asked)
    assert levels() == ["easy", "hard", "hard", "medium"]
    page = client.get(url).text
    for name, ordinal in (("Easy", ""), ("Medium", ""), ("Hard", "\xa01"), ("Hard", "\xa02")):
        assert f'{name} <span class="bot">bot</span>{ordinal}<' in page


def test_an_unknown_level_seats_nobody_and_is_named(ada, pages):
    url, client = f"/m/{tables.open_table(ada).pk}", pages(ada)
    for path in (f"{url}/add-bot", "/new/bot"):
        answer = client.post(path, {"preset": "duel", "level": "brutal"}, follow=True)
        assert "“brutal” is not a level for bots. Try easy, medium or hard." in text(answer)
    assert "brutal is not one of" in text(client.post("/new", NEW_TABLE | {"level": "brutal"}))
    assert levels() == []


def test_a_bots_name_keeps_its_level_wherever_a_language_puts_the_word():
    mark = '<span class="bot">bot</span>'
    assert marked(BotName("Bot facile 2")) == f"{mark}\N{NO-BREAK SPACE}facile\N{NO-BREAK SPACE}2"
    assert marked(BotName("Robot facile")) == f"{mark} Robot facile"
