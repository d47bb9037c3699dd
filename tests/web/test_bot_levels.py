import pytest
from django.utils import timezone

from accounts.models import NAME_PATTERN
from games.engine.bots import LEVELS
from games.engine.bots.names import NAMES
from games.lobby import actions as lobby
from games.matches import turns
from games.matches.models import Match
from games.matches.queries import table_for
from games.web.forms import SEAT_COUNTS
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
    seated = {"Shy Sue": "easy", "Big Sal": "medium", "Sly Ida": "hard", "Icy Vic": "hard"}
    for name, level in seated.items():
        assert f'{name} <span class="bot">{level} bot</span>' in page


def test_an_unknown_level_seats_nobody_and_is_named(ada, pages):
    url, client = f"/m/{tables.open_table(ada).pk}", pages(ada)
    for path in (f"{url}/add-bot", "/new/bot"):
        answer = client.post(path, {"preset": "duel", "level": "brutal"}, follow=True)
        assert "“brutal” is not a level for bots. Try easy, medium or hard." in text(answer)
    assert "brutal is not one of" in text(client.post("/new", NEW_TABLE | {"level": "brutal"}))
    assert levels() == []


def test_bots_keep_their_names_from_the_waiting_room_on(ada, monkeypatch):
    def names():
        seats = Match.objects.get().seats.order_by("pk")
        by_number = table_for(match.pk, ada).seats
        return [by_number[seat.number].name for seat in seats]

    monkeypatch.setattr(turns._shuffler, "sample", lambda seats, count: seats[::-1])
    match = tables.open_table(ada, seats=5, bots=["easy", "hard", "easy"])
    waiting = [seat.name for seat in table_for(match.pk, ada).seats]
    lobby.start_early(match.pk, ada, timezone.now())
    assert names() == waiting == ["ada", "Shy Sue", "Sly Ida", "Wee Tom"]


def test_every_level_can_fill_a_table_with_short_names_that_no_account_can_take():
    assert tuple(NAMES) == LEVELS
    assert min(map(len, NAMES.values())) >= max(SEAT_COUNTS) - 1
    everyone = [name for names in NAMES.values() for name in names]
    assert len({name[:3] for name in everyone}) == len(everyone)
    assert max(map(len, everyone)) <= 7
    assert not any(NAME_PATTERN.match(name) for name in everyone)
