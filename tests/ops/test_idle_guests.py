import pytest
from django.core.management import call_command
from django.db import transaction

from accounts.guests import create_guest
from accounts.models import Player
from games.notifications.models import GroupWebhook
from games.rooms import actions, score
from liars.ops import pruning
from liars.ops.backup import revocations
from tests.support import rooms, tables
from tests.support.times import NOON, at

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases, pytest.mark.on_postgres]


def guests_left(days):
    pruning.prune(lambda: at(days=days))
    return set(Player.objects.exclude(guest_name="").values_list("guest_name", flat=True))


def test_idle_guests_go_and_leave_histories_whole(ada, pages):
    unused, played, playing, back = (
        create_guest(name, NOON) for name in ("Unused", "Played", "Playing", "Back")
    )
    Player.objects.filter(pk=back.pk).update(last_login=at(days=179))
    room = rooms.open_room(played, ada, now=NOON)
    (match,) = rooms.deal(room, now=NOON)
    tables.finish(match)
    tables.start(playing, ada)

    assert guests_left(6) == {"Unused", "Played", "Playing", "Back"}
    assert guests_left(179) == {"Played", "Playing", "Back"}
    assert not Player.objects.filter(pk=unused.pk).exists()
    assert guests_left(181) == {"Playing", "Back"}

    former = f"Former player {played.pk}"
    room.refresh_from_db()
    assert room.host == ada
    assert {line.name for line in score.score_of(room, NOON).all_time.lines} == {"ada", former}
    assert former in pages(ada).get(f"/m/{match.pk}/review").text
    call_command("verify")


def test_a_restore_keeps_what_became_of_guests_and_rooms(ada, bo):
    upgraded, moved, removed = (create_guest(name, NOON) for name in ("Zoë", "Moved", "Rude"))
    Player.objects.filter(pk=moved.pk).update(guest_address="old@example.invalid")
    room = rooms.open_room(ada, bo, removed, upgraded, now=NOON)
    for each in (room, rooms.open_room(bo, now=NOON)):
        GroupWebhook.objects.create(party=each.party, url="https://hooks.invalid/a", set_at=NOON)

    # Undoing these changes stands for loading the backup.
    with transaction.atomic():
        Player.objects.filter(pk=upgraded.pk).update(username="zoe", guest_name="")
        Player.objects.filter(pk=moved.pk).update(guest_address="")
        actions.remove(room.pk, ada, rooms.member_id(room, removed), NOON)
        actions.set_locked(room.pk, ada, True)
        actions.leave(room.pk, ada, NOON)
        GroupWebhook.objects.all().delete()
        live = revocations.read()
        transaction.set_rollback(True)

    assert revocations.carry(live, NOON) == [
        "Guests who made an account: 1",
        "Webhooks of rooms and clubs removed: 1",
        "Rooms whose code, lock or members changed: 1",
    ]
    assert not GroupWebhook.objects.exists()
    assert not Player.objects.named("zoe").is_guest
    assert not Player.objects.exclude(guest_address="").exists()
    old_code = room.code
    room.refresh_from_db()
    assert old_code != room.code == live.rooms.rooms[room.pk].code
    assert (room.is_locked, room.host, room.party.address) == (True, bo, room.path)
    assert set(room.party.people.all()) == {bo, upgraded}
    assert room.members.get(player=removed).status == "removed"
