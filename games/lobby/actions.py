import contextlib
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine import clocks
from games.ladders import access, admission
from games.lobby import challenges, guest_names
from games.lobby.errors import AlreadySeated, NotOpen, RatedBot, TableFull
from games.lobby.plans import TablePlan, admit_to_ladder, check_level, check_may_sit, check_plan
from games.matches import turns
from games.matches.access import check_may_watch, lock, lock_player, own_seat
from games.matches.announce import hint, record_event
from games.matches.errors import Forbidden, InvalidInput
from games.matches.models import Closure, Event, Match, Seat, Status, seat_of
from games.matches.seen import note_visit
from games.notifications import actions as notices


@transaction.atomic
def open_table(host: Player, plan: TablePlan, now: datetime) -> str:
    """Seats the host and the bots, and starts at once if that fills the table."""
    host = lock_player(host)
    check_plan(host, plan, now)
    if plan.ladder:
        admit_to_ladder(plan.ladder, host, plan, now)
    if not plan.refereed:
        challenges.count(host, plan.challenged, now)
    match = _new_match(host, plan, now)
    seats = [
        Seat(match=match, player=host),
        *(Seat(match=match, bot_level=level) for level in plan.bots),
        *(Seat(match=match, player=other, accepted=False) for other in plan.challenged),
    ]
    _seats_changed(match, Seat.objects.bulk_create(seats), now)
    return match.pk


def start_drawn(
    players: Sequence[Player], plan: TablePlan, now: datetime, host: Player | None = None
) -> str:
    """For players whom a ladder, a tournament or a room seats. The caller holds a transaction."""
    match = _new_match(host or players[0], plan, now, drawn=plan.party is None)
    seats = [
        *(Seat(match=match, player=player) for player in players),
        *(Seat(match=match, bot_level=level) for level in plan.bots),
    ]
    turns.start(match, Seat.objects.bulk_create(seats), now)
    return match.pk


@transaction.atomic
def join(match_id: str, player: Player, key: str, now: datetime) -> None:
    """Takes a free seat, or accepts the one held for this player."""
    match, seats = lock(match_id)
    check_may_watch(match, seats, player, key)
    held = seat_of(seats, player)
    if held and held.accepted:
        raise AlreadySeated(_("You already have a seat at this table."))
    _check_open(match)
    player = lock_player(player)
    check_may_sit(match, seats, player, held is not None, now)
    if match.rated:
        admission.admit_joiner(access.lock_for(match_id), player, _seated_people(seats), now)
    guest_names.tell_apart(player, [seat.player for seat in seats if seat.player and seat != held])
    if held:
        held.accepted = True
        held.save(update_fields=["accepted"])
        challenges.forgive(match.host_id, player, now)
        _seats_changed(match, seats, now)
    else:
        _fill_seat(match, seats, Seat(match=match, player=player), now)
    note_visit(match_id, player, now)


@transaction.atomic
def leave(match_id: str, player: Player, now: datetime) -> None:
    """The host cancels the table, another gives up the seat, and the challenged decline."""
    match, seats = lock(match_id)
    seat = own_seat(seats, player)
    _check_open(match)
    if player.pk == match.host_id:
        _close(match, seats, Closure.CANCELLED, now)
    elif not seat.accepted and match.seat_count == 2:
        _close(match, seats, Closure.DECLINED, now)
    else:
        if not seat.accepted:
            notices.tell_of_decline(match, seat, now)
        seat.delete()
        record_event(match, seats, Event.Kind.SEATS if seat.accepted else Event.Kind.DECLINED, now)


@transaction.atomic
def unseat(match_id: str, player: Player, now: datetime) -> None:
    """For somebody who may no longer play there, and so has neither cancelled nor declined."""
    match, seats = lock(match_id)
    seat = own_seat(seats, player)
    _check_open(match)
    if player.pk == match.host_id or (not seat.accepted and match.seat_count == 2):
        _close(match, seats, Closure.LAPSED, now)
    else:
        seat.delete()
        record_event(match, seats, Event.Kind.SEATS, now)


@transaction.atomic
def part(match_id: str, blocker: Player, blocked: Player, now: datetime) -> None:
    """Only a host keeps their seat, or a block would clear anybody out of another's table."""
    match, seats = lock(match_id)
    unwanted = own_seat(seats, blocked)
    if blocker.pk != match.host_id or match.seat_count == 2:
        leave(match_id, blocker, now)
        return
    _check_open(match)
    unwanted.delete()
    record_event(match, seats, Event.Kind.SEATS, now)


@transaction.atomic
def add_bot(match_id: str, player: Player, level: str, now: datetime) -> None:
    match, seats = _lock_as_host(match_id, player)
    if match.rated:
        raise RatedBot
    check_level(level)
    _fill_seat(match, seats, Seat(match=match, bot_level=level), now)
    note_visit(match_id, player, now)


