"""A stranger sits down at an open table with a name alone."""

import pytest
from django.test import Client
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import Player
from games import player_actions
from games.limits import keys, rates
from tests.support import ladders, rooms, tables
from tests.support.html import text


@pytest.fixture
def match(ada):
    return tables.open_table(ada, private=True)


def sit(client, match, **data):
    return client.post(f"/m/{match.pk}/join?key={match.invitation_key}", data, follow=True)


def guests():
    return list(Player.objects.exclude(guest_name="").values_list("guest_name", flat=True))


def test_a_name_takes_the_seat_and_the_result_offers_to_keep_the_history(client, match, ada):
    assert 'name="name"' in client.get(f"/m/{match.pk}?key={match.invitation_key}").text
    assert "Your hand" in sit(client, match, name="Zoë").text
    assert "no free seat any more" in text(sit(Client(), match, name="Late"))
    assert guests() == ["Zoë"]
    ladders.end(match, Player.objects.get(guest_name="Zoë"), ada)
    assert "Keep your history" in text(client.get(f"/m/{match.pk}"))


@pytest.mark.parametrize(
    ("name", "why"), [("", "Type a name"), ("<b>", "can have letters"), ("ADA", "already called")]
)
def test_a_name_that_is_refused_stays_in_its_box_and_makes_no_guest(client, match, name, why):
    page = sit(client, match, name=name)
    assert why in text(page)
    assert (page.context["name_form"]["name"].value(), guests()) == (name, [])


def test_a_name_opens_neither_a_private_table_nor_a_rated_one(client, match, ada):
    assert client.post(f"/m/{match.pk}/join", {"name": "Zoë"}).status_code == 404
    rated = tables.open_table(ada, ladder=ladders.site_ladder())
    page = sit(client, rated, name="Zoë")
    assert "A rated table needs an account." in text(page)
    assert ('name="name"' in page.text, guests()) == (False, [])


def test_a_guest_whose_name_is_taken_chooses_another(match, pages):
    client = pages(create_guest("Ada", timezone.now()))
    assert 'name="name"' in sit(client, match).text
    assert "Your hand" in sit(client, match, name="Ada B").text
    assert guests() == ["Ada B"]


def test_a_name_given_at_a_table_counts_as_a_change_of_name(match, pages, settings):
    settings.RATE_LIMITS, guest = True, create_guest("Ada", timezone.now())
    for _ in range(rates.RENAMES.most):
        rates.RENAMES.spend(keys.of_player(guest), timezone.now())
    assert "too many changes of name" in text(sit(pages(guest), match, name="Ada B"))
    assert guests() == ["Ada"]


def test_a_block_is_told_at_either_door_and_neither_makes_nor_renames_a_guest(
    match, ada, bo, pages
):
    room, zoe, signed_out = rooms.open_room(ada), create_guest("Zoë", timezone.now()), pages(bo)
    for player in (bo, zoe):
        player_actions.block(ada, player, timezone.now())
    signed_out.post("/accounts/logout/")
    for client in (signed_out, pages(zoe)):
        for page in (sit(client, match, name="New"), client.post(room.path, {"name": "New"})):
            assert "because of a block" in text(page)
    assert guests() == ["Zoë"]
