"""Opening a room, coming and going, and what its host decides."""

import contextlib
from datetime import datetime
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import clubs, relations
from accounts.models import Club, ClubMember, Player
from games.limits import keys
from games.limits.rates import ROOMS
from games.lobby import guest_names
from games.lobby.plans import check_may_start
from games.matches import parties, turns
from games.matches.access import check_not_suspended, lock_player
from games.matches.announce import hint_party, recheck_sockets
from games.matches.errors import Forbidden
from games.matches.models import Party, Seat, Status
from games.notifications import group_webhooks
from games.notifications.models import Group
from games.rooms import codes, queries
from games.rooms.access import lock, lock_as_dealer, lock_as_host, member_numbered, own_member
from games.rooms.errors import Removed, RoomFull
from games.rooms.models import Member, Room
from games.rooms.terms import Terms, checked
from games.rules.errors import Refusal

MOST_MEMBERS = 40
MOST_HOSTED = 20
MOST_JOINED = 100
FORMER_CODES_KEPT = 50


@transaction.atomic
def open_room(
    host: Player, now: datetime, terms: Terms | None = None, club: Club | None = None
) -> Room:
    host = lock_player(host)
    check_may_start(host, now)
    check_not_in_too_many(host)
    if settings.RATE_LIMITS and Room.objects.filter(host=host).count() >= MOST_HOSTED:
        why = _("You host %(most)d rooms, which is the most. Leave one first.")
        raise Forbidden(why % {"most": MOST_HOSTED})
    room = Room(code=_unused_code(), host=host, club=club, created_at=now)
    _set_terms(room, terms or Terms(), host)
    ROOMS.spend(keys.of_player(host), now)
    room.party = Party.objects.create(address=room.path)
    room.save()
    admit(room, host, now)
    return room


@transaction.atomic
def join(room_id: int, player: Player, now: datetime) -> None:
    """Joining again only says that they are here."""
    room, player = lock(room_id), lock_player(player)
    if queries.member_of(room, player):
        parties.note_seen(room.party_id, player, now)
    else:
        check_may_join(room, player, now)
        admit(room, player, now)


def check_may_join(room: Room, player: Player, now: datetime) -> None:
    check_may_start(player, now)
    check_not_in_too_many(player)
    check_welcome(room, player)
    # An empty room has no host to unlock it, so it lets its own people back.
    if room.is_locked and (room.host_id or not room.members.filter(player=player).exists()):
        raise _locked()
    _check_space(room)
    if player.is_guest:
        guest_names.check_free(player.guest_name, people_in(room))


def check_newcomer(room: Room, name: str) -> None:
    """Whether a guest of this name would get in."""
    if room.is_locked:
        raise _locked()
    _check_space(room)
    guest_names.check_free(name, people_in(room))


def check_welcome(room: Room, player: Player) -> None:
    if room.members.filter(player=player, status=Member.Status.REMOVED).exists():
        raise Removed
    if room.club_id and clubs.status_in(room.club_id, player) == ClubMember.Status.REMOVED:
        raise Forbidden(_("This room belongs to a club from which you were removed."))
    if queries.present(room).filter(player__in=relations.kept_apart_from(player)).exists():
        raise Forbidden(
            _("You cannot join this room, because of a block between you and a member.")
        )


def people_in(room: Room) -> list[Player]:
    return [member.player for member in queries.present(room)]


def admit(room: Room, player: Player, now: datetime) -> None:
    """The caller has locked the room. The first to enter an empty one is its host."""
    guest_names.tell_apart(player, people_in(room))
    fresh = {"status": Member.Status.IN, "sits_out": False, "joined_at": now}
    room.members.update_or_create(player=player, defaults=fresh)
    parties.add(room.party, player)
    parties.note_seen(room.party_id, player, now)
    if room.host_id is None:
        room.host = player
        room.save(update_fields=["host"])


@transaction.atomic
def leave(room_id: int, player: Player, now: datetime) -> None:
    """Their score waits for their return."""
    room = lock(room_id)
    show_out(room, own_member(room, player), Member.Status.LEFT, now)
    resign_afterwards(room, player, now)


@transaction.atomic
def remove(room_id: int, host: Player, member_id: int, now: datetime) -> None:
    """Also changes the code, or they could come back as a new guest."""
    room = lock_as_host(room_id, host)
    member = member_numbered(room, member_id)
    if member.player == host:
        raise Forbidden(_("You cannot remove yourself. Leave the room instead."))
    show_out(room, member, Member.Status.REMOVED, now)
    renew_code(room)
    resign_afterwards(room, member.player, now)


