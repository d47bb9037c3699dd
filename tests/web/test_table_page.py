import re
from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from games.matches import chat, orders, turns
from games.matches.models import ChatMessage, Match
from tests.support import tables
from tests.support.html import HTMX, field, text


@time_machine.travel(datetime(2027, 1, 1, 10, tzinfo=UTC), tick=False)
def test_the_table_shows_the_hand_the_bids_and_the_clock(ada, bo, pages):
    Player.objects.update(time_zone="Asia/Tokyo")
    match = tables.start(ada, bo, rules={"start_cards": 3})
    _, second = tables.in_turn_order(match)
    tables.deal(match, "3C 4C 5C", "KS 2H TD")
    tables.play(match, "3xK+2x7")
    page = pages(second).get(f"/m/{match.pk}")
    for card in ("king of spades", "two of hearts, wild", "ten of diamonds"):
        assert f'aria-label="{card}"' in page.text
    for words in (
        "(1) Your turn",
        "Three kings and two sevens",
        "1 day until Sat 2 Jan, 19:00 JST",
    ):
        assert words in text(page)


def test_the_call_can_be_liar(ada, bo, pages, settings):
    settings.POLITE_CALL = True
    match = tables.start(ada, bo)
    tables.play(match, "1x3")
    words = text(pages(match.turn_player).get(f"/m/{match.pk}"))
    assert "Liar!" in words
    assert "Bullshit" not in words + text(Client().get("/rules/poker"))


def test_an_update_leaves_the_play_alone_unless_it_changed(ada, bo, cy, pages):
    match = tables.start(ada, bo, cy)
    first, _, third = tables.in_turn_order(match)
    client, url = pages(first), f"/m/{match.pk}"
    shown = {name: field(client.get(url), name) for name in ("stamp", "order_stamp")}
    shown |= {"after": 0, "last_round": 0}
    chat.say(match.pk, third, "Hurry up", timezone.now())
    update = client.get(f"{url}/updates", shown, headers=HTMX)
    assert "Hurry up" in update.text
    assert 'id="picker"' not in update.text
    turns.resign(match.pk, third, timezone.now())
    update = client.get(f"{url}/updates", shown, headers=HTMX)
    assert f"{third} resigned" in text(update)
    assert 'id="play"' in update.text


@pytest.mark.parametrize("headers", [{}, HTMX], ids=["plain", "htmx"])
def test_a_doubled_move_is_told_so(ada, bo, pages, headers):
    match = tables.start(ada, bo)
    client = pages(match.turn_player)
    for _ in range(2):
        move = {"version": 1, "move": "2xK"}
        response = client.post(f"/m/{match.pk}/move", move, headers=headers, follow=True)
    assert "You had already moved" in text(response)
    assert Match.objects.get().version == 2


def test_after_a_move_the_next_match_is_offered(ada, bo, pages):
    matches = [tables.start(ada, bo, seconds_per_move=clock) for clock in (3600, 9000, 7200)]
    for match in matches:
        if match.turn_player != ada:
            tables.play(match, "1x3")
    move = {"version": matches[0].version, "move": "2xK"}
    response = pages(ada).post(f"/m/{matches[0].pk}/move", move, headers=HTMX)
    assert re.search(rf'href="/m/{matches[2].pk}">\s*Next match', response.text)
    assert "<title>(2) " in response.text


def test_an_order_that_is_about_to_move_is_told_in_the_dock_and_can_be_cancelled(ada, bo, pages):
    match = tables.start(ada, bo, seconds_per_move=9000)
    _, second = tables.in_turn_order(match)
    orders.set_order(match.pk, second, 1, "two kings", "")
    tables.play(match, "2xA")
    client, url = pages(second), f"/m/{match.pk}"
    page = client.get(url)
    assert "call two kings or higher. This move will be played for you" in text(page)
    assert 'id="order-due"' in page.text.split('class="dock"')[1]
    answer = client.post(f"{url}/order", {"round": 1, "cancel": ""}, follow=True)
    assert 'id="picker"' in answer.text
    assert "played for you" not in text(answer)


