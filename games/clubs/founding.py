"""Starting a club, and changing its settings and its link."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit, clubs
from accounts.models import Club, Player
from accounts.models.clubs import new_link_key
from games.clubs import access
from games.ladders.organising import NameTaken
from games.ladders.slugs import save_under_a_free_slug
from games.matches.access import check_not_suspended
from games.matches.errors import Forbidden, InvalidInput
from games.notifications.wording import in_zone
from liars.lib.rechecks import recheck_every_socket

MOST_CLUBS = 50
MOST_LINK_ACCOUNTS = 1000


@transaction.atomic
def create(organiser: Player, settings: Mapping[str, Any], now: datetime) -> Club:
    """One that is by invitation is for members only, unless the settings say otherwise."""
    if not organiser.organises:
        raise Forbidden(_("Only an organiser can start a club. Ask an admin for the role."))
    check_not_suspended(organiser, now)
    if clubs.joined().filter(player=organiser, is_organiser=True).count() >= MOST_CLUBS:
        raise InvalidInput(_("You run %(most)s clubs. Leave one first.") % {"most": MOST_CLUBS})
    defaults = {"members_only": settings.get("by_invitation", False)}
    club = Club(created_at=now, **{**defaults, **settings})
    _check_name(club)
    save_under_a_free_slug(club)
    club.members.create(player=organiser, is_organiser=True, since=now)
    audit.record(club, audit.Act.NOTE, organiser, now, _("Started the club."))
    return club


@transaction.atomic
def change(club_id: int, settings: Mapping[str, Any], by: Player, now: datetime) -> None:
    club = access.lock_as_organiser(club_id, by, now)
    after = {name: value for name, value in settings.items() if getattr(club, name) != value}
    before = {name: getattr(club, name) for name in after}
    if not after:
        raise InvalidInput(_("Nothing was changed."))
    for name, value in after.items():
        setattr(club, name, value)
    if "name" in after:
        _check_name(club)
    club.save(update_fields=list(after))
    text = " ".join(_change_in_words(name, club) for name in after)
    audit.record(club, audit.Act.NOTE, by, now, text, before=before, after=after)
    if after.get("members_only"):
        recheck_every_socket()


@transaction.atomic
def renew_link(club_id: int, by: Player, now: datetime) -> None:
    """The new link keeps an end date that is still to come."""
    club = access.lock_as_organiser(club_id, by, now)
    club.link_key = new_link_key()
    if club.link_has_ended(now):
        club.link_ends_at = None
    club.save(update_fields=["link_key", "link_ends_at"])
    audit.record(club, audit.Act.NOTE, by, now, _("Renewed the link."))


@transaction.atomic
def end_link_at(club_id: int, ends_at: datetime | None, by: Player, now: datetime) -> None:
    club = access.lock_as_organiser(club_id, by, now)
    club.link_ends_at = ends_at
    club.save(update_fields=["link_ends_at"])
    if ends_at:
        text = _("Set the link to end on %(time)s.") % {"time": in_zone(ends_at, by.time_zone)}
    else:
        text = _("Took the link’s end date away.")
    audit.record(club, audit.Act.NOTE, by, now, text)


@transaction.atomic
def allow_accounts(club_id: int, count: int, admin: Player, now: datetime) -> None:
    """How many more accounts the link may make, while sign-up is by invitation."""
    club = access.lock_as_organiser(club_id, admin, now)
    if not admin.is_superuser:
        raise Forbidden(_("Only an admin can let a link make accounts."))
    if not 0 <= count <= MOST_LINK_ACCOUNTS:
        raise InvalidInput(_("A link makes 0 to %(most)s accounts.") % {"most": MOST_LINK_ACCOUNTS})
    text = _("Changed how many accounts the link may make, from %(before)s to %(after)s.")
    text %= {"before": club.link_accounts, "after": count}
    club.link_accounts = count
    club.save(update_fields=["link_accounts"])
    audit.record(club, audit.Act.NOTE, admin, now, text)


def _check_name(club: Club) -> None:
    if Club.objects.exclude(pk=club.pk).filter(name__iexact=club.name).exists():
        raise NameTaken(_("Another club has that name."))


def _change_in_words(setting: str, club: Club) -> str:
    return {
        "name": _("Renamed the club to “%(name)s”.") % {"name": club.name},
        "about": _("Changed the description."),
        "by_invitation": (
            _("Made the club by invitation.")
            if club.by_invitation
            else _("Opened the club to all.")
        ),
        "needs_approval": (
            _("Newcomers now need approval.")
            if club.needs_approval
            else _("Newcomers now join at once.")
        ),
        "members_only": (
            _("Only members can now see it.") if club.members_only else _("Anybody can now see it.")
        ),
    }[setting]
