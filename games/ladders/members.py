"""Joining and leaving a ladder."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit, relations
from accounts.models import AuditEntry, Player
from games.ladders import access, listing
from games.ladders.models import Ladder, Member, Seek
from games.matches.errors import Forbidden, InvalidInput
from games.matches.reasons import checked_reason
from games.notifications import actions as notices
from games.notifications import daily_limits
from games.rules.catalogue import GAMES

Status = Member.Status
# A season's end rewrites them all in one transaction.
MOST_IN_A_CLUB = 5000


def member_of(ladder: Ladder, player: Player | None) -> Member | None:
    return ladder.members.filter(player=player).first() if player else None


def why_barred(ladder: Ladder, member: Member | None) -> str | None:
    """Why the player with this membership, or with none, cannot start a match."""
    if ladder.is_closed:
        return _("%(ladder)s is closed to new matches.") % {"ladder": ladder}
    if member and member.status == Status.REMOVED:
        return _("The organiser has removed you from %(ladder)s.") % {"ladder": ladder}
    if member is None and ladder.by_invitation:
        return _("%(ladder)s is by invitation only.") % {"ladder": ladder}
    return None


def check_no_guest(players: Sequence[Player]) -> None:
    if any(player.is_guest for player in players):
        raise Forbidden(_("Guests cannot play rated matches. Those need an account."))


def enrol(ladder: Ladder, player: Player, now: datetime) -> Member:
    """Whoever plays has joined. The caller holds the lock."""
    member = member_of(ladder, player)
    if reason := why_barred(ladder, member):
        raise Forbidden(reason)
    member = member or _add_members(ladder, [player])[0]
    _set_status(ladder, member, Status.JOINED, now)
    return member


def enrol_table(ladder_id: int, players: Sequence[Player], now: datetime) -> bool:
    """For a tournament's match, which stands for an invitation. False if it cannot be rated."""
    ladder = access.lock(ladder_id)
    known = list(ladder.members.filter(player__in=players))
    if ladder.is_closed or any(member.status == Status.REMOVED for member in known):
        return False
    keys = {member.player_id for member in known}
    try:
        new = _add_members(ladder, [player for player in players if player.pk not in keys])
    except InvalidInput:
        return False
    for member in known + new:
        _set_status(ladder, member, Status.JOINED, now)
    return True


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
def invite(ladder_id: int, players: Sequence[Player], by: Player, now: datetime) -> list[Player]:
    """Those who were neither on the ladder nor invited, and whom no block keeps away."""
    ladder = access.lock_as_organiser(ladder_id, by, now)
    was = dict(ladder.members.filter(player__in=players).values_list("player", "status"))
    passed_over = {key for key in was if was[key] in (Status.JOINED, Status.INVITED)}
    passed_over |= relations.kept_apart_from(by)
    invited = [player for player in players if player.pk not in passed_over]
    _add_members(ladder, [player for player in invited if player.pk not in was])
    rows = ladder.members.filter(player__in=invited)
    rows.update(status=Status.INVITED)
    AuditEntry.objects.bulk_create(
        audit.new_entry(
            ladder, audit.Act.INVITE, by, now, **_change(member, was.get(member.player_id))
        )
        for member in rows
    )
    body = _("You are invited to play %(game)s on this ladder.") % {
        "game": GAMES[ladder.game].title
    }
    told = daily_limits.players_to_tell([player.pk for player in invited if player != by], now)
    subject, path = _("An invitation to %(ladder)s") % {"ladder": ladder}, ladder.get_absolute_url()
    # Once a day, or removing and inviting could pester. Declining is the player's own doing.
    declined = {key for key in told if was.get(key) == Status.LEFT}
    for keys, when in ((told - declined, f"{now:%F}"), (declined, now.timestamp())):
        bodies, occasion = dict.fromkeys(sorted(keys), body), f"invitation {ladder.pk} {when}"
        notices.tell_news(notices.Kind.LADDER, bodies, occasion, subject, path, now, sender=by)
    return invited


@transaction.atomic
def remove(ladder_id: int, player: Player, by: Player, reason: str, now: datetime) -> None:
    ladder = access.lock_as_organiser(ladder_id, by, now)
    member, reason = member_of(ladder, player), checked_reason(reason)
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


def _add_members(ladder: Ladder, players: Sequence[Player]) -> list[Member]:
    check_no_guest(players)
    if ladder.is_club and ladder.members.count() + len(players) > MOST_IN_A_CLUB:
        raise InvalidInput(
            _("A club ladder takes at most %(most)s members.") % {"most": intcomma(MOST_IN_A_CLUB)}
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
