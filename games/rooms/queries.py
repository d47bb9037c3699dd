"""Who is in a room, and what it has played."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts import guests
from accounts.models import Club, Player
from accounts.relations import unheard_by
from games.matches import parties
from games.matches.models import Match, Partygoer, Seat, Status
from games.matches.queries import LIST_LENGTH, views_of
from games.matches.table_view import TableView
from games.rooms.models import Member, Room
from games.rooms.terms import Pace, Terms

# Longer than a phone sleeps between two matches.
AWAY_AFTER = timedelta(minutes=5)
HOST_GONE_AFTER = timedelta(days=7)
GUEST_HOST_LOST_AFTER = timedelta(minutes=10)


@dataclass(frozen=True)
class MemberView:
    id: int
    player: Player
    is_host: bool
    sits_out: bool
    # When they last had a page of the room, or one of its tables, open.
    seen_at: datetime
    # Suspended, or a guest on a site that no longer takes them.
    is_barred: bool
    is_away: bool
    is_dealt_in: bool


def rooms_of(player: Player) -> QuerySet[Room]:
    """Those that the player is in, the last played first."""
    rooms = Room.objects.filter(members__player=player, members__status=Member.Status.IN)
    return rooms.order_by(F("dealt_at").desc(nulls_last=True), "-pk")


def of_club(club: Club) -> QuerySet[Room]:
    """Each with its `headcount`, the last played first."""
    headcount = Count("members", filter=Q(members__status=Member.Status.IN))
    rooms = with_is_playing(club.rooms.annotate(headcount=headcount))
    return rooms.order_by(F("dealt_at").desc(nulls_last=True), "-pk")


def memberships_of(player: Player) -> QuerySet[Member]:
    """Whatever their status, in the order in which rooms are locked."""
    return Member.objects.filter(player=player).select_related("room").order_by("room")


def present(room: Room) -> QuerySet[Member]:
    return room.members.filter(status=Member.Status.IN).select_related("player")


def removed(room: Room) -> QuerySet[Member]:
    members = room.members.filter(status=Member.Status.REMOVED, player__is_active=True)
    return members.select_related("player")


def member_of(room: Room, player: Player | None) -> Member | None:
    return present(room).filter(player=player).first() if player else None


def members(room: Room, now: datetime) -> list[MemberView]:
    """In order of arrival."""
    here = parties.here(room.party_id, now)
    seen = dict(Partygoer.objects.filter(party=room.party_id).values_list("player", "seen_at"))
    views = []
    for member in present(room):
        player = member.player
        seen_at = now if player.pk in here else seen.get(player.pk) or member.joined_at
        is_barred = player.is_suspended(now) or (player.is_guest and not guests.are_allowed())
        is_away = is_barred or now - seen_at > AWAY_AFTER
        is_missing = is_away if room.pace == Pace.NOW else is_barred
        views.append(
            MemberView(
                id=member.pk,
                player=player,
                is_host=player.pk == room.host_id,
                sits_out=member.sits_out,
                seen_at=seen_at,
                is_barred=is_barred,
                is_away=is_away,
                is_dealt_in=not (member.sits_out or is_missing),
            )
        )
    return views


def forfeits_for(room: Room, viewer: Player | None, now: datetime) -> dict[str, str]:
    """Hidden as their author's talk would be."""
    author = room.forfeits_by_id
    is_own = viewer is not None and viewer.pk == author
    if author and not is_own and unheard_by(viewer, now).filter(pk=author).exists():
        return {}
    return dict(room.forfeits)


def may_deal(members: Sequence[MemberView], player: Player) -> bool:
    """And change the terms. The host may, and any member while the host is away."""
    host_is_here = any(each.is_host and not each.is_away for each in members)
    return any(each.player == player and (each.is_host or not host_is_here) for each in members)


def may_take_over(members: Sequence[MemberView], player: Player, now: datetime) -> bool:
    host = next((each for each in members if each.is_host), None)
    heir = next((each for each in members if each.player == player and not each.is_host), None)
    if host is None or heir is None:
        return heir is not None
    absence = now - host.seen_at
    # A guest who has lost their cookie can never come back as themselves.
    may_be_lost = host.player.is_guest and absence > GUEST_HOST_LOST_AFTER
    return absence > HOST_GONE_AFTER or (may_be_lost and _may_stand_in(heir, host))


def _may_stand_in(heir: MemberView, host: MemberView) -> bool:
    """Only the host can have dealt the two a live match, so no stranger can arrange one."""
    seats = Seat.objects.filter(room_members=host.id)
    live = seats.filter(match__seconds_per_move=Terms(pace=Pace.NOW).seconds_per_move)
    is_between_turns = seats.filter(place=None, match__status=Status.PLAYING).exists()
    return not is_between_turns and live.filter(match__seats__room_members=heir.id).exists()


def in_play(room: Room) -> QuerySet[Match]:
    """The next deal waits for these."""
    return _in_play(room.party_id).distinct().order_by("pk")


def with_is_playing(rooms: QuerySet[Room]) -> QuerySet[Room]:
    return rooms.annotate(is_playing=Exists(_in_play(OuterRef("party"))))


def _in_play(party: int | OuterRef) -> QuerySet[Match]:
    """Bots that play on among themselves do not count."""
    matches = Match.objects.filter(party=party, status=Status.PLAYING)
    return matches.filter(seats__player__isnull=False, seats__place=None)


def match_for(room: Room, player: Player | None) -> str | None:
    """What is on: the player's own table, or else one to watch."""
    keys = in_play(room).values_list("pk", flat=True)
    own = keys.filter(seats__player=player).first() if player else None
    return own or keys.first()


def tables_in_play(room: Room, viewer: Player | None) -> list[TableView]:
    return views_of(in_play(room), viewer)


def past_tables(room: Room, viewer: Player | None, offset: int = 0) -> list[TableView]:
    """A page of them, the latest first."""
    ended = Match.objects.filter(party=room.party_id, ended_at__isnull=False)
    return views_of(ended.order_by("-ended_at", "pk")[offset : offset + LIST_LENGTH], viewer)
