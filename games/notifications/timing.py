"""When a notice should go. It is asked again each time, so settings and clocks may change."""

from datetime import datetime, timedelta

from games.engine.clocks import PAUSES, Deadline
from games.engine.local_time import QuietHours, next_time, quiet_hours
from games.notifications.facts import Fact
from games.notifications.models import Notice, Preferences, Topic

# A player who is at the table answers within this, and needs no notice.
DELAY = timedelta(minutes=2)
# To read a warning and move, before quiet hours or after them.
_TIME_TO_ACT = timedelta(hours=1)


def earliest(notice: Notice) -> datetime:
    return notice.created_at + DELAY if notice.topic else notice.created_at


def time_for(fact: Fact, preferences: Preferences, now: datetime) -> datetime:
    """Now, or a later time at which to ask again."""
    player, topic = preferences.player, fact.notice.topic
    quiet = quiet_hours(player.time_zone, player.quiet_from, player.quiet_until)
    deadline = fact.table.clock if fact.table else None
    at = earliest(fact.notice)
    if topic is None:
        return now
    if deadline and fact.notice.kind == Notice.Kind.LOW_TIME:
        return _warning_time(deadline, quiet, now)
    if deadline and fact.notice.kind == Notice.Kind.STAGE_ENDING and fact.notice.deadline:
        # Nothing that stops a player's clock puts this one off.
        return _warning_time(Deadline(deadline.turn, fact.notice.deadline, ()), quiet, now)
    if deadline and fact.notice.kind == Notice.Kind.YOUR_TURN:
        if fact.table and fact.table.moves_this_turn and fact.table.seen_at:
            # They may still be going through their rounds.
            at = max(at, fact.table.seen_at + DELAY)
        pause_ends = [each.end for each in deadline.credits if each.reason in PAUSES]
        at = max([at, *(end + DELAY for end in pause_ends)])
        if any(end > now for end in pause_ends):
            return min(at, _next_look(deadline, now))
    if fact.offer and fact.notice.kind == Notice.Kind.OFFER_ENDED:
        at = fact.offer.expires_at + DELAY
    if topic == Topic.DAILY_LIST or topic in preferences.digest_topics:
        at = next_time(preferences.digest_time, player.time_zone, at)
    return quiet.after(max(at, now)) if quiet else max(at, now)


def _warning_time(deadline: Deadline, quiet: QuietHours | None, now: datetime) -> datetime:
    low = deadline.turn.low_time
    at, is_held = deadline.when_left(low), deadline.is_held_at(now)
    if is_held and at < now:
        # The clock was low when it stopped, so the warning must come before it starts again.
        at = deadline.at - low
    at = _around_the_night(max(at, now), deadline, quiet, now) if quiet else max(at, now)
    return min(at, _next_look(deadline, now)) if is_held else at


def _around_the_night(
    at: datetime, deadline: Deadline, quiet: QuietHours, now: datetime
) -> datetime:
    last_night = quiet.next_night(deadline.at - _TIME_TO_ACT)
    if now < last_night.start < deadline.at:
        # The morning would be too late.
        at = min(at, max(last_night.start - _TIME_TO_ACT, now))
    night = quiet.night_at(at)
    if night is None:
        return at
    # If the evening has gone, waking the player is still better than letting them lose.
    can_wait = deadline.at - night.end >= min(_TIME_TO_ACT, deadline.turn.low_time)
    return night.end if can_wait else at


def _next_look(deadline: Deadline, now: datetime) -> datetime:
    """A pause or vacation can end at any moment."""
    return now + min(deadline.turn.low_time, timedelta(hours=1))
