"""Making a club of a room."""

from django.test import Client
from django.utils import timezone

from accounts import guests
from accounts.models import Club
from games import guest_merge
from games.rooms import actions
from tests.support import clubs, rooms


def test_a_room_keeps_its_code_people_and_matches(ada, bo, cy, dee, boss, pages):
    now = timezone.now()
    zoe = guests.create_guest("Zoë", now)
    room = rooms.open_room(boss, ada, zoe)
    match = rooms.play(room, ada, zoe, boss)
    actions.join(room.pk, bo, now)
    actions.remove(room.pk, boss, rooms.member_id(room, bo), now)
    room.refresh_from_db()

    pages(boss).post(f"{room.path}/club", {"name": "The Club"})
    club = Club.objects.get()
    statuses = [clubs.status(club, player) for player in (ada, zoe, bo)]
    assert statuses == ["joined", "invited", "removed"]
    assert room.code in pages(ada).get("/clubs/the-club").text
    for path in (room.path, f"/m/{match.pk}"):
        seen = [pages(player).get(path).status_code for player in (ada, zoe, cy)]
        assert seen == [200, 200, 404], path
    assert Client().post(room.path, {"name": "Walk-in"}).status_code == 404

    guest_merge.take_along(zoe, dee, now)
    assert "You have joined" in pages(dee).post("/clubs/the-club/join", follow=True).text


def test_a_refused_club_leaves_the_room_as_it_was(ada, boss, pages):
    clubs.create(boss)
    own, adas = rooms.open_room(boss, ada), rooms.open_room(ada, boss)
    assert "has that name" in pages(boss).post(f"{own.path}/club", {"name": "the club"}).text
    assert pages(ada).post(f"{adas.path}/club", {"name": "Mine"}).status_code == 403
    assert not Club.objects.get().rooms.exists()
