"""When a notice should go. It is asked again each time, so settings and clocks may change."""

from datetime import datetime, timedelta

from games.clocks import Deadline, Reason
from games.local_time import QuietHours, next_time, quiet_hours
from games.notifications.facts import Fact
from games.notifications.models import Notice, Preferences, Topic

# A player who is at the table answers within this, and needs no notice.
DELAY = timedelta(minutes=2)
_LOW_SHARE = 0.2
# To read a warning and move, before quiet hours or after them.
_TIME_TO_ACT = timedelta(hours=1)


def earliest(notice: Notice) -> datetime:
    return notice.created_at + DELAY if notice.topic else notice.created_at


def low_time(deadline: Deadline) -> timedelta:
    return timedelta(seconds=deadline.turn.seconds_per_move * _LOW_SHARE)


def time_for(fact: Fact, preferences: Preferences, now: datetime) -> datetime:
    """Now, or a later time at which to ask again."""
    player, topic = preferences.player, fact.notice.topic
    quiet = quiet_hours(player.time_zone, player.quiet_from, player.quiet_until)
    deadline = fact.table.clock if fact.table else None
    at = earliest(fact.notice)
    if topic is None:
        return now
    if deadline and topic == Topic.LOW_TIME:
        return _warning_time(deadline, quiet, now)
    if deadline and topic == Topic.TURN:
        pause_ends = [each.end for each in deadline.credits if each.reason == Reason.PAUSE]
        if any(end > now for end in pause_ends):
            return _next_look(deadline, now)
        at = max([at, *(end + DELAY for end in pause_ends)])
    if topic == Topic.DAILY_LIST or topic in preferences.digest_topics:
        at = next_time(preferences.digest_time, player.time_zone, at)
    at = max(at, now)
    night = quiet.night_at(at) if quiet else None
    return night.end if night else at


def _warning_time(deadline: Deadline, quiet: QuietHours | None, now: datetime) -> datetime:
    if deadline.is_held_at(now):
        return _next_look(deadline, now)
    at = max(deadline.when_left(low_time(deadline)), now)
    night = quiet.night_at(at) if quiet else None
    if night is None:
        return at
    if night.end + _TIME_TO_ACT <= deadline.at:
        return night.end
    # If the evening has gone too, waking the player is better than letting them lose.
    return max(night.start - _TIME_TO_ACT, now)


def _next_look(deadline: Deadline, now: datetime) -> datetime:
    """A pause or vacation can end at any moment."""
    return now + min(low_time(deadline), timedelta(hours=1))
