"""Whether a notice is still true. It works from views without cards, so it can leak none."""

from dataclasses import dataclass
from datetime import datetime

from accounts import clubs
from accounts.models import Player
from accounts.relations import unheard_by
from games.engine.clocks import Credit, Deadline, Reason
from games.matches import chat, orders, vacations
from games.matches.errors import NotFound
from games.matches.models import Offer, Status
from games.matches.queries import offers_at, own_offer, standing_offer, table_for
from games.matches.table_view import TableView
from games.notifications.models import Fate, Notice

Kind = Notice.Kind


@dataclass(frozen=True)
class Fact:
    """A notice that is true, with what is needed to time it and to word it."""

    notice: Notice
    table: TableView | None = None
    line: chat.ChatLine | None = None
    offer: Offer | None = None
    pause: Credit | None = None
    vacation_end: datetime | None = None
    reason: str = ""


def fact_of(notice: Notice, player: Player, now: datetime) -> Fact | None:
    if not player.is_active:
        return None
    if notice.club_id and not clubs.is_member(notice.club_id, player):
        return None
    if not _hears(player, notice.sender_id, now):
        return Fact(notice) if notice.reason else None
    if notice.kind == Kind.REPORT and not player.moderates:
        return None
    if notice.kind == Kind.VACATION:
        end = vacations.ends_at(player, now)
        return Fact(notice, vacation_end=end) if end else None
    if notice.match_id is None:
        return Fact(notice, reason=notice.reason)
    check = _about_an_offer if notice.kind in (Kind.OFFER, Kind.OFFER_ENDED) else _at_the_table
    try:
        return check(notice, player, table_for(notice.match_id, player), now)
    except NotFound:
        return None


def is_outdated(notice: Notice, deadline: Deadline) -> bool:
    """Whether the deadline has moved so far past the one that it gave, that another is owed."""
    return bool(notice.deadline and deadline.at - notice.deadline >= deadline.turn.low_time)


def _hears(player: Player, sender: int | None, now: datetime) -> bool:
    return sender is None or not unheard_by(player, now).filter(pk=sender).exists()


def _says_more(notice: Notice, deadline: Deadline) -> bool:
    """Than what the player has been told of this turn. A pause or vacation may change nothing."""
    same = {"match": notice.match_id, "version": notice.version, "kind": notice.kind}
    told = Notice.objects.filter(pk__lt=notice.pk, fate=Fate.SENT, **same)
    if notice.kind == Kind.LOW_TIME and is_outdated(notice, deadline):
        return False
    return all(is_outdated(each, deadline) for each in told)


def _is_stage_news(notice: Notice, table: TableView) -> bool:
    """A deadline that has hardly moved is the same one, of which a player is warned once."""
    if not (table.you_are_in and table.stage_deadline and table.clock and notice.deadline):
        return False
    same_from = table.stage_deadline - table.clock.turn.low_time
    alike = Notice.objects.filter(player=notice.player_id, match=table.id, kind=notice.kind)
    told = alike.filter(pk__lt=notice.pk, fate=Fate.SENT, deadline__gt=same_from)
    return notice.deadline > same_from and not told.exists()


def _own_pause(table: TableView, now: datetime) -> Credit | None:
    stops = table.clock.stops_at(now) if table.clock else []
    return next((s for s in stops if s.reason in (Reason.PAUSE, Reason.OFFICIAL_PAUSE)), None)


def _at_the_table(notice: Notice, player: Player, table: TableView, now: datetime) -> Fact | None:
    # Whoever has done something at the table since has seen it there.
    is_news = table.seen_at is None or table.seen_at < notice.created_at
    line = pause = None
    match notice.kind:
        case Kind.YOUR_TURN | Kind.LOW_TIME:
            is_same_turn = table.your_turn and table.turn_version == notice.version
            is_true = is_same_turn and table.clock is not None and _says_more(notice, table.clock)
            is_true &= notice.kind == Kind.YOUR_TURN or not table.stage_ends_first
        case Kind.NUDGE:
            is_same_turn = table.your_turn and table.turn_version == notice.version
            is_true = is_same_turn and not orders.will_answer(table, player)
        case Kind.PAUSED:
            pause = _own_pause(table, now)
            is_true = is_news and pause is not None and pause.start < notice.created_at
        case Kind.DECLINED:
            is_true = is_news and table.status == Status.OPEN and table.free_seats > 0
        case Kind.CHALLENGE:
            is_true = table.you_are_challenged and now < (table.deadline or now)
        case Kind.RESUMING:
            is_paused_again = table.clock is not None and table.clock.is_open_ended_at(now)
            is_true = is_news and table.you_are_in and not is_paused_again
        case Kind.STARTED:
            is_true = is_news and table.status == Status.PLAYING
        case Kind.ENDED | Kind.RATED:
            is_true = is_news
        case Kind.MENTION:
            line = chat.line(table.id, player, notice.mention_id or 0)
            is_true = is_news and line is not None
        case _:
            is_true = notice.kind != Kind.STAGE_ENDING or _is_stage_news(notice, table)
    return Fact(notice, table, line, pause=pause) if is_true else None


def _about_an_offer(notice: Notice, player: Player, table: TableView, now: datetime) -> Fact | None:
    if notice.kind == Kind.OFFER:
        offer = standing_offer(table.id, now)
        is_true = offer and table.you_are_in and table.you not in offer.agreed
    else:
        offer = own_offer(offers_at(table.id), table, now)
        is_true = offer and _hears(player, offer.declined_by_id, now)
    is_the_same = offer and notice.occasion.endswith(f":{offer.pk}")
    return Fact(notice, table, offer=offer) if is_true and is_the_same else None
