"""A club's rooms: opening one for it, and making a club of one."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import Club, ClubMember, Player
from games.clubs import access, founding, membership, news, webhook
from games.matches.announce import hint_party
from games.matches.errors import InvalidInput
from games.rooms import actions, queries
from games.rooms.access import lock_as_host
from games.rooms.models import Room

MOST_ROOMS = 20


@transaction.atomic
def open_room(club_id: int, by: Player, now: datetime) -> Room:
    club = access.lock_as_organiser(club_id, by, now)
    if club.rooms.count() >= MOST_ROOMS:
        raise InvalidInput(_("A club has at most %(most)s rooms.") % {"most": MOST_ROOMS})
    room = actions.open_room(by, now, club=club)
    audit.record(club, audit.Act.NOTE, by, now, _("Opened a room."))
    return room


@transaction.atomic
def promote(room_id: int, host: Player, settings: Mapping[str, Any], now: datetime) -> Club:
    """The room stays as it is, with its code and score, and its people join the new club.

    A guest cannot, so they stay in the room with an invitation that waits for their account.
    """
    room = lock_as_host(room_id, host)
    if room.club_id:
        raise InvalidInput(_("This room already belongs to a club."))
    club = founding.create(host, settings, now)
    room.club = club
    room.save(update_fields=["club"])
    room.party.matches.update(club=club)

    others = [player for player in actions.people_in(room) if player != host]
    accounts = [player for player in others if not player.is_guest]
    membership.admit(club, accounts, now)
    for guest in (player for player in others if player.is_guest):
        membership.set_status(club, guest, ClubMember.Status.INVITED, now)
    for removed in queries.removed(room):
        membership.set_status(club, removed.player, ClubMember.Status.REMOVED, now)

    webhook.take_over(room, club, host, now)
    body = _("%(name)s has made a club of your room, and you are a member.") % {"name": host}
    news.tell(club, accounts, "promoted", _("Welcome to %(club)s"), body, now, host)
    hint_party(room.party_id, "room")
    return club
