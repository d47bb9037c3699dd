"""Leaving a club, and being removed. Ratings are kept, and whatever has started goes on."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit, clubs
from accounts.models import Club, ClubMember, Player
from games.clubs import access, organisers
from games.clubs.membership import set_status
from games.clubs.queries import CURRENT
from games.ladders import members as ladder_members
from games.ladders.access import lock_all_of
from games.matches.announce import recheck_sockets
from games.matches.errors import InvalidInput
from games.matches.reasons import checked_reason
from games.notifications import actions as notices
from games.rooms import actions as rooms
from games.rooms.models import Member as RoomMember
from games.rooms.queries import member_of
from games.tournaments import leaving
from games.tournaments.models import Status as TournamentStatus

Status = ClubMember.Status


@transaction.atomic
def leave(club_id: int, player: Player, now: datetime) -> None:
    """Also declines an invitation, or takes a request back."""
    club = access.lock(club_id)
    status = clubs.status_in(club, player)
    if status not in CURRENT:
        raise InvalidInput(_("You are not in this club."))
    if status != Status.JOINED:
        # They keep whatever they had without being a member, such as a place in a room.
        lock_all_of(club)
        set_status(club, player, Status.LEFT, now)
        return
    is_last = not clubs.members_of(club).exclude(pk=player.pk).exists()
    if not is_last:
        organisers.check_can_be_spared(club, player, now)
    show_out(club, player, Status.LEFT, now)
    if is_last:
        organisers.find_an_heir(club, now)


@transaction.atomic
def remove(club_id: int, player: Player, by: Player, reason: str, now: datetime) -> None:
    """Only an invitation lets them back. It also bars somebody who has left, or is asking."""
    club, reason = access.lock_as_organiser(club_id, by, now), checked_reason(reason)
    was = clubs.status_in(club, player)
    if player == by:
        raise InvalidInput(_("You cannot remove yourself. Leave the club instead."))
    if was in (None, Status.REMOVED):
        raise InvalidInput(_("%(name)s is not in this club.") % {"name": player})
    organisers.check_can_be_spared(club, player, now)
    show_out(club, player, Status.REMOVED, now)
    text = _("Removed %(name)s.") % {"name": audit.mention(player.pk)}
    entry = audit.record(club, audit.Act.NOTE, by, now, text, reason=reason)
    if was == Status.JOINED:
        subject = _("You were removed from %(club)s") % {"club": club}
        body = _("Your running matches on its ladders and in its tournaments still count.")
        why = notices.Reason(by, reason)
        notices.penalise(player, f"removed {entry.pk}", subject, body, now, why)


def forget(player: Player, now: datetime) -> None:
    """For a deleted player, who has already left every ladder, tournament and room."""
    for club_id in list(player.club_memberships.values_list("club", flat=True)):
        with transaction.atomic():
            club = access.lock(club_id)
            own = club.members.filter(player=player)
            ran_it = own.filter(is_organiser=True).exists()
            own.delete()
            if ran_it:
                organisers.find_an_heir(club, now)


def show_out(club: Club, player: Player, status: Status, now: datetime) -> None:
    """Of its rooms, its ladders and the tournaments to come. The caller holds the club's lock."""
    for room in club.rooms.select_for_update(no_key=True).order_by("pk"):
        if member := member_of(room, player):
            rooms.show_out(room, member, RoomMember.Status.LEFT, now)
            rooms.resign_afterwards(room, player, now)
            # Or they could come back as a guest. No code opens a members-only club's room.
            if status == Status.REMOVED and not club.members_only:
                rooms.renew_code(room)
    to_come = club.tournaments.filter(status=TournamentStatus.OPEN)
    theirs = to_come.filter(pk__in=player.entries.values("tournament"))
    for tournament in theirs.select_for_update(no_key=True).order_by("pk"):
        with suppress(InvalidInput):  # They are disqualified, which stays.
            leaving.leave(tournament.pk, player, _("They left the club."), now)
    for ladder in lock_all_of(club):
        ladder_members.leave(ladder.pk, player, now)
    player.co_organised.remove(*player.co_organised.filter(club=club))
    set_status(club, player, status, now)
    recheck_sockets(player.pk)
