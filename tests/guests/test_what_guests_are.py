"""Their names, what they are refused, their cookie, and their limits."""

from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError
from django.test import Client
from django.utils import timezone

from accounts import guests, relations, site, tokens
from accounts.actions import change_roles
from accounts.models import Player
from games import player_actions
from games.clubs import membership
from games.ladders import members
from games.limits import rates
from games.lobby import actions as lobby
from games.lobby import guest_names
from games.lobby.errors import NameTaken
from games.matches.errors import Forbidden
from games.matches.models import Match
from games.tournaments import entries
from liars.environment import Environment
from liars.ops.health import queries
from tests.support import ladders, rooms, tables, tournaments

NOW = timezone.now


def guest(name):
    return guests.create_guest(name, NOW())


@pytest.fixture
def zoe(db):
    return guest("Zoë")


def come_in(client, name, **more):
    """The guest that it made, if any."""
    client.post("/r/new", {"name": name}, **more)
    return Player.objects.filter(guest_name=name).first()


@pytest.mark.parametrize(
    "name",
    [
        *("Zoë", "O'Neill", "D’Arcy Jr.", "Nguyễn Thị Hằng", "Мария", "李小龙", "ジョン・ドウ"),
        *("प्रियंका", "น้ำผึ้ง", "مهری\u200cرخ", "ශ්\u200dරී", "Abbot", "x" * 30),
    ],
)
def test_a_name_takes_any_alphabet(name):
    assert guests.clean_name(name) == name


def test_a_name_is_tidied():
    assert guests.clean_name(" Zoe\u0308 \u00a0 Li\n") == "Zoë Li"


@pytest.mark.parametrize(
    ("complaint", "names"),
    [
        ("at most 30", ["x" * 31]),
        ("needs a letter", ["", " ", "'.-"]),
        ("can have letters", ["<b>", "Al (bot)", "@here", "A\nB", "A\0", "\ud800", "\u0301A"]),
        ("can have letters", ["A\u202eB", "A\u200bB", "A\u200dB", "\u3164", "A\ufe0f"]),
        ("can have letters", ["x" + "\u0316" * 5, "ع\u200c\u200c"]),
        ("could pass for", ["Shy Sue", "shysue", "\u0405hy Su\u0435", "Al B0T", "b.o.t"]),
        ("could pass for", ["Former player 7", "LIARS", "Site Admin", "the site"]),
    ],
)
def test_a_name_is_refused_with_its_cause(complaint, names):
    for name in names:
        with pytest.raises(ValidationError, match=complaint):
            guests.clean_name(name)


def test_names_that_look_alike_fold_alike():
    assert len(set(map(guests.folded, ["Zoë", "ZOE", "z o-e", "Z\u043ee", "\uff3aoe"]))) == 1
    assert len(set(map(guests.folded, ["Zoë", "Zoë 2", "राम", "रमा", "रम"]))) == 5


def test_a_name_is_distinct_at_a_table_and_nowhere_else(ada):
    namesake, table = guest("ADA"), tables.open_table(ada, seats=3)
    assert (Player.objects.named("ada"), Player.objects.named(namesake.username)) == (ada, None)
    with pytest.raises(NameTaken):
        lobby.join(table.pk, namesake, "", NOW())
    guest_names.rename(namesake, "Ada L")
    lobby.join(table.pk, namesake, "", NOW())
    with pytest.raises(NameTaken):
        guest_names.rename(namesake, "Ada")


def test_a_guest_makes_way_for_an_account_of_their_name(ada, django_capture_on_commit_callbacks):
    namesake = guest("Ada")
    rooms.open_room(namesake, guest("Ada 2"))
    with django_capture_on_commit_callbacks(execute=True):
        tables.start(namesake, ada)
    namesake.refresh_from_db()
    assert namesake.guest_name == "Ada 3"


def test_a_refusal_offers_an_account_where_one_can_be_had(zoe, pages, settings):
    client = pages(zoe)
    for path in ("/accounts/tokens/", "/accounts/2fa/totp/activate/", "/admin/accounts/player/"):
        page = client.get(path, follow=True)
        assert (page.status_code, "Make an account" in page.text) == (403, True), path
    assert 'signup/?next=%2Faccounts%2Fbot%2F"' in client.get("/accounts/bot/").text
    settings.SIGN_UP = "closed"
    assert "Make an account" not in client.get("/accounts/bot/").text


def test_nothing_rated_or_official_takes_a_guest(zoe, ada, boss):
    ladder, cup = ladders.club(boss), tournaments.create(boss)
    rated = ladders.challenge(ladder, ada, seats=2)
    for attempt in (
        lambda: lobby.join(rated.pk, zoe, "", NOW()),
        lambda: ladders.challenge(ladder, zoe, seats=2),
        lambda: ladders.challenge(ladder, ada, zoe),
        lambda: members.join(ladder.pk, zoe, NOW()),
        lambda: membership.invite(ladder.club_id, [zoe], boss, NOW()),
        lambda: entries.enter(cup.pk, zoe, "", NOW()),
    ):
        with pytest.raises(Forbidden, match="need an account"):
            attempt()
    with pytest.raises(PermissionDenied):
        tokens.issue(zoe, "Mine", NOW())
    with pytest.raises(IntegrityError):
        change_roles(zoe, {"is_moderator": True}, None, "Why")


