from datetime import timedelta

import pytest

from accounts import relations
from accounts.models import Player
from games import player_actions
from games.lobby.errors import NameTaken
from games.matches import chat
from games.matches.errors import Forbidden, InvalidInput, NotFound
from games.matches.models import ChatMessage, Match
from games.matches.queries import table_for
from games.rooms import access, actions, dealing, merging, pruning, queries, renaming, score
from games.rooms.errors import NoSuchRoom, RoomFull
from games.rooms.models import Room
from games.rooms.terms import Pace, Terms
from tests.support import ladders, rooms

pytestmark = pytest.mark.on_postgres


def inside(room):
    """The members, who must also be the party."""
    players = [member.player for member in queries.present(room)]
    assert set(players) == set(room.party.people.all())
    return players


def host_of(room):
    room.refresh_from_db()
    return room.host


def points(room, now):
    room.refresh_from_db()
    return {line.name: line.points for line in score.score_of(room, now).all_time.lines}


def test_a_guests_name_is_distinct_in_each_of_their_rooms(ada, bo, guest, now, committing):
    zoe, sam = guest("Zoë"), guest("Sam")
    room = rooms.open_room(ada, zoe, sam)
    for name in ("ZOË", "Ada"):
        with pytest.raises(NameTaken):
            actions.check_newcomer(room, name)
        with pytest.raises(NameTaken):
            renaming.rename_guest(sam, name)
    with pytest.raises(NameTaken):
        actions.join(room.pk, guest("zoë"), now)
    renaming.rename_guest(sam, "Bo")
    with committing():
        actions.join(room.pk, bo, now)
        # Their row is not touched while the newcomer's is locked.
        assert Player.objects.get(pk=sam.pk).guest_name == "Bo"
    assert {player.name for player in inside(room)} == {"ada", "Zoë", "Bo 2", "bo"}


def test_limits_on_members_and_rooms(ada, bo, cy, now, monkeypatch):
    assert actions.MOST_MEMBERS > 30
    for limit, most in {"MOST_MEMBERS": 2, "MOST_HOSTED": 1, "MOST_JOINED": 2}.items():
        monkeypatch.setattr(actions, limit, most)
    room = rooms.open_room(ada, bo)
    with pytest.raises(RoomFull):
        actions.join(room.pk, cy, now)
    with pytest.raises(RoomFull):
        actions.check_newcomer(room, "Zoë")
    with pytest.raises(Forbidden, match="You host 1"):
        actions.open_room(ada, now)
    rooms.open_room(bo)
    with pytest.raises(Forbidden, match="You are in 2"):
        rooms.open_room(cy, bo)


def test_a_lock_keeps_out_everybody_who_is_not_in_the_room(ada, bo, cy, now):
    room = rooms.open_room(ada)
    rooms.play(room, bo, ada)
    actions.set_locked(room.pk, ada, True)
    actions.leave(room.pk, bo, now)
    for player in (bo, cy):
        with pytest.raises(Forbidden, match="locked"):
            actions.join(room.pk, player, now)
    with pytest.raises(Forbidden, match="locked"):
        actions.check_newcomer(Room.objects.get(), "Zoë")
    actions.set_locked(room.pk, ada, False)
    actions.join(room.pk, bo, now)
    assert (inside(room), points(room, now)) == ([bo, ada], {"bo": 1, "ada": 0})


def test_a_locked_room_that_everybody_has_left_lets_only_its_own_people_back(ada, bo, now):
    room = rooms.open_room(ada)
    actions.set_locked(room.pk, ada, True)
    actions.leave(room.pk, ada, now)
    with pytest.raises(Forbidden, match="locked"):
        actions.join(room.pk, bo, now)
    actions.join(room.pk, ada, now)
    room.refresh_from_db()
    assert (room.host, room.is_locked) == (ada, True)


