import html
import re
from urllib.parse import quote

import pytest

from games.matches.models import Match
from tests.support.html import field, text

POKER_WIN = "2xK.call.deal.2xQ.3xQ"
DUEL_WIN = "2x5.call.deal.2x6.call"


def step(client, game, moves):
    return client.get(f"/learn/{game}", {"moves": moves})


def endings(client, game, moves=""):
    """Presses every button, and gives the words of each last screen by the way to it."""
    page = step(client, game, moves)
    assert page.status_code == 200
    assert not page.cookies
    onward = re.findall(r'name="moves" value="([^"]*)"', page.text)
    if not onward:
        return {moves: text(page)}
    assert len(onward) > 1 or "Deal round" in text(page)
    return {way: words for path in onward for way, words in endings(client, game, path).items()}


@pytest.mark.parametrize(
    ("game", "teacher", "count", "winning_ends"),
    [
        ("poker", "Doc", 24, ("3xQ", "4xQ.deal.call", "2xQ.call.deal.call", "2xK+2x7")),
        ("duel", "Belle", 50, ("2x6.call", "3x6.call", "3x4.call")),
    ],
)
def test_every_branch_is_a_whole_match(client, game, teacher, count, winning_ends):
    found = endings(client, game)

    assert len(found) == count
    for way, words in found.items():
        if way.endswith(winning_ends):
            assert f"{teacher} is out." in words
            assert "You win!" in words
        else:
            assert "You’re out." in words
            assert f"{teacher} wins this one" in words


def test_the_teachers_hand_stays_hidden_until_the_call(client):
    assert "king of hearts" not in step(client, "poker", "2xK").text
    assert "king of hearts" in step(client, "poker", "2xK.call").text


@pytest.mark.parametrize(
    ("game", "moves", "words"),
    [
        ("poker", "2xK.call", "It was 2 cards short."),
        ("poker", "2xK.call.deal.2xQ.call", "It was all there."),
        ("duel", "2x5.1xJ", "You hit for 1."),
        ("duel", "2x5.call.deal.3x6", "Belle hits for 1. You miss."),
        ("duel", DUEL_WIN, "Too late: the first shot ended it."),
    ],
)
def test_a_round_ends_as_the_rules_say(client, game, moves, words):
    assert words in text(step(client, game, moves))


@pytest.mark.parametrize(
    ("moves", "named", "sound_part"),
    [
        ("deal", "deal", None),
        ("2xK.8xA.call", "8xA", "2xK"),
        ("2xK.call.call", "call", "2xK.call"),
        (f"{POKER_WIN}.deal", "deal", POKER_WIN),
        ("<b>\0", "<b>?", None),
        ("." * 5000, "", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_forged_address_is_explained(client, moves, named, sound_part):
    page = step(client, "poker", moves)

    assert page.status_code == 404
    assert f"“{named}” is not one of the choices" in text(page)
    assert re.findall(r'href="\?moves=([^"]*)"', page.text) == [sound_part] * bool(sound_part)


@pytest.mark.parametrize(("game", "moves"), [("poker", POKER_WIN), ("duel", DUEL_WIN)])
def test_signing_up_at_the_end_leads_to_a_real_game(client, db, game, moves):
    link = re.search(r'href="([^"]*)">Sign up to play a bot', step(client, game, moves).text)[1]
    newcomer = {"username": "eve", "email": "eve@example.org", "password1": "a quiet saloon"}

    back = client.post(html.unescape(link), newcomer, follow=True)
    assert back.redirect_chain[-1][0] == f"/learn/{game}?moves={quote(moves)}"
    table = client.post("/new/bot", {"preset": field(back, "preset")})

    match = Match.objects.get()
    assert (table.url, match.set_up_game().key) == (f"/m/{match.pk}", game)


def test_newcomers_are_shown_the_way(client, pages, ada):
    for page in (client.get("/"), client.get("/learn")):
        for path in ("/learn/poker", "/learn/duel", "/odds"):
            assert f'href="{path}"' in page.text
    assert re.search('New to the games[^<]*<a href="/learn', pages(ada).get("/").text)
    assert 'href="/odds/duel"' in client.get("/rules/duel").text
