from games.matches.models.events import IS_PLAY, Event
from games.matches.models.lineage import Lineage
from games.matches.models.parties import Party, Partygoer
from games.matches.models.play import (
    ID_PATTERN,
    Closure,
    Match,
    Ruling,
    Seat,
    Status,
    new_invitation_key,
    new_match_id,
    seat_of,
)
from games.matches.models.rounds import Bid, Round
from games.matches.models.scheduled import Scheduled
from games.matches.models.talk import ChatMessage, Presence
from games.matches.models.time import ClockCredit, Heartbeat, Offer

# Not translated: names of classes.
__all__ = [
    "ID_PATTERN",
    "IS_PLAY",
    "Bid",
    "ChatMessage",
    "ClockCredit",
    "Closure",
    "Event",
    "Heartbeat",
    "Lineage",
    "Match",
    "Offer",
    "Party",
    "Partygoer",
    "Presence",
    "Round",
    "Ruling",
    "Scheduled",
    "Seat",
    "Status",
    "new_invitation_key",
    "new_match_id",
    "seat_of",
]