def test_a_removed_member_resigns_and_can_neither_watch_nor_return(ada, bo, cy, now, committing):
    room = rooms.open_room(ada, bo, cy)
    old_code, member = room.code, rooms.member_id(room, bo)
    (match,) = rooms.deal(room)
    with committing():
        actions.remove(room.pk, ada, member, now)
    assert match.seats.get(player=bo).place == 3
    with pytest.raises(NotFound):
        table_for(match.pk, bo)
    for viewer, refusal in [(bo, Forbidden), (None, NoSuchRoom)]:
        with pytest.raises(refusal):
            access.find(old_code, viewer, "192.0.2.1", now)
    with pytest.raises(Forbidden, match="removed"):
        actions.join(room.pk, bo, now)
    actions.readmit(room.pk, ada, member)
    actions.join(room.pk, bo, now)
    assert set(inside(room)) == {ada, bo, cy}


def test_only_the_host_decides(ada, bo, cy, now):
    room, other_room = rooms.open_room(ada, bo, cy), rooms.open_room(bo)
    member = rooms.member_id(room, cy)
    for act in (
        lambda: actions.remove(room.pk, bo, member, now),
        lambda: actions.remove(other_room.pk, bo, member, now),
        lambda: actions.readmit(room.pk, bo, member),
        lambda: actions.sit_out(room.pk, bo, True, member),
        lambda: actions.set_locked(room.pk, bo, True),
        lambda: actions.change_code(room.pk, bo),
        lambda: actions.change_terms(room.pk, bo, Terms("duel"), now),
        lambda: actions.take_over(room.pk, bo, now),
        lambda: dealing.deal(room.pk, bo, now),
        lambda: dealing.stop_play(room.pk, bo, now),
    ):
        with pytest.raises(Forbidden):
            act()


def test_a_room_is_never_stuck_without_a_host(ada, bo, cy, now):
    room = rooms.open_room(ada, bo, cy, now=now)
    later = now + timedelta(hours=1)
    rooms.play(room, ada, bo, cy, now=now)
    with pytest.raises(Forbidden):  # An account can sign in again.
        actions.take_over(room.pk, bo, later)
    actions.join(room.pk, cy, later)
    actions.leave(room.pk, ada, later)
    assert host_of(room) == cy
    with pytest.raises(Forbidden):
        actions.take_over(room.pk, bo, later + timedelta(days=6))
    actions.take_over(room.pk, bo, later + timedelta(days=8))
    assert host_of(room) == bo
    for player in (bo, cy):
        actions.leave(room.pk, player, later)
    actions.join(room.pk, ada, later)
    assert host_of(room) == ada


def test_a_friend_takes_over_from_a_lost_guest_and_gives_their_name_back(ada, bo, guest, now):
    zoe, back, later = guest("Zoë"), guest("Zoë again"), now + timedelta(minutes=11)
    room = rooms.open_room(zoe, now=now)
    rooms.play(room, zoe, ada, now=now)
    # A stranger can deal the absent host a match over days, and that earns them nothing.
    actions.join(room.pk, bo, later)
    actions.change_terms(room.pk, bo, Terms(pace=Pace.DAYS), later)
    (match,) = rooms.deal(room, bo, later)
    with pytest.raises(Forbidden):  # The host is between turns.
        actions.take_over(room.pk, ada, later)
    ladders.end(match, zoe, ada, bo, now=later)
    for player, when in [(bo, later), (ada, now + timedelta(minutes=9))]:
        with pytest.raises(Forbidden):
            actions.take_over(room.pk, player, when)
    actions.take_over(room.pk, ada, later)
    actions.join(room.pk, back, later)
    renaming.give_back(room.pk, ada, *(rooms.member_id(room, each) for each in (zoe, back)), later)
    assert points(room, later) == {"Zoë": 3, "ada": 1, "bo": 0}


