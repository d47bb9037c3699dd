"""Finds a match, locks it, and says who may do what at it."""

import re
import secrets
from collections.abc import Sequence
from datetime import datetime

from django.db import connection
from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.models import Player
from games.matches import parties
from games.matches.errors import Forbidden, InvalidInput, NotFound, NotPlaying
from games.matches.models import ID_PATTERN, Match, Seat, Status, seat_of
from liars.lib import sql


def match_named(match_id: str, locked: bool = False) -> Match:
    which = "id = %s"
    # On SQLite, a transaction has locked the whole database as it began.
    if locked and connection.vendor == "postgresql":
        which += " FOR NO KEY UPDATE"
    if re.fullmatch(ID_PATTERN, match_id) and (found := sql.select(Match, which, [match_id])):
        return found[0]
    raise NotFound


def seats_of(match_id: str) -> list[Seat]:
    """With their players."""
    which = "match_id = %s ORDER BY number, matches_seat.id"
    return sql.select_related(Seat, "player", which, [match_id])


def lock(match_id: str) -> tuple[Match, list[Seat]]:
    """Every write to a match starts here, inside its transaction."""
    return match_named(match_id, locked=True), seats_of(match_id)


def own_seat(seats: Sequence[Seat], player: Player) -> Seat:
    seat = seat_of(seats, player)
    if seat is None:
        raise Forbidden(_("You have no seat at this table."))
    return seat


def check_playing(match: Match) -> None:
    if match.status == Status.OPEN:
        raise NotPlaying(_("The match has not started yet."))
    if match.status != Status.PLAYING:
        raise NotPlaying(_("The match is over."))


def check_nobody_is_out(seats: Sequence[Seat]) -> None:
    if any(seat.place for seat in seats):
        raise InvalidInput(_("Somebody is out, so the match can no longer be called off."))


def check_not_suspended(player: Player, now: datetime) -> None:
    if (until := player.suspended_until) and player.is_suspended(now):
        why = _(
            "You are suspended until %(when)s UTC. "
            "You can finish your matches, but not talk or start new ones."
        )
        raise Forbidden(why % {"when": date_format(until, _("j F Y, H:i"))})


def has_key(match: Match, key: str) -> bool:
    return key.isascii() and secrets.compare_digest(key, match.invitation_key)


def check_may_watch(match: Match, seats: Sequence[Seat], viewer: Player | None, key: str) -> None:
    """A private table is for its players, its party, and whoever holds its invitation link.

    No link opens a members-only club's table to an outsider. A seat always does, so that
    somebody who leaves the club loses no move.
    """
    seat = seat_of(seats, viewer)
    # Whoever is out of a party's match only watches it, which ends if they are removed.
    only_watches = seat is None or (match.party_id and seat.place and not match.ended_at)
    if not only_watches:
        return
    is_open = (not match.private or has_key(match, key)) and clubs.may_see(match.club, viewer)
    if not (is_open or parties.includes(match.party_id, viewer)):
        raise NotFound


def play_shown(player: Player, viewer: Player | None) -> Q:
    """Which of a player's seats, or moves, count in the figures that the viewer is shown."""
    return Q() if player == viewer else clubs.visible_to(viewer, "match__club")


def lock_player(player: Player) -> Player:
    """The player as they are now, which a request's own copy may not be.

    It may be taken under a tournament's or a match's lock, and comes before a ladder's.
    """
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)
