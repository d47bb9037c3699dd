import base64
import time
from datetime import timedelta

import pytest
from allauth.mfa.models import Authenticator
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.contrib.auth import get_user
from django.utils import timezone

from accounts import encryption, relations
from accounts.actions import make_reset_link
from accounts.guests import create_guest
from accounts.models import Player
from games import guest_merge, player_actions
from games.matches import chat, turns
from games.matches.models import ChatMessage
from games.matches.replay import first_difference
from games.moderation import actions as moderation
from games.notifications.models import Notice
from games.rooms import actions as rooms
from games.rooms import dealing
from games.rooms.queries import member_of
from games.rooms.score import score_of
from tests.support import tables
from tests.support.html import text
from tests.support.visitors import PASSWORD

pytestmark = [pytest.mark.django_db, pytest.mark.on_postgres]
ASK = "/accounts/guest/take-along/"


@pytest.fixture
def zoe():
    return create_guest("Zoë", timezone.now())


@pytest.fixture
def ada(ada):
    ada.set_password(PASSWORD)
    ada.save()
    return ada


def sign_in(client, path="/accounts/login/"):
    return client.post(path, {"login": "ada", "password": PASSWORD}, follow=True)


def answer(client, word, follow=False):
    return client.post(ASK, {"answer": word}, follow=follow)


def sitters(match):
    return {seat.player for seat in match.seats.all()}


def dealt_room(host, *others):
    now = timezone.now()
    room = rooms.open_room(host, now)
    for player in others:
        rooms.join(room.pk, player, now)
    dealing.deal(room.pk, host, now)
    return room, room.party.matches.get()


def test_the_account_takes_seats_turns_talk_rooms_and_blocks(zoe, ada, bo, cy, dee, pages):
    now, client, other_tab = timezone.now(), pages(zoe), pages(zoe)
    room, finished = dealt_room(zoe, bo)
    chat.say(finished.pk, zoe, "In the room", now)
    turns.resign(finished.pk, bo, now)
    running = tables.start(zoe, bo, private=True, seconds_per_move=86_400)
    if running.turn_player != zoe:
        tables.call_or_raise(running)
    chat.say(running.pk, zoe, "At the table", now)
    tables.sweep_at(now + timedelta(seconds=10))
    hand, waiting = tables.view(running, zoe).round.hand, tables.open_table(zoe, private=True)
    player_actions.block(zoe, cy, now)
    player_actions.block(dee, zoe, now)
    moderation.report_player(zoe, dee, "Rude", now)

    assert "Are you also Zoë" in text(sign_in(client, path="/accounts/login/?next=/lobby"))
    assert sitters(running) == {zoe, bo}
    page = client.post(f"{ASK}?next=/lobby", {"answer": "yes"}, follow=True)
    assert (page.request["PATH_INFO"], "behind" in page.text) == ("/lobby", False)

    for each in (room, running, waiting):
        each.refresh_from_db()
        assert each.host == ada
    assert sitters(finished) == sitters(running) == {ada, bo}
    assert (running.turn_player, tables.view(running, ada).round.hand) == (ada, hand)
    told = Notice.objects.filter(match=running, version=running.version, fate="waiting")
    assert {"your_turn", "low_time"} <= {each.kind for each in told.filter(player=ada)}
    assert [each.author for each in ChatMessage.objects.all()] == [ada, ada]
    best = score_of(room, now).all_time.lines[0]
    assert (best.name, best.wins) == ("ada", 1)
    assert relations.kept_apart_from(ada) == {cy.pk, dee.pk}
    assert ada.accusations.count() == 1
    assert not get_user(other_tab).is_authenticated
    tables.call_or_raise(running)
    assert first_difference(running.pk) is None


def test_what_is_not_safe_stays_behind_and_is_told(zoe, ada, bo, cy, dee, pages):
    now, client = timezone.now(), pages(zoe)
    both = tables.start(ada, zoe, private=True)
    ended = tables.start(ada, zoe, private=True)
    turns.resign(ended.pk, ada, now)
    blocked = tables.start(bo, zoe, private=True)
    player_actions.block(bo, ada, now)
    room, in_room = dealt_room(cy, zoe)
    chat.say(in_room.pk, zoe, "Hello", now)
    rooms.join(room.pk, ada, now)
    rooms.remove(room.pk, cy, member_of(room, ada).pk, now)
    # A match goes on after the guest's own block.
    goes_on = tables.start(dee, zoe, private=True)
    player_actions.block(zoe, dee, now)

    for page in (sign_in(client), answer(client, "yes", follow=True)):
        assert "2 matches stay behind, because this account also" in page.text
        assert "1 match stays behind, because of a block" in page.text
        assert "stays behind, with its matches. The host has removed you" in page.text
    for match in (both, ended, blocked, in_room):
        match.refresh_from_db()
        assert zoe in sitters(match)
        assert match.ended_at
    assert sitters(goes_on) == {dee, ada}
    assert (member_of(room, ada), ChatMessage.objects.get().author) == (None, zoe)


