"""Finds a club, and locks it."""

import re
from datetime import datetime

from django.utils.translation import gettext as _

from accounts import clubs
from accounts.models import Club, Player
from games.clubs.queries import CURRENT
from games.ladders.models import SLUG_PATTERN
from games.matches.access import check_not_suspended
from games.matches.errors import Forbidden, NotFound
from games.rules.phrasing import quoted


def named(slug: str, viewer: Player | None) -> Club:
    """One that is hidden from the viewer answers as one that does not exist."""
    club = known_to(slug, viewer)
    if not clubs.may_see(club, viewer):
        raise _no_such_club(slug)
    return club


def known_to(slug: str, viewer: Player | None) -> Club:
    """Also a hidden one that has invited the viewer, or that they have asked to join."""
    club = Club.objects.filter(slug=slug).first() if re.fullmatch(SLUG_PATTERN, slug) else None
    if club and (clubs.may_see(club, viewer) or clubs.status_in(club, viewer) in CURRENT):
        return club
    raise _no_such_club(slug)


def _no_such_club(slug: str) -> NotFound:
    return NotFound(_("There is no club called %(name)s.") % {"name": quoted(slug)})


def lock(club_id: int) -> Club:
    """Taken before any other lock."""
    return Club.objects.select_for_update(no_key=True).get(pk=club_id)


def lock_as_organiser(club_id: int, player: Player, now: datetime) -> Club:
    club = lock(club_id)
    if not clubs.organises(club, player):
        raise Forbidden(_("Only this club’s organisers can do that."))
    check_not_suspended(player, now)
    return club