@transaction.atomic
def start_early(match_id: str, player: Player, now: datetime) -> None:
    """Starts with the seats that are filled. Challenges not yet answered lapse."""
    match, seats = _lock_as_host(match_id, player)
    seated = [seat for seat in seats if seat.accepted]
    if len(seated) < match.set_up_game().seat_counts[0]:
        raise InvalidInput(_("You need an opponent first. Invite someone, or add a bot."))
    if match.rated:
        admission.check_early_start(access.lock_for(match_id), _seated_people(seats), now)
    match.seats.filter(accepted=False).delete()
    record_event(match, seats, Event.Kind.SEATS, now)
    turns.start(match, seated, now)
    note_visit(match_id, player, now)


@transaction.atomic
def expire(match_id: str, now: datetime) -> None:
    match, seats = lock(match_id)
    if match.status == Status.OPEN and match.deadline and match.deadline <= now:
        _close(match, seats, Closure.EXPIRED, now)


def rematch(match_id: str, player: Player, now: datetime) -> str:
    """Challenges the same table again, or accepts if one of the others already has."""
    # Two transactions, because none may lock two matches.
    new = _find_or_offer_rematch(match_id, player, now)
    with contextlib.suppress(AlreadySeated):
        join(new.pk, player, new.invitation_key, now)
    return new.pk


@transaction.atomic
def _find_or_offer_rematch(match_id: str, player: Player, now: datetime) -> Match:
    match, seats = lock(match_id)
    if seat_of(seats, player) is None:
        raise Forbidden(_("Only the players can ask for a rematch."))
    if match.party_id:
        raise Forbidden(_("A room’s match has no rematch. The room deals the next one."))
    if match.refereed:
        raise Forbidden(_("A tournament’s match has no rematch."))
    if match.ended_at is None or not match.version:
        raise NotOpen(_("A rematch has to wait until this match has been played."))
    can_sit = Q(status=Status.OPEN) | Q(status=Status.PLAYING, seats__player=player)
    if standing := Match.objects.filter(can_sit, pk=match.rematch_id).first():
        return standing
    plan = TablePlan(
        match.set_up_game(),
        match.seconds_per_move,
        match.private,
        bots=[seat.bot_level for seat in seats if seat.bot_level],
        challenged=[seat.player for seat in seats if seat.player and seat.player != player],
        allows_vacation=match.allows_vacation,
        pauses_weekends=match.pauses_weekends,
        ladder=access.ladder_of(match_id) if match.rated else None,
        coach=match.coach,
        is_rematch=True,
    )
    match.rematch = Match.objects.get(pk=open_table(player, plan, now))
    match.save(update_fields=["rematch"])
    hint(match_id, "seats")
    return match.rematch


def _new_match(host: Player, plan: TablePlan, now: datetime, drawn: bool = False) -> Match:
    expiry = clocks.invitation_expiry(now, plan.seconds_per_move, plan.ladder is not None)
    match = Match.objects.create(
        game=plan.game.key,
        rules=plan.game.rules,
        rules_version=plan.game.version,
        seat_count=plan.game.seat_count,
        seconds_per_move=plan.seconds_per_move,
        private=plan.private,
        allows_vacation=plan.allows_vacation,
        pauses_weekends=plan.pauses_weekends,
        least_reliability=plan.least_reliability,
        refereed=plan.refereed,
        rated=plan.ladder is not None,
        drawn=drawn,
        coach=plan.coach,
        party=plan.party,
        club=plan.club or (plan.ladder.club if plan.ladder else None),
        host=host,
        created_at=now,
        deadline=expiry,
        due_at=expiry,
    )
    if plan.ladder:
        plan.ladder.matches.create(match=match)
    return match


def _seated_people(seats: Sequence[Seat]) -> list[Player]:
    return [seat.player for seat in seats if seat.player and seat.accepted]


def _check_open(match: Match) -> None:
    if match.version:
        raise NotOpen(_("This table has already started."))
    if match.status != Status.OPEN:
        causes: dict[str, str] = {
            Closure.CANCELLED: _("This table is closed: it was cancelled."),
            Closure.DECLINED: _("This table is closed: it was declined."),
            Closure.EXPIRED: _("This table is closed: it has expired."),
        }
        raise NotOpen(causes.get(match.outcome, _("This table is closed.")))


def _lock_as_host(match_id: str, player: Player) -> tuple[Match, list[Seat]]:
    match, seats = lock(match_id)
    if player.pk != match.host_id:
        raise Forbidden(_("Only the host can do that."))
    _check_open(match)
    return match, seats


def _fill_seat(match: Match, seats: list[Seat], seat: Seat, now: datetime) -> None:
    if len(seats) >= match.seat_count:
        raise TableFull(_("Every seat at this table is taken, or held for somebody."))
    seat.save()
    _seats_changed(match, [*seats, seat], now)


def _seats_changed(match: Match, seats: list[Seat], now: datetime) -> None:
    if sum(seat.accepted for seat in seats) == match.seat_count:
        turns.start(match, seats, now)
    else:
        record_event(match, seats, Event.Kind.SEATS, now)


def _close(match: Match, seats: list[Seat], closure: Closure, now: datetime) -> None:
    match.status, match.outcome, match.ended_at = Status.ABORTED, closure, now
    match.deadline = match.due_at = None
    match.save()
    record_event(match, seats, Event.Kind.CLOSED, now)
