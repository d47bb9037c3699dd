"""Joining and leaving a ladder, and who is on its list."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from accounts import relations
from accounts.models import Player
from games.ladders import access, ranks
from games.ladders.audit import checked_reason
from games.ladders.models import AuditRow, Ladder, Member, Seek
from games.matches.errors import Forbidden, InvalidInput
from games.matches.models import Seat
from games.matches.models import Status as MatchStatus
from games.notifications import actions as notices

Status = Member.Status
# A season's end rewrites them all in one transaction.
MOST_IN_A_CLUB = 5000


def member_of(ladder: Ladder, player: Player | None) -> Member | None:
    return ladder.members.filter(player=player).first() if player else None


def why_barred(ladder: Ladder, member: Member | None) -> str | None:
    """Why the player with this membership, or with none, cannot start a match."""
    if ladder.is_closed:
        return f"{ladder.name} is closed to new matches."
    if member and member.status == Status.REMOVED:
        return f"The organiser has removed you from {ladder.name}."
    if member is None and ladder.by_invitation:
        return f"{ladder.name} is by invitation only."
    return None


def enrol(ladder: Ladder, player: Player, now: datetime) -> Member:
    """Whoever plays has joined. The caller holds the lock."""
    member = member_of(ladder, player)
    if reason := why_barred(ladder, member):
        raise Forbidden(reason)
    member = member or _new_member(ladder, player)
    _set_status(ladder, member, Status.JOINED, now)
    return member


@transaction.atomic
def join(ladder_id: int, player: Player, now: datetime) -> None:
    enrol(access.lock(ladder_id), player, now)


@transaction.atomic
def leave(ladder_id: int, player: Player, now: datetime) -> None:
    """The rating stays, and running matches still count."""
    ladder = access.lock(ladder_id)
    member = member_of(ladder, player)
    if member and member.status != Status.REMOVED:
        _set_status(ladder, member, Status.LEFT, now)


@transaction.atomic
def invite(ladder_id: int, players: Sequence[Player], by: Player, now: datetime) -> list[Player]:
    """Those who were new to the ladder, or had been removed. Nobody else is asked twice."""
    ladder = access.lock_as_organiser(ladder_id, by)
    known = {member.player_id: member for member in ladder.members.filter(player__in=players)}
    invited = [p for p in players if p.pk not in known or known[p.pk].status == Status.REMOVED]
    kept_apart = relations.kept_apart_from(by)
    body = f"You are invited to play {ladder.set_up_game().title} on this ladder."
    for player in invited:
        member = known.get(player.pk) or _new_member(ladder, player)
        before = {"status": member.status} if player.pk in known else {}
        _set_status(ladder, member, Status.INVITED, now)
        row = _audit(ladder, member, AuditRow.Act.INVITE, before, by, "", now)
        if player.pk not in kept_apart and player != by:
            _tell(ladder, row, player, f"An invitation to {ladder.name}", body)
    return invited


@transaction.atomic
def remove(ladder_id: int, player: Player, by: Player, reason: str, now: datetime) -> None:
    ladder = access.lock_as_organiser(ladder_id, by)
    member, reason = member_of(ladder, player), checked_reason(reason)
    if member is None or member.status == Status.REMOVED:
        raise InvalidInput(f"{player} is not on this ladder.")
    before = {"status": member.status}
    _set_status(ladder, member, Status.REMOVED, now)
    row = _audit(ladder, member, AuditRow.Act.REMOVE, before, by, reason, now)
    body = f"The reason given: “{reason}” Your running matches still count."
    notices.penalise(player, f"removal {row.pk}", f"You were removed from {ladder.name}", body, now)


def belongs_on_list(ladder: Ladder, member: Member, now: datetime) -> bool:
    return (
        member.status == Status.JOINED
        and member.matches > 0
        and member.last_played_at is not None
        and member.last_played_at > _idle_before(ladder, now)
        and member.player.is_active
    )


def drop_idle(ladder: Ladder, now: datetime) -> None:
    """Nobody is idle in the middle of a match, which can last months. The caller holds the lock."""
    playing = Seat.objects.filter(
        player=OuterRef("player"), match__status=MatchStatus.PLAYING, match__rating__ladder=ladder
    )
    is_idle = Q(~Exists(playing), last_played_at__lte=_idle_before(ladder, now))
    if ranks.listed(ladder).filter(is_idle | Q(player__is_active=False)).update(listed=False):
        ranks.recount_all(ladder)


def list_recent(ladder: Ladder, now: datetime) -> None:
    """After the organiser has allowed a longer absence. The caller holds the lock."""
    recent = ladder.members.filter(last_played_at__gt=_idle_before(ladder, now), listed=False)
    recent.filter(status=Status.JOINED, matches__gt=0, player__is_active=True).update(listed=True)
    ranks.recount_all(ladder)


def _idle_before(ladder: Ladder, now: datetime) -> datetime:
    return now - timedelta(days=ladder.idle_days)


def _new_member(ladder: Ladder, player: Player) -> Member:
    if ladder.is_club and ladder.members.count() >= MOST_IN_A_CLUB:
        raise InvalidInput(f"A club ladder takes at most {MOST_IN_A_CLUB:,} members.")
    return ladder.members.create(player=player)


def _set_status(ladder: Ladder, member: Member, status: Status, now: datetime) -> None:
    if member.status == status:
        return
    member.status = status
    member.listed = belongs_on_list(ladder, member, now)
    member.save(update_fields=["status", "listed"])
    Seek.objects.filter(member=member).delete()
    ranks.recount(ladder, [member.rating])


def _audit(
    ladder: Ladder,
    member: Member,
    act: AuditRow.Act,
    before: dict[str, str],
    by: Player,
    reason: str,
    now: datetime,
) -> AuditRow:
    after = {"status": member.status}
    return ladder.audit_rows.create(
        by=by, at=now, act=act, member=member, before=before, after=after, reason=reason
    )


def _tell(ladder: Ladder, row: AuditRow, player: Player, subject: str, body: str) -> None:
    path = ladder.get_absolute_url()
    notices.tell_ladder_news({player.pk: body}, f"invitation {row.pk}", subject, path, row.at)
