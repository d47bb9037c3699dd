"""Finds a tournament, locks it, and says who runs it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import clubs
from accounts.models import ClubMember, Player
from games.ladders.models import SLUG_PATTERN
from games.matches.access import check_not_suspended
from games.matches.announce import wake
from games.matches.errors import Forbidden, NotFound
from games.rules.errors import Refusal
from games.rules.phrasing import quoted
from games.tournaments.models import LIVE, WILLING, Entrant, Invitation, Status, Tournament

_STATES: dict[str, Promise] = {
    Status.OPEN: gettext_lazy("This tournament has not started yet."),
    Status.PLAYING: gettext_lazy("This tournament has already started."),
    Status.FINISHED: gettext_lazy("This tournament is over."),
    Status.CANCELLED: gettext_lazy("This tournament was cancelled."),
}


def visible_to(viewer: Player | None) -> Q:
    """A members-only club's tournament is also for the outsiders who have a part in it.

    Whoever has gone from the club keeps it only for as long as they still have to play.
    """
    by_its_club = clubs.visible_to(viewer)
    if viewer is None or viewer.is_superuser:
        return by_its_club
    gone = (ClubMember.Status.LEFT, ClubMember.Status.REMOVED)
    former_clubs = viewer.club_memberships.filter(status__in=gone).values("club")
    entered = Q(pk__in=viewer.entries.filter(status__in=WILLING).values("tournament"))
    invited = Q(pk__in=viewer.entries.filter(status=Entrant.Status.INVITED).values("tournament"))
    helps = Q(pk__in=viewer.co_organised.values("pk"))
    is_a_visitor = (entered | invited | helps) & ~Q(club__in=former_clubs)
    return by_its_club | is_a_visitor | (entered & Q(status__in=LIVE))


def named(slug: str, viewer: Player | None = None, invitation_key: str = "") -> Tournament:
    """One that is hidden from the viewer answers as one that does not exist."""
    shown = visible_to(viewer)
    if invitation_key and shown:
        shown |= Q(pk__in=Invitation.objects.filter(key=invitation_key).values("tournament"))
    tournaments = Tournament.objects.filter(shown).select_related("organiser", "ladder", "club")
    found = tournaments.filter(slug=slug).first() if re.fullmatch(SLUG_PATTERN, slug) else None
    if found is None:
        raise NotFound(_("There is no tournament called %(name)s.") % {"name": quoted(slug)})
    return found


def lock(tournament_id: int) -> Tournament:
    """Taken before a match's lock or a ladder's, and never after."""
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)


def owns(player: Player | None, tournament: Tournament) -> bool:
    if player is None:
        return False
    if tournament.club_id:
        return clubs.organises(tournament.club_id, player)
    return player.is_superuser or (player.is_organiser and player.pk == tournament.organiser_id)


def runs(player: Player | None, tournament: Tournament) -> bool:
    if player is None:
        return False
    return owns(player, tournament) or tournament.co_organisers.filter(pk=player.pk).exists()


def check_runs(player: Player, tournament: Tournament, now: datetime) -> None:
    if not runs(player, tournament):
        raise Forbidden(_("Only this tournament’s organisers can do that."))
    check_not_suspended(player, now)


def check_status(tournament: Tournament, *allowed: Status) -> None:
    if tournament.status not in allowed:
        raise WrongTime(str(_STATES[tournament.status]))


@contextmanager
def changing(tournament_id: int, now: datetime) -> Iterator[Tournament]:
    """One transaction, after which the director sees to what follows, and tells the pages."""
    with transaction.atomic():
        tournament = lock(tournament_id)
        yield tournament
        tournament.due_at = now
        save(tournament)
        wake("games.jobs.tasks.tend_tournaments")


@contextmanager
def ruling(tournament_id: int, by: Player, now: datetime, *when: Status) -> Iterator[Tournament]:
    """A change that only an organiser may make, and only in these states."""
    with changing(tournament_id, now) as tournament:
        check_runs(by, tournament, now)
        check_status(tournament, *when)
        yield tournament


def save(tournament: Tournament) -> None:
    """After any change to its rows. The caller holds the lock."""
    tournament.version += 1
    tournament.save()


class WrongTime(Refusal):
    """The tournament is not in a state for it."""

    code = "wrong_time"


class Outdated(Refusal):
    """A ruling would no longer do what its preview showed."""

    code = "outdated"
