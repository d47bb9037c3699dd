"""A stranger sits down at an open table with a name alone."""

import pytest
from django.test import Client
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import Player
from tests.support import ladders, tables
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
