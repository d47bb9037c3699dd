"""Changes to a player that bear on tables and rooms, such as a block, a suspension or deletion."""

import contextlib
import math
import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import relations
from accounts.actions import anonymise, change_roles
from accounts.audit import record_change
from accounts.models import Player, Relation
from accounts.queries import verified_address
from games.clubs import departures as club_departures
from games.clubs import organisers
from games.engine import bots
from games.engine.bots.names import LEVEL_BY_NAME
from games.ladders import members, organising
from games.limits import keys, rates
from games.lobby import actions as lobby
from games.matches import turns, vacations
from games.matches.access import check_not_suspended, lock_player
from games.matches.errors import Forbidden
from games.matches.models import Seat, Status
from games.notifications import actions as notices
from games.notifications import preferences
from games.notifications.wording import in_zone
from games.rooms import departures, renaming
from games.rules.errors import Refusal
from games.tournaments import leaving
from games.tournaments.models import LIVE, WILLING, Invitation

_SUSPENSION = "suspension"
_ALL = Q()


def block(player: Player, other: Player, now: datetime) -> None:
    """Also parts the two in rooms, and at tables that have not started. A running match goes on."""
    with transaction.atomic():
        # Sitting down takes these locks, so a seat is either refused or found below.
        for each in sorted((player, other), key=lambda each: each.pk):
            lock_player(each)
        relations.add(player, relations.Kind.BLOCK, other)
    shared = Seat.objects.filter(
        player=player, match__seats__player=other, match__status=Status.OPEN, match__refereed=False
    )
    for match_id in list(shared.values_list("match", flat=True)):
        with contextlib.suppress(Refusal):  # It has started, or one of them has left meanwhile.
            lobby.part(match_id, player, other, now)
    departures.part(player, other, now)


def rename_guest(guest: Player, name: str, now: datetime) -> None:
    check_not_suspended(guest, now)
    rates.RENAMES.spend(keys.of_player(guest), now)
    renaming.rename_guest(guest, name)


@transaction.atomic
def suspend(player: Player, days: float, by: Player, reason: str, now: datetime) -> None:
    """They can finish their matches, so that their opponents lose nothing.

    An earlier suspension that runs for longer stays, and that is the length that they are told.
    """
    before = lock_player(player).suspended_until
    until = max(now + timedelta(days=days), before or now)
    _set_suspension(player, before, until, by, reason)
    days_left = math.ceil((until - now) / timedelta(days=1))
    body = ngettext(
        "A moderator has suspended you for %(count)d day: “%(reason)s” "
        "Until %(when)s you can finish your matches, but not talk or start new ones.",
        "A moderator has suspended you for %(count)d days: “%(reason)s” "
        "Until %(when)s you can finish your matches, but not talk or start new ones.",
        days_left,
    ) % {"count": days_left, "reason": reason, "when": in_zone(until, player.time_zone)}
    notices.penalise(player, f"{_SUSPENSION} {now}", _("You are suspended"), body, now)
    organisers.tell_admins_of_unrun_clubs(player, now)
    # Afterwards, because no transaction may lock two matches.
    transaction.on_commit(partial(leave_open_tables, player, now))


@transaction.atomic
def lift_suspension(player: Player, by: Player, reason: str) -> None:
    _set_suspension(player, player.suspended_until, None, by, reason)
    notices.withdraw_penalty(player, _SUSPENSION)


def leave_ladder(ladder_id: int, player: Player, now: datetime) -> None:
    members.leave(ladder_id, player, now)
    leave_open_tables(player, now, Q(match__rating__ladder=ladder_id))


def remove_from_ladder(
    ladder_id: int, player: Player, by: Player, reason: str, now: datetime
) -> None:
    members.remove(ladder_id, player, by, reason, now)
    leave_open_tables(player, now, Q(match__rating__ladder=ladder_id))


def leave_club(club_id: int, player: Player, now: datetime) -> None:
    club_departures.leave(club_id, player, now)
    leave_open_tables(player, now, Q(match__club=club_id))


def remove_from_club(club_id: int, player: Player, by: Player, reason: str, now: datetime) -> None:
    club_departures.remove(club_id, player, by, reason, now)
    leave_open_tables(player, now, Q(match__club=club_id))


