"""Deal the other hands again: every byte that a seat receives must stay the same.

tests/live/test_move_updates.py shows that a socket brings just what fetching would.
"""

import random
import re
from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.contrib import admin
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.engine.bots import LEVELS
from games.jobs import bot_turns, match_events
from games.live.table import TableConsumer, messages_for
from games.matches import officials, orders, turns
from games.matches.models import Event, Match, Round, Seat
from games.matches.seat_view import bot_view
from games.notifications.preferences import set_webhook
from games.rooms import actions as room_actions
from tests.support import ladders, rooms, tables, tournaments
from tests.support.html import HTMX
from tests.support.outbox import run_at

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _stopped_clock():
    with time_machine.travel(timezone.now(), tick=False):
        yield


def deal_again(match, kept_seat, seed):
    """Changes every card that was never shown, but for one seat's."""
    for round in Round.objects.filter(match=match).exclude(ending="call"):
        taken = {*round.board, *(card for hand in round.hands for card in hand)}
        spare = [card for card in match.set_up_game().deck if card not in taken]
        random.Random(seed).shuffle(spare)
        round.hands = [
            hand if seat == kept_seat else [spare.pop() for _ in hand]
            for seat, hand in enumerate(round.hands)
        ]
        round.save()


def from_pages(client, match):
    url = f"/m/{match.pk}"
    for path in ("/", "/lobby", "/players/ada", "/accounts/data/download/", url):
        yield client.get(path)
    for path in ("/ladders/duel", "/ladders/duel/players/ada", f"{url}/rating"):
        yield client.get(path)
    yield from (client.get(f"{url}/{path}") for path in ("review", "review.json"))
    for query in ({"pick": "pair"}, {"pick": "call"}, {"say": "kings"}):
        yield client.get(url, query)
    # As for a page that shows nothing yet, and has every sheet open.
    behind = {"last_round": 0, "bids_stamp": "old", "about_stamp": "old", "say": "kings"}
    yield client.get(f"{url}/updates", behind, headers=HTMX)
    for number in range(1, match.rounds.count() + 1):
        yield client.get(f"{url}/rounds/{number}", headers=HTMX if number % 2 else {})
    yield client.get("/", headers=HTMX)
    yield client.post(f"{url}/move", {"version": match.version, "move": "1x0"}, headers=HTMX)


def from_api(client, match):
    path = f"/matches/{match.pk}"
    yield from (client.get(each) for each in ("/me", path, f"{path}/legal-moves"))
    yield client.post(f"{path}/moves", {"version": match.version, "move": "1x0"})


def from_admin(client):
    for model in filter(admin.site.is_registered, apps.get_models()):
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        # Rows that hold no cards and no order are many, and their pages all alike.
        listed = admin.site.get_model_admin(model).get_queryset(None)
        rows = listed.order_by("-pk")[: None if model in (Match, Round, Seat) else 1]
        urls = [reverse(f"{name}_change", args=[row.pk]) for row in rows]
        for url in [reverse(f"{name}_changelist"), *urls] if urls else []:
            response = client.get(url)
            assert response.status_code == 200
            yield response


def from_outbox(mailbox, service):
    mailbox.mails.clear()
    service.requests.clear()
    with transaction.atomic():
        run_at(timezone.now() + timedelta(hours=23))
        transaction.set_rollback(True)
    parts = [part for mail in mailbox.mails for part in mail.iter_parts()]
    posts = [request.body.decode() for request in service.requests]
    return sorted([*(part.get_content() for part in parts), *posts])


def without_tokens(response):
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.text)


def received_by(client, token, match):
    return [without_tokens(each) for each in (*from_pages(client, match), *from_api(token, match))]


def in_play(*players):
    """A called round, a round lost on time and a resigned one lie behind the one in play."""
    match = tables.start(*players, rules={"board": 3})
    tables.play(match, "1x3", "1x4", "1x5", "1x6", "call", "1x3")
    tables.stay_up_until(match.deadline)
    tables.time_out(match, match.deadline)
    assert match.rounds.get(number=2).ending == "timeout"
    turns.resign(match.pk, players[-1], timezone.now())
    tables.play(match, "1x3")
    return match


def stacked(*players):
    """Four rounds are open. Others were dealt again or thrown in."""
    match = tables.start(*players, rules={"open_rounds": 4, "start_cards": 1, "out_at": 2})
    tables.play(match, "1x3", "1x4", "1x3")
    turns.resign(match.pk, match.turn_player, timezone.now())
    tables.play(match, "1x3", "1x4", "1x3", "1x5", "1x4", "1x3", "3xA", "1x5", "1x4", "1x3")
    tables.deal(match, "3C", "4C", "", "5C")
    tables.play(match, "call", "1x6")
    assert match.rounds.filter(ending="", result_number__isnull=False).count() == 5
    assert len(tables.view(match, None).rounds) == 4
    return match


def duelling(ada, bo, *_):
    match = ladders.start(ladders.site_ladder("duel"), ada, bo)
    tables.play(match, "1xA", "1x2", "call", "1xA", "1x2")
    return match


