from games.matches.models.play import (
    ID_PATTERN,
    IS_PLAY,
    Bid,
    Closure,
    Event,
    Match,
    Round,
    Scheduled,
    Seat,
    Status,
    new_invitation_key,
    new_match_id,
    seat_of,
)
from games.matches.models.talk import ChatMessage, Presence
from games.matches.models.time import ClockCredit, Heartbeat, Offer

__all__ = [
    "ID_PATTERN",
    "IS_PLAY",
    "Bid",
    "ChatMessage",
    "ClockCredit",
    "Closure",
    "Event",
    "Heartbeat",
    "Match",
    "Offer",
    "Presence",
    "Round",
    "Scheduled",
    "Seat",
    "Status",
    "new_invitation_key",
    "new_match_id",
    "seat_of",
]