def change_ladder(
    ladder_id: int, settings: Mapping[str, Any], by: Player, reason: str, now: datetime
) -> None:
    """Also cancels the tables that could now never start."""
    organising.change(ladder_id, settings, by, reason, now)
    if settings.get("is_closed") or settings.get("drawn_only"):
        here = Q(match__rating__ladder=ladder_id)
        hosts = Seat.objects.filter(here, match__status=Status.OPEN).values("match__host")
        for host in list(Player.objects.filter(pk__in=hosts)):
            leave_open_tables(host, now, here)


def _is_like_a_site_bot(username: str) -> bool:
    taken = "|".join((*bots.LEVELS, *LEVEL_BY_NAME)).replace(" ", "")
    letters = re.sub("[^A-Za-z]", "", username)
    return bool(re.fullmatch(f"({taken})(bot)*", letters, re.IGNORECASE))


def why_no_bot(player: Player) -> str | None:
    """Nobody may find that a player whom they met, or agreed to meet, has become a program."""
    if player.seats.filter(match__version__gt=0).exists():
        why = _("%(name)s has already played, so cannot become a bot. Make a new account for it.")
    elif player.seats.filter(match__status=Status.OPEN).exists():
        why = _("%(name)s has a seat or a challenge at an open table. Leave or decline it first.")
    elif player.entries.filter(status__in=WILLING, tournament__status__in=LIVE).exists():
        why = _("%(name)s has entered a tournament. Withdraw first.")
    elif _is_like_a_site_bot(player.username):
        why = _("A bot called %(name)s would pass for one of the site’s own. Use another name.")
    else:
        return None
    return why % {"name": player}


@transaction.atomic
def declare_bot(player: Player, where: str) -> None:
    """For good: only an admin can undo it. Declaring again changes nothing."""
    if not lock_player(player).is_bot and (objection := why_no_bot(player)):
        raise Forbidden(objection)
    change_roles(player, {"is_bot": True}, None, where)
    player.is_bot = True


def delete_account(player: Player, now: datetime) -> None:
    """Resigning comes first, so that after a crash the player is still there to try again."""
    for ladder_id in list(player.memberships.values_list("ladder", flat=True)):
        members.leave(ladder_id, player, now)
    for tournament_id in list(player.entries.values_list("tournament", flat=True)):
        with contextlib.suppress(Refusal):  # They have left, or it is over.
            leaving.leave(tournament_id, player, _("They deleted their account."), now)
    leave_open_tables(player, now)
    playing = Seat.objects.filter(player=player, place=None, match__status=Status.PLAYING)
    for match_id in list(playing.values_list("match", flat=True)):
        with contextlib.suppress(Refusal):  # It has ended meanwhile.
            turns.resign(match_id, player, now)
    departures.forget(player, now)
    club_departures.forget(player, now)
    with transaction.atomic():
        preferences.forget(player)
        vacations.forget(player)
        player.co_organised.clear()
        # An invitation is for the account that has the address, which a guest never is.
        if not player.is_guest and (address := verified_address(player)):
            Invitation.objects.filter(address=address.lower()).delete()
        _anonymise_but_keep_sanctions(player)


def _anonymise_but_keep_sanctions(player: Player) -> None:
    """A suspension, and others' blocks and mutes, are not the player's own to erase."""
    until = lock_player(player).suspended_until
    kept = list(Relation.objects.filter(other=player).exclude(kind=relations.Kind.FOLLOW))
    anonymise(player)
    Relation.objects.bulk_create(kept)
    Player.objects.filter(pk=player.pk).update(suspended_until=until)


def _set_suspension(
    player: Player, before: datetime | None, until: datetime | None, by: Player, reason: str
) -> None:
    Player.objects.filter(pk=player.pk).update(suspended_until=until)
    record_change(by, player, f"suspended_until: {before} → {until}", reason)


def leave_open_tables(player: Player, now: datetime, which: Q = _ALL) -> None:
    seats = Seat.objects.filter(which, player=player, match__status=Status.OPEN)
    # A transaction each, because none may lock two matches.
    for match_id in list(seats.values_list("match", flat=True)):
        with contextlib.suppress(Refusal):  # It has started or closed meanwhile.
            lobby.unseat(match_id, player, now)