def resigned(ada, bo, *_):
    match = duelling(ada, bo)
    turns.resign(match.pk, bo, timezone.now() + timedelta(seconds=1))
    return match


@pytest.mark.parametrize("scene", [in_play, stacked, duelling, resigned])
def test_nothing_that_a_seat_receives_depends_on_other_hands(
    ada, bo, cy, dee, boss, pages, api, mailbox, service, scene
):
    match = scene(ada, bo, cy, dee)
    match.refresh_from_db()
    for event in Event.objects.all():
        match_events.follow(event.pk, timezone.now())
    for player in Player.objects.all():
        set_webhook(player, f"{service.url}/{player}")
    Player.objects.update(is_staff=True, is_superuser=True)
    mover = match.turn_player or ada

    for viewer in (mover, bo if mover == ada else ada, boss):
        client, token, seat = pages(viewer), api(viewer), tables.view(match, viewer).table.you
        before = received_by(client, token, match)
        deal_again(match, kept_seat=seat, seed=1)
        assert received_by(client, token, match) == before, viewer
        if tables.view(match, viewer).table.you_are_in:
            # The comparison does notice cards: the seat's own.
            deal_again(match, kept_seat=None, seed=2)
            assert without_tokens(client.get(f"/m/{match.pk}")) not in before

    # These hold no hand at all, not even that of an admin who plays.
    stranger, seated_admin = Client(), pages(mover)

    def handless():
        responses = [*from_pages(stranger, match), *from_admin(seated_admin)]
        return [*map(without_tokens, responses), from_outbox(mailbox, service)]

    before = handless()
    assert len(before[-1]) >= 3
    deal_again(match, kept_seat=None, seed=3)
    assert handless() == before


def from_socket(client, player, match):
    socket = TableConsumer()
    socket.player, socket.session_key = player, client.session.session_key
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    route = {"kwargs": {"match_id": match.pk}}
    socket.scope = {"url_route": route, "query_string": b"", "cookies": cookies}
    socket.admit()
    return messages_for({socket: "play"})[socket]


@pytest.mark.parametrize("who", ["player", "latecomer"])
def test_a_room_shows_no_other_hand_and_its_tv_shows_none(ada, bo, cy, dee, pages, api, who):
    room = rooms.open_room(ada, bo, cy)
    (match,) = rooms.deal(room)
    tables.play(match, "1x3", "1x4", "1x5", "call", "1x3")
    turns.resign(match.pk, cy, timezone.now())
    tables.play(match, "1x3")
    room_actions.join(room.pk, dee, timezone.now())
    viewer = match.turn_player if who == "player" else dee
    client, token, url = pages(viewer), api(viewer), f"/m/{match.pk}"
    behind = {"last_round": 0, "bids_stamp": "old", "about_stamp": "old", "table": match.pk}

    def texts(*responses):
        assert {response.status_code for response in responses} == {200}
        return [without_tokens(response) for response in responses]

    def received():
        paths = ("/", f"{room.path}/room", url, f"{url}/rounds/1", f"{url}/rounds/2")
        updates = (f"{room.path}/room", f"{url}/updates")
        return texts(
            *(client.get(path) for path in paths),
            *(client.get(path, behind, headers=HTMX) for path in updates),
            *(
                token.get(path)
                for path in ("/rooms", f"/rooms/{room.code}", f"/matches/{match.pk}")
            ),
        ), from_socket(client, viewer, match)

    def on_tv():
        screen, tv = client if who == "player" else Client(), f"{room.path}/tv"
        return texts(screen.get(tv), screen.get(tv, behind, headers=HTMX))

    before, tv_before = received(), on_tv()
    assert ("html" in before[1]) == (who == "player")
    deal_again(match, kept_seat=tables.view(match, viewer).table.you, seed=1)
    assert received() == before
    deal_again(match, kept_seat=None, seed=2)
    assert on_tv() == tv_before
    assert (from_socket(client, viewer, match) != before[1]) == (who == "player")


def played_out(*players):
    match = in_play(*players)
    tables.play(match, "2xA")
    return ladders.end(match, *players[:-1])


def stacked_and_resigned(*players):
    match = stacked(*players)
    turns.resign(match.pk, match.turn_player, timezone.now())
    return match


def called_off(*players):
    match = duelling(*players)
    officials.call_off(match.pk, players[-1], "Fire drill", timezone.now())
    return match


@pytest.mark.parametrize("scene", [played_out, stacked_and_resigned, resigned, called_off])
@pytest.mark.parametrize("is_player", [True, False])
def test_a_review_does_not_depend_on_hands_that_were_never_shown(
    ada, bo, cy, dee, boss, pages, scene, is_player
):
    match, viewer = scene(ada, bo, cy, dee), ada if is_player else boss
    client, url = pages(viewer), f"/m/{match.pk}/review"
    endings = [f"{url}/{round.number}/{len(round.placed_bids) + 1}" for round in match.rounds.all()]

    def received():
        responses = [client.get(path) for path in (url, f"{url}.json", *endings)]
        responses += [client.get(path, headers=HTMX) for path in endings]
        assert {response.status_code for response in responses} == {200}
        return [response.content for response in responses]

    before = received()
    deal_again(match, kept_seat=tables.view(match, viewer).table.you, seed=1)
    assert received() == before
    if is_player:
        deal_again(match, kept_seat=None, seed=2)
        assert received() != before