def test_blocks_and_suspensions_keep_players_out(ada, bo, cy, dee, boss, now):
    room = rooms.open_room(ada, bo, cy, dee)
    player_actions.block(bo, cy, now)
    player_actions.block(ada, dee, now)
    assert inside(room) == [ada, cy]
    with pytest.raises(Forbidden, match="block"):
        actions.join(room.pk, bo, now)
    relations.remove(bo, relations.Kind.BLOCK, cy)
    player_actions.suspend(bo, 1, boss, "Rude", now)
    for act in (lambda: actions.join(room.pk, bo, now), lambda: actions.open_room(bo, now)):
        with pytest.raises(Forbidden, match="suspended"):
            act()


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"preset": "chess"}, "preset"),
        ({"bots": ["easy"] * 8}, "7 bots"),
        ({"bots": ["x"]}, "level"),
    ],
)
def test_bad_terms_are_refused(ada, terms, cause):
    with pytest.raises(InvalidInput, match=cause):
        rooms.open_room(ada, **terms)


def test_a_lost_guests_name_and_score_are_given_back_and_no_more(ada, cy, guest, now, committing):
    lost, back = guest("Zoë"), guest("Zoë again")
    room, elsewhere = rooms.open_room(ada), rooms.open_room(lost)
    rooms.play(room, lost, ada, cy)
    (match,) = rooms.deal(room)
    actions.join(room.pk, back, now)
    ids = {each: rooms.member_id(room, each) for each in (ada, cy, lost, back)}
    for by, old, new in [(cy, lost, back), (ada, cy, back), (ada, lost, lost)]:
        with pytest.raises(Forbidden):
            renaming.give_back(room.pk, by, ids[old], ids[new], now)
    with committing():
        renaming.give_back(room.pk, ada, ids[lost], ids[back], now)
    back.refresh_from_db()
    assert (back.guest_name, points(room, now)[back.name]) == ("Zoë", 2)
    assert (set(inside(room)), inside(elsewhere)) == ({ada, cy, back}, [lost])
    assert (table_for(match.pk, back).you, back.seats.count()) == (None, 0)
    assert match.seats.get(player=lost).place == 3


def test_an_account_takes_over_a_guests_place_and_a_shared_match_counts_once(ada, bo, guest, now):
    zoe = guest("Zoë")
    room = rooms.open_room(zoe)
    rooms.play(room, zoe, ada, bo)
    actions.leave(room.pk, ada, now)
    rooms.play(room, zoe, bo)
    for _ in range(2):
        merging.merge_membership(room.pk, zoe, ada, now)
    assert (inside(room), host_of(room)) == ([ada, bo], ada)
    assert points(room, now) == {"ada": 2, "bo": 0}


def test_signing_in_neither_undoes_a_removal_nor_sheds_one(ada, bo, cy, guest, now):
    zoe, sam = guest("Zoë"), guest("Sam")
    room = rooms.open_room(ada, bo, zoe, sam)
    for player in (bo, sam):
        actions.remove(room.pk, ada, rooms.member_id(room, player), now)
    with pytest.raises(Forbidden, match="removed"):
        merging.merge_membership(room.pk, zoe, bo, now)
    merging.merge_membership(room.pk, sam, cy, now)
    with pytest.raises(Forbidden, match="removed"):
        actions.join(room.pk, cy, now)


def test_a_deleted_host_leaves_the_room_whole_and_no_words_behind(ada, bo, now):
    room = rooms.open_room(ada, forfeits={"out": "Wash my car"})
    rooms.play(room, bo, ada)
    player_actions.delete_account(ada, now)
    former = Player.objects.get(pk=ada.pk).name
    assert points(room, now) == {"bo": 1, former: 0}
    assert (inside(room), room.host, room.forfeits) == ([bo], bo, {})


def test_dead_rooms_go_with_their_talk_and_leave_their_matches(ada, bo, now):
    unused, played, playing, visited = (rooms.open_room(ada, bo) for _ in range(4))
    match = rooms.play(played, ada, bo)
    chat.say(match.pk, ada, "Good game", now)
    rooms.deal(playing)
    actions.join(visited.pk, bo, now + timedelta(days=350))
    for days, left in [
        (29, {unused, played, playing, visited}),
        (31, {played, playing, visited}),
        (366, {playing, visited}),
    ]:
        list(pruning.prune(now + timedelta(days=days)))
        assert set(Room.objects.all()) == left
    assert (Match.objects.count(), ChatMessage.objects.count()) == (2, 0)
