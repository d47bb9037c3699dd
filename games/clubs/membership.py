"""The ways into a club: its page, its link, an invitation, and a request that is approved."""

import secrets
from collections.abc import Collection, Sequence
from datetime import datetime

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import audit, clubs, relations
from accounts.models import AuditEntry, Club, ClubMember, Player
from games.clubs import access, news
from games.clubs.queries import CURRENT
from games.ladders import members as ladder_members
from games.ladders.access import lock_all_of
from games.limits import keys
from games.limits.rates import CLUB_JOINS
from games.matches.access import check_not_suspended
from games.matches.errors import Forbidden, InvalidInput

Status = ClubMember.Status


def is_the_link(club: Club, key: str) -> bool:
    return secrets.compare_digest(key.encode(), club.link_key.encode())


def why_kept_out(club: Club, player: Player | None, key: str, now: datetime) -> str | None:
    """`key` is that of the link by which they came, if they came by one."""
    status = clubs.status_in(club, player)
    if status == Status.REMOVED:
        return _("An organiser has removed you from this club. Only an invitation lets you back.")
    if status in CURRENT or not club.by_invitation or (player and player.is_superuser):
        return None
    if not is_the_link(club, key):
        return _("This club is by invitation. Ask one of its organisers for the link.")
    if club.link_has_ended(now):
        return _("This link has ended. Ask one of the club’s organisers for a new one.")
    return None


def must_ask(club: Club, player: Player | None) -> bool:
    """An invitation is approval already."""
    if not club.needs_approval or (player and player.is_superuser):
        return False
    return clubs.status_in(club, player) != Status.INVITED


@transaction.atomic
def join(club_id: int, player: Player, now: datetime, key: str = "") -> Status:
    """Whether they have joined, or are asking to. Doing it again changes nothing."""
    club = _lock_with_ladders(access.lock(club_id))
    status = clubs.status_in(club, player)
    if status == Status.JOINED:
        return Status.JOINED
    if player.is_guest:
        raise Forbidden(_("Joining a club needs an account."))
    check_not_suspended(player, now)
    if why := why_kept_out(club, player, key, now):
        raise Forbidden(why)
    if status not in CURRENT:
        _check_space(club, 1)
        CLUB_JOINS.spend(keys.of_player(player), now)
    if not must_ask(club, player):
        admit(club, [player], now)
        return Status.JOINED
    if status != Status.ASKING:
        set_status(club, player, Status.ASKING, now)
        news.tell_of_request(club, player, now)
    return Status.ASKING


@transaction.atomic
def answer(
    club_id: int, askers: Collection[int], is_yes: bool, by: Player, now: datetime
) -> list[Player]:
    """Those of these players who were still asking. Somebody who is declined may ask again."""
    club = _lock_with_ladders(access.lock_as_organiser(club_id, by, now))
    rows = club.members.filter(status=Status.ASKING, player__in=askers).select_related("player")
    if not (players := [row.player for row in rows]):
        raise InvalidInput(_("Tick somebody who is still asking to join."))
    if is_yes:
        _approve(club, players, by, now)
        return players
    for player in players:
        set_status(club, player, Status.LEFT, now)
    _log(club, players, _("Declined the request of %(name)s."), by, now)
    subject, body = _("Your request to join %(club)s"), _("Its organisers have declined it.")
    news.tell(club, players, "declined", subject, body, now, by, path=reverse("clubs"))
    return players


@transaction.atomic
def invite(club_id: int, players: Sequence[Player], by: Player, now: datetime) -> list[Player]:
    """Those who were neither members nor invited, and whom no block keeps away.

    It lets back somebody who was removed, and approves somebody who is asking.
    """
    club = _lock_with_ladders(access.lock_as_organiser(club_id, by, now))
    if any(player.is_guest for player in players):
        raise Forbidden(_("Guests cannot join a club. They need an account."))
    was = dict(club.members.filter(player__in=players).values_list("player", "status"))
    asking = [player for player in players if was.get(player.pk) == Status.ASKING]
    apart = relations.kept_apart_from(by)
    invited = [each for each in players if was.get(each.pk) not in CURRENT and each.pk not in apart]
    _check_space(club, len(invited))
    for player in invited:
        set_status(club, player, Status.INVITED, now)
    _log(club, invited, _("Invited %(name)s."), by, now)
    subject, body = _("An invitation to %(club)s"), _("You are invited to join this club.")
    # Somebody who declined today hears again, since that was their own doing.
    again = [player for player in invited if was.get(player.pk) == Status.LEFT]
    news.tell(club, set(invited) - set(again), "invitation", subject, body, now, by)
    news.tell(club, again, f"invitation {now.timestamp()}", subject, body, now, by)
    _approve(club, asking, by, now)
    return invited + asking


def admit(club: Club, players: Sequence[Player], now: datetime) -> None:
    """Also puts them on its ladders. The caller holds the club's lock."""
    for ladder in lock_all_of(club):
        if not ladder.is_closed:
            ladder_members.put_on(ladder, players, now)
    for player in players:
        set_status(club, player, Status.JOINED, now)


def set_status(club: Club, player: Player, status: Status, now: datetime) -> None:
    row = {"status": status, "is_organiser": False, "since": now}
    club.members.update_or_create(player=player, defaults=row)


def pass_invitations_on(guest: Player, account: Player) -> None:
    """A guest has them from rooms that became clubs. The account's own place in a club stands."""
    theirs = guest.club_memberships.filter(status=Status.INVITED)
    theirs.exclude(club__in=account.club_memberships.values("club")).update(player=account)


def _lock_with_ladders(club: Club) -> Club:
    """Playing on a ladder can join its club, under the ladder's lock alone."""
    lock_all_of(club)
    return club


def _approve(club: Club, players: Sequence[Player], by: Player, now: datetime) -> None:
    admit(club, players, now)
    _log(club, players, _("Let %(name)s in."), by, now)
    subject, body = _("Welcome to %(club)s"), _("Your request to join was approved.")
    news.tell(club, players, "approved", subject, body, now, by)


def _check_space(club: Club, count: int) -> None:
    if count > clubs.free_places(club):
        why = _("A club takes at most %(most)s members, counting invitations and requests.")
        raise InvalidInput(why % {"most": intcomma(Club.MOST_MEMBERS)})


def _log(club: Club, players: Sequence[Player], text: str, by: Player, now: datetime) -> None:
    AuditEntry.objects.bulk_create(
        audit.new_entry(club, audit.Act.NOTE, by, now, text % {"name": audit.mention(player.pk)})
        for player in players
    )
