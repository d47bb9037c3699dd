"""The walk's rooms. The owner hosts them, and the opponent and the suspended are members."""

from datetime import timedelta

from accounts import guests
from games.matches import chat
from games.matches.models import Partygoer
from games.rooms import actions
from games.rooms.models import Honour
from tests.support import rooms


def add_rooms(world):
    """Returns the spellings of what only their members may see, by name."""
    owner, now = world.owner, world.now
    members = (owner, world.opponent, world.suspended)
    room, playing, locked, forsaken = (rooms.open_room(*members, now=now) for _ in range(4))
    seat = rooms.play(room, *members, now=now).seats.get(player=owner)
    Honour.objects.create(
        seat=seat, kind="best_bluff", round_number=1, move_number=1, bid="3xK", chance=0.01
    )
    lost = guests.create_guest("Wanderer", now)
    for player in (lost, world.extra):
        actions.join(room.pk, player, now)
    actions.remove(room.pk, owner, rooms.member_id(room, world.extra), now)
    room.refresh_from_db()
    chat.say_to_party(room.party_id, owner, "Said in a room", now)
    (match,) = rooms.deal(playing, now=now)
    actions.set_locked(locked.pk, owner, True)
    # Everybody stays here however long the walk takes, so that no page need note their return.
    Partygoer.objects.update(seen_at=now + timedelta(days=1))
    forsaken.members.update(joined_at=now - timedelta(days=8))
    Partygoer.objects.filter(party=forsaken.party_id, player=owner).update(seen_at=None)
    world.names |= {
        "room": room.code,
        "playing_room": playing.code,
        "locked_room": locked.code,
        "forsaken_room": forsaken.code,
        "party": room.party_id,
        "room_match": match.pk,
        "room_line": room.party.messages.get().pk,
        "member": rooms.member_id(room, world.opponent),
        "lost_member": rooms.member_id(room, lost),
        "removed_member": rooms.member_id(room, world.extra),
    }
    return {"a room's talk": ["Said in a room"], "a room's code": [room.code]}
