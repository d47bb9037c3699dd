"""Keeps a restore from reopening a club: its old link, who has gone, and who no longer runs it."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from accounts import clubs
from accounts.models import Club, ClubMember, Player
from games import player_actions
from games.clubs import departures, membership

INVITED, ASKING, JOINED, LEFT, REMOVED = ClubMember.Status
_GUARDS = ("by_invitation", "needs_approval", "members_only")
# For each restored status, the live ones that leave it standing.
_UPHELD_BY: dict[ClubMember.Status, set[ClubMember.Status | None]] = {
    JOINED: {JOINED},
    INVITED: {INVITED, JOINED},
    ASKING: {ASKING, INVITED, JOINED},
    LEFT: {LEFT, ASKING, INVITED, JOINED, None},
}


class LiveClub(NamedTuple):
    club: Club
    statuses: dict[int, str]
    organisers: set[int]


def read() -> dict[str, LiveClub]:
    live = {club.slug: LiveClub(club, {}, set()) for club in Club.objects.all()}
    rows = ClubMember.objects.values_list("club__slug", "player", "status", "is_organiser")
    for slug, player, status, is_organiser in rows:
        live[slug].statuses[player] = status
        if is_organiser:
            live[slug].organisers.add(player)
    return live


def carry(live: dict[str, LiveClub], players: dict[int, Player], now: datetime) -> int:
    """How many clubs it changed. `players` are those whom both sites know."""
    count = 0
    for club in Club.objects.all():
        new = live.get(club.slug)
        if new and new.club.created_at == club.created_at:
            changes = [
                _carry_door(club, new.club),
                _show_out(club, new, players, now),
                _carry_organisers(club, new, players, now),
            ]
            count += any(changes)
    return count


def _carry_door(club: Club, new: Club) -> bool:
    door = {name: getattr(club, name) or getattr(new, name) for name in _GUARDS}
    door |= {"link_key": new.link_key, "link_ends_at": new.link_ends_at}
    door["link_accounts"] = min(club.link_accounts, new.link_accounts)
    if all(getattr(club, name) == value for name, value in door.items()):
        return False
    Club.objects.filter(pk=club.pk).update(**door)
    club.refresh_from_db()
    return True


def _show_out(club: Club, new: LiveClub, players: dict[int, Player], now: datetime) -> bool:
    old = dict(club.members.values_list("player", "status"))
    has_changed = False
    for key in (old.keys() | new.statuses.keys()) & players.keys():
        was, status = ClubMember.Status(old.get(key, LEFT)), new.statuses.get(key)
        if was == REMOVED or status in _UPHELD_BY[was]:
            continue
        if was == JOINED or status == REMOVED:
            departures.show_out(club, players[key], REMOVED if status == REMOVED else LEFT, now)
            player_actions.leave_open_tables(players[key], now, Q(match__club=club))
        else:
            membership.set_status(club, players[key], LEFT, now)
        has_changed = True
    return has_changed


def _carry_organisers(club: Club, new: LiveClub, players: dict[int, Player], now: datetime) -> bool:
    """An appointment is carried only where the club would otherwise have nobody."""
    old = club.members.filter(is_organiser=True)
    former = (set(old.values_list("player", flat=True)) - new.organisers) & players.keys()
    has_changed = bool(old.filter(player__in=former).update(is_organiser=False))
    heirs = [players[key] for key in new.organisers & players.keys()]
    if heirs and not clubs.organisers_of(club).exists():
        membership.admit(club, heirs, now)
        club.members.filter(player__in=heirs).update(is_organiser=True)
        has_changed = True
    return has_changed
