"""Finds a ladder, locks it, and says who runs it."""

import re
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.models import Club, Player
from games.ladders.models import SLUG_PATTERN, Ladder
from games.ladders.slugs import first_free
from games.matches.access import check_not_suspended
from games.matches.errors import Forbidden, NotFound
from games.rules.catalogue import GAMES
from games.rules.phrasing import quoted
from liars.lib import sql


def named(slug: str, viewer: Player | None = None) -> Ladder:
    """One that is hidden from the viewer answers as one that does not exist."""
    ladders = Ladder.objects.filter(clubs.visible_to(viewer)).select_related("club")
    ladder = ladders.filter(slug=slug).first() if re.fullmatch(SLUG_PATTERN, slug) else None
    if ladder is None and slug in GAMES:
        return site_ladder(slug)
    if ladder is None:
        raise NotFound(_("There is no ladder called %(name)s.") % {"name": quoted(slug)})
    return ladder


def ladder_of(match_id: str) -> Ladder:
    """The API asks this after every rated move."""
    which = "id = (SELECT ladder_id FROM ladders_ratedmatch WHERE match_id = %s)"
    return sql.select(Ladder, which, [match_id])[0]


def lock(ladder_id: int) -> Ladder:
    """The only lock that ratings take, so two results cannot deadlock.

    It may be taken while a match is locked, and never the other way round.
    """
    return Ladder.objects.select_for_update(no_key=True).get(pk=ladder_id)


def lock_all_of(club: Club) -> list[Ladder]:
    """The caller holds the club's lock, so nobody else is after more than one of them."""
    return list(club.ladders.select_for_update(no_key=True).order_by("pk"))


def lock_for(match_id: str) -> Ladder:
    return lock(ladder_of(match_id).pk)


def runs(player: Player | None, ladder: Ladder) -> bool:
    return clubs.organises(ladder.club_id, player)


def lock_as_organiser(ladder_id: int, player: Player, now: datetime) -> Ladder:
    ladder = lock(ladder_id)
    if not runs(player, ladder):
        raise Forbidden(_("Only this ladder’s organisers can do that."))
    check_not_suspended(player, now)
    return ladder


def site_ladders() -> list[Ladder]:
    """One for each game in the catalogue, made when it is first asked for."""
    known = {ladder.game: ladder for ladder in Ladder.objects.filter(club=None)}
    return [known.get(key) or _make_site_ladder(key) for key in GAMES]


def site_ladder(key: str) -> Ladder:
    return Ladder.objects.filter(club=None, game=key).first() or _make_site_ladder(key)


def _make_site_ladder(key: str) -> Ladder:
    """A club's ladder may have the game's key for its slug already.

    Two who make it at once choose the same slug, which is unique, so only one succeeds.
    """
    others = Ladder.objects.exclude(club=None, game=key)
    new = {"slug": first_free(key, others), "name": str(GAMES[key].title), "due_at": timezone.now()}
    return Ladder.objects.get_or_create(club=None, game=key, defaults=new)[0]
