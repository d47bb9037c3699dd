import re
from datetime import timedelta
from itertools import pairwise

import pytest

from games.limits.rates import ROOM_GUESSES
from games.matches.errors import TooMany
from games.rooms import access, actions, codes
from games.rooms.errors import NoSuchRoom
from tests.support import rooms

HOME, WRONG = "192.0.2.1", "otter-otter-otter"


def test_the_words_are_many_short_and_none_begins_another():
    assert len(codes.WORDS) >= 1024
    assert [word for word in codes.WORDS if not re.fullmatch("[a-z]{3,9}", word)] == []
    assert [pair for pair in pairwise(sorted(codes.WORDS)) if pair[1].startswith(pair[0])] == []


def test_one_address_would_guess_for_decades_to_find_one_of_a_thousand_rooms():
    guesses_a_year = ROOM_GUESSES.most * timedelta(days=365).total_seconds() / ROOM_GUESSES.seconds
    assert (len(codes.WORDS) - 2) ** 3 / 1000 / guesses_a_year > 25


@pytest.mark.parametrize(
    "typed",
    [
        " Otter, LAMP.river ",
        "otterlampriver",
        "otter_lamp\N{EN DASH}river/",
        "https://liars.invalid/r/otter-lamp-river/tv?from=chat",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert codes.read(typed) == "otter-lamp-river"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("oter lamp river", "Did you mean .otter"), ("qqq lamp river", "qqq"), ("lamp\0", "three")],
)
def test_a_slip_is_explained(typed, cause):
    with pytest.raises(NoSuchRoom, match=cause):
        codes.read(typed)


def test_past_the_limit_a_right_guess_tells_nothing_but_members_get_in(ada, bo, now):
    room = rooms.open_room(ada)
    # Neither a misspelling nor a right code counts.
    with pytest.raises(NoSuchRoom):
        access.find("oter lamp river", None, HOME, now)
    assert access.find(room.code, None, HOME, now) == room
    for _ in range(ROOM_GUESSES.most):
        with pytest.raises(NoSuchRoom):
            access.find(WRONG, None, HOME, now)
    refusals = set()
    for code, viewer in [(WRONG, None), (room.code, None), (room.code, bo), (WRONG, ada)]:
        with pytest.raises(TooMany) as refusal:
            access.find(code, viewer, HOME, now)
        refusals.add(str(refusal.value))
    assert len(refusals) == 1
    assert access.find(room.code, ada, HOME, now) == room
    assert access.find(room.code, None, "192.0.2.2", now) == room


def test_a_former_code_leads_only_members_to_the_room(ada, bo, cy, now):
    room = rooms.open_room(ada, bo)
    changed = [actions.change_code(room.pk, ada) for _ in range(2)][-1]
    found = access.find(room.code, bo, HOME, now)
    assert (found.code, found.party.address) == (changed.code, f"/r/{changed.code}")
    with pytest.raises(NoSuchRoom):
        access.find(room.code, cy, HOME, now)
