"""The admin site. It changes things only through the same actions as every other way in."""

from games.admin import (
    audit,
    clocks,
    club_events,
    clubs,
    ladders,
    matches,
    outbox,
    rooms,
    talk,
    tournaments,
)

__all__ = [
    "audit",
    "clocks",
    "club_events",
    "clubs",
    "ladders",
    "matches",
    "outbox",
    "rooms",
    "talk",
    "tournaments",
]