def test_nobody_is_invited_away_from_a_live_clock(ada, bo, pages):
    live, slow = (tables.start(ada, bo, seconds_per_move=clock) for clock in (30, 9000))
    for match, mover in ((live, bo), (slow, ada)):
        if match.turn_player != mover:
            tables.play(match, "1x3")
    assert "next-match" not in pages(ada).get(f"/m/{live.pk}").text
    pages(ada).post(f"/m/{live.pk}/resign")
    assert "next-match" in pages(ada).get(f"/m/{live.pk}").text


def test_the_last_turn_says_that_all_are_played(ada, bo, pages):
    match = tables.start(ada, bo)
    client, url = pages(match.turn_player), f"/m/{match.pk}"
    assert "No match is waiting" not in text(client.get(url))
    response = client.post(f"{url}/move", {"version": 1, "move": "2xK"}, headers=HTMX)
    assert "No match is waiting for you" in text(response)


@pytest.mark.parametrize(
    ("game", "example", "opening", "answering"),
    [("poker", "two kings", "Bid a hand", "Bid higher"), ("duel", "88", "Bet on a", "Bet higher")],
)
def test_the_first_round_says_what_to_do(ada, bo, pages, game, example, opening, answering):
    match = tables.start(ada, bo, game=game)

    def page(**query):
        return pages(match.turn_player).get(f"/m/{match.pk}", query)

    assert opening in text(page())
    assert re.search(f'placeholder="Or type it: [^"]*{example}', page().text)
    assert 'id="send"' in page(say=example).text
    tables.play(match, "1x3", "1x4")
    assert answering in text(page())
    tables.play(match, "call")
    assert opening not in text(page())


def test_a_page_reads_its_match_once_and_checks_that_it_has_not_moved(ada, bo, pages):
    match = tables.start(ada, bo)
    tables.play(match, "1x3", "call")
    client, statements = pages(ada), []

    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        client.get(f"/m/{match.pk}")
    reads = [sql for sql in statements if re.match(r"[^(]* FROM matches_match WHERE id", sql)]
    assert [sql.startswith("SELECT 1 ") for sql in reads] == [False, True]


def test_a_guest_sees_the_clock_and_every_unusual_rule_before_joining(ada, client):
    rules = {"wild_twos": False, "board": 4, "order": "odds", "start_cards": 1, "out_at": 3}
    rules |= {"ending": "first_out", "forfeits": {"card": "sip", "out": "gulp"}}
    match = tables.open_table(ada, rules=rules, seconds_per_move=30, private=True)
    words = text(client.get(f"/m/{match.pk}", {"key": match.invitation_key}))
    for phrase in (
        *("30 seconds for each turn", "Nothing is wild", "4 cards lie face up", "true odds"),
        *("Start with 1 card", "Out on reaching 3", "first player out", ": sip", ": gulp"),
    ):
        assert phrase in words


def test_a_private_table_is_not_there_for_outsiders(ada, bo, cy, pages):
    match = tables.start(ada, bo, private=True)
    outsider, url = pages(cy), f"/m/{match.pk}"
    assert outsider.get(url).status_code == outsider.get(url, {"key": "x"}).status_code == 404
    assert outsider.get(f"{url}/updates", headers=HTMX).content == b""
    for action in (
        "move",
        "resign",
        "seen",
        "chat",
        "join",
        "leave",
        "add-bot",
        "start",
        "rematch",
    ):
        assert outsider.post(f"{url}/{action}").status_code == 404


def test_nothing_happens_on_a_get_without_a_login_or_without_the_csrf_token(ada, bo, pages, client):
    match = tables.start(ada, bo)
    resign = f"/m/{match.pk}/resign"
    assert pages(ada).get(resign).url == f"/m/{match.pk}"
    assert client.post(resign).url == f"/accounts/login/?next=/m/{match.pk}"
    forged = Client(enforce_csrf_checks=True)
    forged.force_login(ada)
    assert forged.post(resign).status_code == 403
    assert Match.objects.get().status == "playing"


