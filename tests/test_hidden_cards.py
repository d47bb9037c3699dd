"""Deal the other hands again: every byte that a seat receives must stay the same.

Sockets are covered in tests/server/test_sockets.py, against a real server.
"""

import random
import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib import admin
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games import aftermath, bots
from games.matches import turns
from games.matches.models import Event, Round
from games.notifications import sending
from tests.support import tables
from tests.support.html import HTMX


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
    for path in ("/", "/lobby", "/players/ada", url):
        yield client.get(path)
    for query in ({}, {"pick": "pair"}, {"pick": "K"}, {"pick": "call"}, {"say": "kings"}):
        yield client.get(url, query)
        yield client.get(f"{url}/updates", query, headers=HTMX)
    yield client.get("/", headers=HTMX)
    yield client.post(f"{url}/move", {"version": match.version, "move": "1x0"}, headers=HTMX)


def from_api(client, match):
    path = f"/matches/{match.pk}"
    yield from (client.get(each) for each in ("/me", path, f"{path}/legal-moves"))
    yield client.post(f"{path}/moves", {"version": match.version, "move": "1x0"})


def from_admin(client):
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        urls = [reverse(f"{name}_change", args=[row.pk]) for row in model.objects.order_by("pk")]
        for url in [reverse(f"{name}_changelist"), *urls]:
            response = client.get(url)
            assert response.status_code == 200
            yield response


def from_mail(mailbox):
    mailbox.mails.clear()
    with transaction.atomic():
        sending.send_due(lambda: timezone.now() + timedelta(hours=23))
        transaction.set_rollback(True)
    return [(mail["To"], mail["Subject"], mail.get_content()) for mail in mailbox.mails]


def without_tokens(response):
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.text)


def in_play(*players):
    """A called round, a round lost on time and a resigned one lie behind the one in play."""
    match = tables.start(*players, rules={"board": 3})
    tables.play(match, "1x3", "1x4", "1x5", "1x6", "call", "1x3")
    turns.time_out(match.pk, match.deadline)
    turns.resign(match.pk, players[-1], timezone.now())
    tables.play(match, "1x3")
    return match


def duelling(ada, bo, *_):
    match = tables.start(ada, bo, game="duel")
    tables.play(match, "1xA", "1x2", "call", "1xA", "1x2")
    return match


def resigned(ada, bo, *_):
    match = duelling(ada, bo)
    turns.resign(match.pk, bo, timezone.now())
    return match


@pytest.mark.parametrize("scene", [in_play, duelling, resigned])
@pytest.mark.parametrize("role", ["to move", "waiting", "spectator"])
def test_nothing_that_a_seat_receives_depends_on_other_hands(
    ada, bo, cy, pages, api, mailbox, scene, role
):
    dee, watcher = (Player.objects.create_user(name) for name in ("dee", "watcher"))
    match = scene(ada, bo, cy, dee)
    match.refresh_from_db()
    for event in Event.objects.all():
        aftermath.follow(event.pk, timezone.now())
    mover = match.turn_player or ada
    viewer = {"to move": mover, "waiting": bo if mover == ada else ada, "spectator": watcher}[role]
    Player.objects.filter(pk=viewer.pk).update(is_staff=True, is_superuser=True)
    client, stranger, token = pages(viewer), Client(), api(viewer)

    def received():
        responses = [
            *from_pages(client, match),
            *from_pages(stranger, match),
            *from_api(token, match),
            *from_admin(client),
        ]
        return [*map(without_tokens, responses), from_mail(mailbox)]

    before, seat = received(), tables.view(match, viewer).table.you
    assert len(before[-1]) == (2 if match.status == "playing" else 0)
    deal_again(match, kept_seat=seat, seed=1)
    assert received() == before
    if seat is not None and match.status == "playing":
        # The comparison does notice cards: the seat's own.
        deal_again(match, kept_seat=None, seed=2)
        assert received() != before


@pytest.mark.parametrize("game", ["poker", "duel"])
def test_a_bots_move_does_not_depend_on_other_hands(ada, game):
    match = tables.start(ada, game=game, bots=["easy"])
    if not match.waits_for_bot:
        tables.play(match, "1x3")

    def bots_move():
        with transaction.atomic():
            bots.take_turn(match.pk, timezone.now(), random.Random(0))
            first_round = match.rounds.get(number=1)
            move = (first_round.ending, [bid.code for bid in first_round.bids.all()])
            transaction.set_rollback(True)
        return move

    first = bots_move()
    for seed in range(10):
        deal_again(match, kept_seat=match.turn, seed=seed)
        assert bots_move() == first
