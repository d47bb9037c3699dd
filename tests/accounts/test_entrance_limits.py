"""A room behind one address gets in. Guessing at one account, and a flood, do not."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from games.limits import rates
from tests.support import ladders, tables
from tests.support.visitors import (
    NEW_PASSWORD,
    PASSWORD,
    ask_for_reset,
    confirmed,
    last_link,
    resets,
    sign_in,
    sign_up,
)

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(timezone.now(), tick=False) as stopped:
        yield stopped


@pytest.mark.slow
def test_a_room_of_100_gets_in_at_one_moment(ada, bo):
    match = ladders.end(tables.start(ada, bo), ada, bo)
    for number in range(100):
        name, address = f"guest{number}", f"guest{number}@example.org"
        assert Client().get(f"/m/{match.pk}/review.json").status_code == 200
        sign_up("ada", address)
        confirmed(name, address)
        assert [sign_in(address, typed) for typed in ("a", "b", PASSWORD)] == [None, None, name]


def test_one_account_takes_five_guesses_however_it_is_named(clock, settings):
    settings.ALLOWED_HOSTS = ["*"]
    confirmed("sis", "sis@example.org")
    sign_up("bo", "bo@example.org")
    for number, login in enumerate(["sis", "SIS", " Sis", "sis@example.org", "SIS@example.org"]):
        sign_in(login, "a guess", HTTP_HOST=f"site:{number + 1}", REMOTE_ADDR=f"192.0.2.{number}")
    # PostgreSQL takes the long s for an s, in any case.
    assert [sign_in(each) for each in ("sis", "sis@example.org", "\u017fis")] == [None] * 3
    assert sign_in("bo") == "bo"
    clock.shift(timedelta(minutes=5))
    assert sign_in("sis") == "sis"


def test_an_unknown_address_is_locked_like_a_known_one_and_a_reset_unlocks():
    confirmed("ada", "ada@example.org")
    for login in ("ada@example.org", "nobody@example.org"):
        guess = {"login": login, "password": "a guess"}
        pages = [Client().post("/accounts/login/", guess).text for _ in range(6)]
        assert ["Too many failed" in page for page in pages] == [False] * 5 + [True]
    ask_for_reset("ada@example.org")
    assert resets(last_link())
    assert sign_in("ada", NEW_PASSWORD["password1"]) == "ada"


@pytest.mark.parametrize(
    ("rate", "paths"),
    [
        (rates.SIGN_UPS, ["/accounts/signup/", "/m/{table}/sign-up"]),
        (rates.SIGN_INS, ["/accounts/login/", "/m/{table}/sign-in"]),
        (rates.PASSWORD_RESETS, ["/accounts/password/reset/", "/accounts/password/reset/key/1-a/"]),
    ],
)
def test_a_flood_is_refused_before_any_query(
    rate, paths, ada, bo, clock, django_assert_num_queries
):
    paths = [path.format(table=tables.start(ada, bo).pk) for path in paths]
    for _ in range(rate.most):
        rate.spend("127.0.0.1", timezone.now())
    for path in paths:
        with django_assert_num_queries(0):
            refused = Client().post(path)
        assert (refused.status_code, rate.refusal in refused.text) == (429, True)
        assert Client().put(path).status_code == 429
        assert Client().get(path).status_code == 200
        assert Client().post(path, REMOTE_ADDR="192.0.2.1").status_code == 200
    clock.shift(timedelta(seconds=int(refused["Retry-After"])))
    assert [Client().post(paths[0]).status_code for _ in range(2)] == [200, 429]