def test_chat_stays_text_and_does_not_advance_the_version(ada, bo, pages):
    match = tables.start(ada, bo)
    pages(ada).post(f"/m/{match.pk}/chat", {"text": "<script>x</script>\0 🂡"})
    assert "&lt;script&gt;x&lt;/script&gt; 🂡" in pages(bo).get(f"/m/{match.pk}").text
    assert Match.objects.get().version == 1


def test_a_long_chat_shows_its_end_and_links_to_the_rest(ada, bo, client):
    match = tables.start(ada, bo, private=True)
    ChatMessage.objects.bulk_create(
        ChatMessage(match=match, author=ada, text=f"Line {number}.", at=timezone.now())
        for number in range(31)
    )
    page = client.get(f"/m/{match.pk}", {"key": match.invitation_key})
    assert ("Line 0." in page.text, "Line 1." in page.text) == (False, True)
    link = re.search(r'href="([^"#]*)#talk">\s*Show earlier talk', page.text)[1]
    assert "Line 0." in client.get(link.replace("&amp;", "&")).text


def test_refused_chat_says_why_and_keeps_the_text(ada, bo, cy, pages):
    match = tables.start(ada, bo)
    url = f"/m/{match.pk}/chat"
    assert "Only the players" in pages(cy).post(url, {"text": "He has kings"}).text
    refused = pages(ada).post(url, {"text": "x" * 501})
    assert "1 to 500 characters" in refused.text
    assert f'<input name="text" value="{"x" * 501}"' in refused.text
    assert re.search('<details id="talk-sheet"[^>]* open', refused.text)
    for _ in range(chat.MESSAGES_A_MINUTE + 1):
        response = pages(ada).post(url, {"text": "spam"}, headers=HTMX)
    assert "Wait a little" in response.text
    assert ChatMessage.objects.count() == chat.MESSAGES_A_MINUTE


@pytest.mark.parametrize(
    ("end", "words"),
    [
        (tables.finish, "took one card too many"),
        (tables.let_time_run_out, "never made a first move"),
        (lambda match: turns.resign(match.pk, match.host, timezone.now()), "resigned."),
    ],
)
def test_the_result_gives_its_reason(ada, bo, pages, client, end, words):
    match = tables.start(ada, bo)
    end(match)
    assert words in text(client.get(f"/m/{match.pk}"))
    pages(bo).post(f"/m/{match.pk}/rematch")
    assert "Accept bo’s rematch" in text(pages(ada).get(f"/m/{match.pk}"))


def test_a_cancelled_rematch_is_no_longer_offered(ada, bo, pages):
    match = tables.start(ada, bo)
    tables.finish(match)
    rematch = pages(bo).post(f"/m/{match.pk}/rematch").url
    shown = {"stamp": field(pages(ada).get(f"/m/{match.pk}"), "stamp")}
    pages(bo).post(f"{rematch}/leave")
    update = pages(ada).get(f"/m/{match.pk}/updates", shown, headers=HTMX)
    assert re.search(r">\s*Rematch\s*</button>", update.text)


def test_a_duel_speaks_of_bets_and_never_of_bids(ada, bo, pages):
    match = tables.start(ada, bo, game="duel")
    url, seen = f"/m/{match.pk}", []
    for moves in ((), ("1x3", "1x4", "1x5", "1x6"), ("call",)):
        tables.play(match, *moves)
        for player in (ada, bo):
            seen += [text(pages(player).get(url, {"pick": pick})) for pick in ("", "lowest")]
    words = " ".join(seen)
    assert "You bet" in words
    assert "Bet it" in words
    assert re.findall(r".{20}\bbid.{20}", words, re.IGNORECASE) == []
