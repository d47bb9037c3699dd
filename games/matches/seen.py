"""How far each player has caught up."""

from datetime import datetime

from django.db.models.functions import Greatest

from accounts.models import Player
from games.matches.models import Seat


def mark_seen(match_id: str, player: Player, round_number: int, now: datetime) -> None:
    """The reveals up to this round no longer wait for the player, nor does the chat so far."""
    Seat.objects.filter(match=match_id, player=player).update(
        seen_round=Greatest("seen_round", round_number), seen_at=now
    )