@transaction.atomic
def readmit(room_id: int, host: Player, member_id: int) -> None:
    """Lets somebody who was removed join again."""
    member = member_numbered(lock_as_host(room_id, host), member_id, Member.Status.REMOVED)
    member.status = Member.Status.LEFT
    member.save(update_fields=["status"])


def show_out(room: Room, member: Member, status: Member.Status, now: datetime) -> None:
    """The caller has locked the room. A host's place goes to the first to arrive who is here."""
    member.status = status
    member.save(update_fields=["status"])
    keeps_the_key = room.is_locked and not queries.present(room).exists()
    if status == Member.Status.LEFT and not keeps_the_key and not member.seats.exists():
        member.delete()
    parties.remove(room.party, member.player)
    if room.host_id == member.player_id:
        heirs = sorted(queries.members(room, now), key=lambda each: each.is_away)
        _pass_on(room, heirs[0].player if heirs else None)


def resign_afterwards(room: Room, player: Player, now: datetime) -> None:
    """In a transaction of its own, since none may lock two matches."""

    def resign(match_id: str) -> None:
        with contextlib.suppress(Refusal):  # They have gone out meanwhile.
            turns.resign(match_id, player, now)
        recheck_sockets(player.pk)

    seats = Seat.objects.filter(player=player, place=None, match__status=Status.PLAYING)
    for match_id in seats.filter(match__party=room.party_id).values_list("match", flat=True):
        transaction.on_commit(partial(resign, match_id))


@transaction.atomic
def sit_out(room_id: int, by: Player, sits_out: bool, member_id: int | None = None) -> None:
    """For the next deal only. The host may also say it of another member."""
    room = lock(room_id) if member_id is None else lock_as_host(room_id, by)
    member = own_member(room, by) if member_id is None else member_numbered(room, member_id)
    member.sits_out = sits_out
    member.save(update_fields=["sits_out"])
    hint_party(room.party_id, "people")


@transaction.atomic
def take_over(room_id: int, player: Player, now: datetime) -> None:
    room = lock(room_id)
    check_not_suspended(player, now)
    if not queries.may_take_over(queries.members(room, now), player, now):
        raise Forbidden(_("The host has not been away for long enough for you to take over."))
    _pass_on(room, player)


@transaction.atomic
def change_terms(room_id: int, player: Player, terms: Terms, now: datetime) -> None:
    """From the next deal on."""
    check_not_suspended(player, now)
    room = lock_as_dealer(room_id, player, now)
    _set_terms(room, terms, player)
    _save(room)


@transaction.atomic
def set_locked(room_id: int, host: Player, is_locked: bool) -> None:
    room = lock_as_host(room_id, host)
    room.is_locked = is_locked
    _save(room)


@transaction.atomic
def change_code(room_id: int, host: Player) -> Room:
    room = lock_as_host(room_id, host)
    renew_code(room)
    return room


def renew_code(room: Room) -> None:
    """The caller has locked the room."""
    room.former_codes = [*room.former_codes, room.code][-FORMER_CODES_KEPT:]
    room.code = _unused_code()
    _save(room)
    Party.objects.filter(pk=room.party_id).update(address=room.path)


def _pass_on(room: Room, host: Player | None) -> None:
    """The webhook was the old host's, who should not go on hearing of the room through it."""
    room.host = host
    room.save(update_fields=["host"])
    group_webhooks.remove(Group(party_id=room.party_id))
    hint_party(room.party_id, "room")


def _save(room: Room) -> None:
    room.save()
    hint_party(room.party_id, "room")


def _set_terms(room: Room, terms: Terms, by: Player) -> None:
    terms = checked(terms)
    if terms.forfeits != room.forfeits:
        room.forfeits, room.forfeits_by = terms.forfeits, by if terms.forfeits else None
    room.preset, room.pace, room.bots = terms.preset, terms.pace, list(terms.bots)
    room.open_rounds = terms.open_rounds


def _unused_code() -> str:
    while Room.objects.filter(code=(code := codes.new_code())).exists():
        pass
    return code


def check_not_in_too_many(player: Player) -> None:
    if queries.rooms_of(player).count() >= MOST_JOINED:
        why = _("You are in %(most)d rooms, which is the most. Leave one first.")
        raise Forbidden(why % {"most": MOST_JOINED})


def _check_space(room: Room) -> None:
    if queries.present(room).count() >= MOST_MEMBERS:
        raise RoomFull(_("This room is full: it holds %(most)d people.") % {"most": MOST_MEMBERS})


def _locked() -> Forbidden:
    return Forbidden(_("This room is locked. Ask its host to unlock it."))
