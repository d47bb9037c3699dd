"""When things fall due. Plain Python: the time always comes in as an argument."""

from datetime import datetime, timedelta

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

SHORTEST_CLOCK = 10
LONGEST_CLOCK = 14 * DAY
DEFAULT_CLOCK = DAY

# A player who is at the table answers within this, and needs no mail.
MAIL_DELAY = timedelta(minutes=2)
_WARNING_SHARE = 0.8
_UNITS = (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1))


def deadline(turn_started: datetime, seconds_per_move: int) -> datetime:
    return turn_started + timedelta(seconds=seconds_per_move)


def is_correspondence(seconds_per_move: int) -> bool:
    """Whether players are expected to go away between moves."""
    return seconds_per_move >= HOUR


def warning_time(turn_started: datetime, seconds_per_move: int) -> datetime:
    return turn_started + timedelta(seconds=seconds_per_move * _WARNING_SHARE)


def invitation_expiry(opened: datetime, seconds_per_move: int) -> datetime:
    """A fast table expires soon: it could otherwise start long after its host has gone."""
    return opened + (
        timedelta(days=7) if is_correspondence(seconds_per_move) else timedelta(hours=1)
    )


def in_words(seconds: int, most_units: int = len(_UNITS)) -> str:
    """A duration such as "1 day 12 hours", rounded down to its largest units."""
    parts: list[str] = []
    for unit, length in _UNITS:
        count, seconds = divmod(seconds, length)
        if count or parts:
            parts.append(f"{count} {unit}{'s' * (count != 1)}" if count else "")
    return " ".join(filter(None, parts[:most_units])) or "0 seconds"