@pytest.mark.parametrize("is_stopped", [False, True])
def test_an_organiser_who_plays_sees_no_hand_but_their_own(
    ada, bo, cy, boss, pages, api, is_stopped
):
    cup = tournaments.start(boss, [ada, bo, boss, cy], ladder=ladders.site_ladder())
    matches, here, client, token = (
        tournaments.running(cup),
        "/tournaments/winter-open",
        pages(boss),
        api(boss),
    )
    for match, pairing in zip(matches, cup.pairings.order_by("pk"), strict=True):
        tables.play(match, "1x3")
        if is_stopped:
            tournaments.rule(cup, pairing, None)
    paths = ["", "/pairings", "/cross-table", "/log", "/players/ada", "/results.json", "/desk"]
    paths += [f"/desk/tables/{each.pk}?result=again" for each in cup.pairings.all()]

    def received():
        responses = [token.get(here), *(client.get(here + path) for path in paths)]
        assert {response.status_code for response in responses} == {200}
        responses += [client.get(f"/m/{match.pk}") for match in matches]
        responses += [token.get(f"/matches/{match.pk}") for match in matches]
        return [without_tokens(response) for response in responses]

    before = received()
    for match in matches:
        deal_again(match, kept_seat=tables.view(match, boss).table.you, seed=1)
    assert received() == before


@pytest.mark.parametrize("game", ["poker", "duel"])
@pytest.mark.parametrize("level", LEVELS)
def test_a_bots_move_does_not_depend_on_other_hands(ada, game, level):
    match = tables.start(ada, game=game, bots=[level])
    if not match.waits_for_bot:
        tables.play(match, "1x3")

    def bots_move():
        with transaction.atomic():
            bot_turns.take_turn(match.pk, timezone.now(), random.Random(0))
            first_round = match.rounds.get(number=1)
            move = (first_round.ending, [bid.code for bid in first_round.bids.all()])
            transaction.set_rollback(True)
        return move

    first = bots_move()
    for seed in range(10):
        deal_again(match, kept_seat=match.turn, seed=seed)
        assert bots_move() == first


def test_a_bot_remembers_only_the_rounds_that_a_call_showed(ada, bo, cy):
    match = tables.start(ada, bo, cy, bots=["hard"])

    def play(move):
        match.refresh_from_db()
        turns.move_for_seat(match.pk, match.turn, match.version, move, timezone.now())

    play("1x3")
    play("call")
    turns.resign(match.pk, cy, timezone.now())
    for move in ("1x3", "1x4"):
        if not Match.objects.get(pk=match.pk).waits_for_bot:
            play(move)
    (shown,) = bot_view(Match.objects.get(pk=match.pk))[2].shown
    assert [list(hand) for hand in shown.deal.hands] == match.rounds.get(number=1).hands


def test_nothing_that_others_receive_depends_on_a_standing_order(
    ada, bo, cy, boss, pages, api, django_capture_on_commit_callbacks
):
    match = tables.start(ada, bo, cy)
    mover, schemer, third = tables.in_turn_order(match)
    Player.objects.exclude(pk=schemer.pk).update(is_staff=True, is_superuser=True)
    others = [(pages(viewer), api(viewer)) for viewer in (mover, third, boss)]
    movers_client, own_client = others[0][0], pages(schemer)

    def received():
        at_the_table = [received_by(*each, match) for each in others]
        responses = [client.get(f"/players/{schemer}") for client, _ in others]
        responses += [*from_admin(movers_client), own_client.get(f"/m/{match.pk}")]
        return [*at_the_table, *map(without_tokens, responses)]

    *before, own_page = received()
    with django_capture_on_commit_callbacks() as hints:
        orders.set_order(match.pk, schemer, 1, "three queens", "two aces")
    *after, new_own_page = received()
    assert (after, hints) == (before, [])
    assert "three queens" not in own_page.replace('placeholder="three queens', "")
    assert "call three queens or higher" in new_own_page


def test_an_order_that_waits_for_its_moment_looks_like_a_player_who_thinks(ada, bo, pages, api):
    match = tables.start(ada, bo)
    viewer, schemer = tables.in_turn_order(match)
    Player.objects.filter(pk=viewer.pk).update(is_staff=True, is_superuser=True)
    client, token = pages(viewer), api(viewer)
    orders.set_order(match.pk, schemer, 1, "anything", "")
    tables.play(match, "1x3")

    def received():
        tables.sweep_at(match.turn_started_at + timedelta(seconds=5))
        responses = [*from_pages(client, match), *from_api(token, match), *from_admin(client)]
        return [without_tokens(response) for response in responses]

    waiting = received()
    assert orders.will_answer(tables.view(match, schemer).table, schemer)
    orders.set_order(match.pk, schemer, 1, "", "")
    Match.objects.update(due_at=match.turn_started_at)
    assert received() == waiting