def test_a_guest_challenges_only_to_a_rematch(zoe, ada):
    with pytest.raises(Forbidden, match="make an account"):
        tables.open_table(zoe, challenged=[ada])
    played = ladders.end(tables.start(zoe, ada), ada, zoe)
    again = lobby.rematch(played.pk, zoe, NOW())
    assert lobby.rematch(played.pk, ada, NOW()) == again
    assert Match.objects.get(pk=again).status == "playing"


def test_use_renews_the_cookie_once_a_day(db, client):
    zoe, start = come_in(client, "Zoë"), NOW()
    assert "sessionid" not in client.get("/lobby").cookies
    for days in (300, 600):
        with time_machine.travel(start + timedelta(days=days), tick=False):
            assert client.get("/lobby").cookies["sessionid"]["max-age"] == 365 * 86_400
            assert "sessionid" not in client.get("/lobby").cookies
    zoe.refresh_from_db()
    assert zoe.last_login == start + timedelta(days=600)


def test_thirty_guests_at_one_address_get_in_and_play(ada, settings):
    settings.RATE_LIMITS = True
    room = rooms.open_room(ada)
    for number in range(30):
        Client().post(room.path, {"name": f"Friend {number}"}, follow=True)
    assert sum(match.seats.count() for match in rooms.deal(room)) == 31


@time_machine.travel(NOW(), tick=False)
def test_new_guests_are_limited_by_address(db, settings):
    settings.RATE_LIMITS = True
    for _ in range(rates.NEW_GUESTS.most):
        rates.NEW_GUESTS.spend("127.0.0.1", NOW())
    assert come_in(Client(), "Zoë") is None
    assert come_in(Client(), "Zoë", REMOTE_ADDR="127.0.0.2")


@time_machine.travel(NOW(), tick=False)
def test_guests_share_their_networks_allowance_of_costly_pages(zoe, ada, pages, settings):
    settings.RATE_LIMITS, shared = True, rates.ODDS.for_a_network()
    for _ in range(shared.most):
        shared.spend("127.0.0.1", NOW())
    assert [pages(each).get("/odds").status_code for each in (zoe, ada)] == [429, 200]


def test_signing_out_sheds_no_block_or_suspension(ada, bo, boss, pages):
    player_actions.block(bo, ada, NOW())
    client = pages(ada)
    client.post("/accounts/logout/")
    second = come_in(client, "Not Ada")
    assert relations.kept_apart_from(second) == {bo.pk}
    player_actions.suspend(second, 7, boss, "Rude", NOW())
    client.post("/accounts/logout/", {"for_good": "1"})
    assert come_in(client, "Nor Ada") is None
    with time_machine.travel(NOW() + timedelta(days=8)):
        assert relations.kept_apart_from(come_in(client, "Nor Ada")) == {bo.pk}


@pytest.mark.parametrize(
    ("given", "takes_guests"),
    [
        ({}, True),
        ({"LIARS_GUESTS": "Off"}, False),
        ({"LIARS_SIGN_UP": "invitation", "LIARS_GUESTS": " "}, False),
        ({"LIARS_SIGN_UP": "closed"}, False),
        ({"LIARS_SIGN_UP": "closed", "LIARS_GUESTS": "on"}, True),
    ],
)
def test_the_setting_follows_sign_up_unless_it_is_set(given, takes_guests, monkeypatch):
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    assert Environment().takes_guests is takes_guests


def test_with_guests_off_they_only_finish_their_matches(zoe, ada, client, settings):
    match, waiting = tables.start(zoe, ada), tables.open_table(ada)
    settings.GUESTS = False
    assert come_in(client, "Newcomer") is None
    tables.play(match, "1x3", "1x4")
    ladders.end(match, zoe, ada)
    for attempt in (
        lambda: tables.open_table(zoe),
        lambda: lobby.join(waiting.pk, zoe, "", NOW()),
        lambda: lobby.rematch(match.pk, ada, NOW()),
        lambda: rooms.open_room(zoe),
    ):
        with pytest.raises(Forbidden, match="no longer"):
            attempt()


def test_the_operator_can_tell_guests_apart(zoe, ada, admin_client):
    listed = admin_client.get("/admin/accounts/player/?kind=guests").context["cl"].result_list
    assert list(listed) == [zoe]
    assert queries.players() == {"account": 2, "guest": 1}
    page = f"/admin/accounts/player/{zoe.pk}/change/"
    admin_client.post(page, {"is_superuser": "on", "reason": "Rude"})
    zoe.refresh_from_db()
    assert (zoe.is_active, zoe.is_superuser) == (False, False)


def test_once_sign_in_is_required_a_guest_can_only_finish_their_match(ada, pages):
    guest = guests.create_guest("Zoë", NOW())
    match, client = tables.start(ada, guest), pages(guest)
    site.change({"requires_sign_in": True}, ada, "Just for us")
    if match.turn_player == ada:
        tables.play(match, "1x3")
    client.post(f"/m/{match.pk}/move", {"version": match.version, "move": "1xA"})
    assert tables.in_turn_order(match)[0] == ada
    assert [client.get(path).status_code for path in ("/", f"/m/{match.pk}")] == [200, 200]
    assert client.get("/lobby?page=2").url == "/accounts/login/?next=/lobby%3Fpage%3D2"
    ladders.end(match, ada, guest)
    assert "no longer takes guests" in client.post(f"/m/{match.pk}/rematch", follow=True).text
