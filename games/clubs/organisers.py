"""Who runs a club. It is never left with members and nobody to run it."""

from datetime import datetime

from django.db import transaction
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import audit, clubs
from accounts.models import Club, ClubMember, Player
from games.clubs import access, news
from games.clubs.queries import able_organisers, admins
from games.matches.errors import InvalidInput

MOST_ORGANISERS = 20
_ON_THE_WAY_IN = (ClubMember.Status.INVITED, ClubMember.Status.ASKING)


@transaction.atomic
def appoint(club_id: int, player: Player, by: Player, now: datetime) -> None:
    club = access.lock_as_organiser(club_id, by, now)
    member = clubs.joined().filter(club=club, player=player, is_organiser=False).first()
    if member is None:
        why = _("%(name)s is not a member, or is an organiser already.")
        raise InvalidInput(why % {"name": player})
    if clubs.organisers_of(club).count() >= MOST_ORGANISERS:
        raise InvalidInput(_("A club has at most %(most)s organisers.") % {"most": MOST_ORGANISERS})
    _promote(club, member, by, now)


@transaction.atomic
def demote(club_id: int, player: Player, by: Player, now: datetime) -> None:
    club = access.lock_as_organiser(club_id, by, now)
    check_can_be_spared(club, player, now)
    if not club.members.filter(player=player, is_organiser=True).update(is_organiser=False):
        raise InvalidInput(_("%(name)s is not an organiser.") % {"name": player})
    text = _("Made %(name)s an ordinary member.") % {"name": audit.mention(player.pk)}
    audit.record(club, audit.Act.NOTE, by, now, text)
    subject, body = _("You no longer organise %(club)s"), _("You are still a member.")
    news.tell(club, [player], "demoted", subject, body, now, by)


def check_can_be_spared(club: Club, player: Player, now: datetime) -> None:
    """The caller holds the lock."""
    is_organiser = clubs.organisers_of(club).filter(pk=player.pk).exists()
    if is_organiser and not able_organisers(club, now).exclude(pk=player.pk).exists():
        why = _("Nobody but %(name)s can run this club. Make another member an organiser first.")
        raise InvalidInput(why % {"name": player})


def find_an_heir(club: Club, now: datetime) -> None:
    """After its last organiser has gone. The caller holds the lock.

    It goes to the member of longest standing, or first to one who has the site's role.
    """
    if clubs.organisers_of(club).exists():
        return
    members = clubs.joined().filter(club=club, player__is_active=True, player__is_bot=False)
    is_suspended = Q(player__suspended_until__gt=now, player__suspended_until__isnull=False)
    heirs = members.alias(is_suspended=is_suspended).order_by(
        F("is_suspended"), "-player__is_organiser", "since", "pk"
    )
    if heir := heirs.first():
        _promote(club, heir, None, now)
    else:
        # Or strangers would join a club that nobody runs. An admin can open it again.
        club.by_invitation, club.link_ends_at = True, now
        club.save(update_fields=["by_invitation", "link_ends_at"])
        club.members.filter(status__in=_ON_THE_WAY_IN).delete()


def tell_admins_of_unrun_clubs(suspended: Player, now: datetime) -> None:
    """A suspension ends, so it costs nobody their club. Meanwhile the admins run it."""
    theirs = clubs.joined().filter(player=suspended, is_organiser=True).select_related("club")
    body = _("Its organisers are suspended. You can run it, or appoint another, from its desk.")
    for club in (row.club for row in theirs if not able_organisers(row.club, now).exists()):
        subject, desk = _("%(club)s has nobody to run it"), reverse("club_desk", args=[club.slug])
        news.tell(club, list(admins()), "unrun", subject, body, now, path=desk)


def _promote(club: Club, member: ClubMember, by: Player | None, now: datetime) -> None:
    member.is_organiser = True
    member.save(update_fields=["is_organiser"])
    if by:
        text = _("Made %(name)s an organiser.")
        body = _("You can now run the club, its ladders and its tournaments from their desks.")
    else:
        text = _("%(name)s became the organiser, as the last one had gone.")
        body = _("Its last organiser has gone. You can run it from its desk, or pass it on there.")
    audit.record(club, audit.Act.NOTE, by, now, text % {"name": audit.mention(member.player_id)})
    news.tell(club, [member.player], "appointed", _("You now organise %(club)s"), body, now, by)
