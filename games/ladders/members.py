"""Joining and leaving a ladder."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit, clubs
from accounts.models import Club, ClubMember, Player
from games.ladders import access, listing
from games.ladders.models import Ladder, Member, Seek
from games.matches.errors import Forbidden, InvalidInput
from games.matches.reasons import checked_reason
from games.notifications import actions as notices

Status = Member.Status
ClubStatus = ClubMember.Status
# To play is to accept an invitation.
MAY_PLAY = (ClubStatus.JOINED, ClubStatus.INVITED)


def member_of(ladder: Ladder, player: Player | None) -> Member | None:
    return ladder.members.filter(player=player).first() if player else None


def why_barred(ladder: Ladder, player: Player | None) -> str | None:
    """Why the player cannot start a match."""
    if ladder.is_closed:
        return _("%(ladder)s is closed to new matches.") % {"ladder": ladder}
    if ladder.club is None:
        if player and removed_among(ladder, [player]):
            return _("An admin has removed you from %(ladder)s.") % {"ladder": ladder}
        return None
    status = clubs.status_in(ladder.club, player)
    if status == ClubStatus.REMOVED:
        return _("An organiser has removed you from %(club)s.") % {"club": ladder.club}
    if status in MAY_PLAY or ladder.club.is_open_to_all:
        return None
    return _("%(ladder)s is only for the members of its club.") % {"ladder": ladder}


def removed_among(ladder: Ladder, players: Collection[Player]) -> Player | None:
    rows = ladder.club.members if ladder.club else ladder.members
    removed = rows.filter(player__in=players, status=Status.REMOVED).first()
    return removed.player if removed else None


def check_no_guest(players: Sequence[Player]) -> None:
    if any(player.is_guest for player in players):
        raise Forbidden(_("Guests cannot play rated matches. Those need an account."))


def enrol(ladder: Ladder, player: Player, now: datetime) -> Member:
    """Whoever plays has joined the ladder, and its club. The caller holds the lock."""
    check_no_guest([player])
    if reason := why_barred(ladder, player):
        raise Forbidden(reason)
    if ladder.club:
        _join_club(ladder.club, player, now)
    member = member_of(ladder, player) or _add_members(ladder, [player])[0]
    _set_status(ladder, member, Status.JOINED, now)
    return member


def enrol_table(ladder_id: int, players: Sequence[Player], now: datetime) -> bool:
    """For a tournament's match, which rates its players but makes none a member of the club.

    False if it cannot be rated.
    """
    ladder = access.lock(ladder_id)
    if ladder.is_closed or removed_among(ladder, players):
        return False
    known = list(ladder.members.filter(player__in=players))
    keys = {member.player_id for member in known}
    try:
        _add_members(ladder, [player for player in players if player.pk not in keys])
    except InvalidInput:
        return False
    for member in known:
        if not (ladder.club and clubs.status_in(ladder.club, member.player) == ClubStatus.LEFT):
            _set_status(ladder, member, Status.JOINED, now)
    return True


def put_on(ladder: Ladder, players: Sequence[Player], now: datetime) -> None:
    """Members of its club, so that the others can challenge them. The caller holds the lock."""
    known = list(ladder.members.filter(player__in=players))
    keys = {member.player_id for member in known}
    with suppress(InvalidInput):  # They hear that it is full if they try to play.
        _add_members(ladder, [player for player in players if player.pk not in keys])
    for member in known:
        _set_status(ladder, member, Status.JOINED, now)


@transaction.atomic
def join(ladder_id: int, player: Player, now: datetime) -> None:
    enrol(access.lock(ladder_id), player, now)


@transaction.atomic
def leave(ladder_id: int, player: Player, now: datetime) -> None:
    """The rating stays, and running matches still count."""
    ladder = access.lock(ladder_id)
    member = member_of(ladder, player)
    if member and member.status != Status.REMOVED:
        _set_status(ladder, member, Status.LEFT, now)


@transaction.atomic
def remove(ladder_id: int, player: Player, by: Player, reason: str, now: datetime) -> None:
    ladder, reason = _lock_the_sites(ladder_id, by, now), checked_reason(reason)
    member = member_of(ladder, player)
    if member is None or member.status == Status.REMOVED:
        raise InvalidInput(_("%(name)s is not on this ladder.") % {"name": player})
    was = member.status
    _set_status(ladder, member, Status.REMOVED, now)
    entry = audit.record(ladder, audit.Act.REMOVE, by, now, reason=reason, **_change(member, was))
    if was == Status.JOINED:
        subject = _("You were removed from %(ladder)s") % {"ladder": ladder}
        body = _("Your running matches still count.")
        notices.penalise(
            player, f"removed {entry.pk}", subject, body, now, notices.Reason(by, reason)
        )


@transaction.atomic
def let_back(ladder_id: int, player: Player, by: Player, reason: str, now: datetime) -> None:
    """They are on it again with their next match."""
    ladder, reason = _lock_the_sites(ladder_id, by, now), checked_reason(reason)
    member = member_of(ladder, player)
    if member is None or member.status != Status.REMOVED:
        raise InvalidInput(_("%(name)s has not been removed.") % {"name": player})
    _set_status(ladder, member, Status.LEFT, now)
    change = _change(member, Status.REMOVED)
    audit.record(ladder, audit.Act.INVITE, by, now, reason=reason, **change)


def _lock_the_sites(ladder_id: int, by: Player, now: datetime) -> Ladder:
    ladder = access.lock_as_organiser(ladder_id, by, now)
    if not ladder.is_the_sites:
        raise InvalidInput(_("That ladder’s members are managed on its club’s desk."))
    return ladder


def _join_club(club: Club, player: Player, now: datetime) -> None:
    """Under the ladder's lock, which the club also takes before it changes anybody's status."""
    status = clubs.status_in(club, player)
    if status == ClubStatus.JOINED:
        return
    if status in (None, ClubStatus.LEFT) and clubs.free_places(club) < 1:
        raise Forbidden(_("%(club)s is full.") % {"club": club})
    joined = {"status": ClubStatus.JOINED, "since": now}
    club.members.update_or_create(player=player, defaults=joined)


def _add_members(ladder: Ladder, players: Sequence[Player]) -> list[Member]:
    check_no_guest(players)
    if ladder.club_id and ladder.members.count() + len(players) > Club.MOST_MEMBERS:
        raise InvalidInput(
            _("A club ladder takes at most %(most)s members.")
            % {"most": intcomma(Club.MOST_MEMBERS)}
        )
    return Member.objects.bulk_create(Member(ladder=ladder, player=player) for player in players)


def _set_status(ladder: Ladder, member: Member, status: Status, now: datetime) -> None:
    if member.status == status:
        return
    member.status = status
    member.save(update_fields=["status"])
    Seek.objects.filter(member=member).delete()
    listing.refresh(ladder, Member.objects.filter(pk=member.pk), now)


def _change(member: Member, old_status: str | None) -> dict[str, Any]:
    """What the audit log keeps of a new status."""
    before, after = {"status": old_status}, {"status": member.status}
    return {"people": [member.player_id], "before": before, "after": after}