def test_a_block_that_is_carried_over_takes_nobody_out_of_a_room(zoe, ada, bo, cy):
    now = timezone.now()
    hosted, visited = dealt_room(ada, bo, cy)[0], dealt_room(cy, ada, bo)[0]
    player_actions.block(zoe, bo, now)
    player_actions.block(cy, zoe, now)
    assert guest_merge.take_along(zoe, ada, now) == []
    assert relations.kept_apart_from(ada) == {bo.pk, cy.pk}
    assert all(member_of(room, each) for room in (hosted, visited) for each in (ada, bo, cy))


@pytest.mark.parametrize("who", ["guest", "account", "bot"])
def test_nothing_is_taken_past_a_suspension_or_by_a_bot(zoe, ada, bo, pages, who):
    match, client = tables.start(zoe, bo, private=True), pages(zoe)
    if who == "bot":
        Player.objects.filter(pk=ada.pk).update(is_bot=True)
    else:
        player_actions.suspend(zoe if who == "guest" else ada, 1, bo, "Rude", timezone.now())
    assert "Yes, bring" not in sign_in(client).text
    assert answer(client, "yes").url == ASK
    answer(client, "back")
    assert (sitters(match), get_user(client)) == ({zoe, bo}, zoe)


def test_on_a_shared_computer_no_takes_nothing_and_ends_the_claim(zoe, ada, bo, pages):
    match, client = tables.start(zoe, bo, private=True), pages(zoe)
    sign_in(client)
    for word in ("no", "yes", "back"):
        answer(client, word)
    assert (sitters(match), get_user(client)) == ({zoe, bo}, ada)


def test_a_password_alone_neither_takes_anything_nor_costs_the_guest(zoe, ada, bo, pages):
    key, client = b"k" * 20, pages(zoe)
    secret = encryption.encrypt(base64.b32encode(key).decode())
    Authenticator.objects.create(user=ada, type="totp", data={"secret": secret})
    match = tables.start(zoe, bo, private=True)
    assert "Your code" in sign_in(client).text
    client.post(ASK, {"answer": "yes"})
    client.post("/accounts/logout/")
    assert (sitters(match), get_user(client)) == ({zoe, bo}, zoe)

    sign_in(client)
    code = {"code": TOTP(key, 6, SHA1(), 30).generate(time.time()).decode()}
    assert "Are you also" in client.post("/accounts/2fa/authenticate/", code, follow=True).text
    answer(client, "yes")
    assert sitters(match) == {ada, bo}


def test_a_guest_who_resets_their_accounts_password_is_asked_too(zoe, ada, pages):
    client, link = pages(zoe), make_reset_link(ada, None, "Forgotten")
    form = client.get(link).url
    assert get_user(client) == zoe
    page = client.post(form, dict.fromkeys(["password1", "password2"], PASSWORD), follow=True)
    assert "Are you also" in page.text


def test_a_tables_sign_in_page_gives_a_seated_guest_no_second_seat(zoe, ada, bo, pages):
    match, client = tables.open_table(bo, seats=3), pages(zoe)
    client.post(f"/m/{match.pk}/join")
    assert "Are you also" in sign_in(client, path=f"/m/{match.pk}/sign-in").text
    answer(client, "yes")
    assert sitters(match) == {ada, bo}


def test_it_can_be_run_again_after_a_crash(zoe, ada, bo, monkeypatch):
    now = timezone.now()
    room, match = dealt_room(zoe, bo)
    with monkeypatch.context() as patch:
        patch.setattr(guest_merge, "hand_over", None)
        with pytest.raises(TypeError):
            guest_merge.take_along(zoe, ada, now)
    assert (bool(member_of(room, ada)), sitters(match)) == (True, {zoe, bo})
    for _ in range(2):
        assert guest_merge.take_along(zoe, ada, now) == []
    match.refresh_from_db()
    assert (sitters(match), match.status) == ({ada, bo}, "playing")
