"""How far each player has caught up with a table."""

from datetime import datetime

from django.db.models import Q

from accounts.models import Player
from games.matches.models import Partygoer, Seat


def note_visit(match_id: str, player: Player, now: datetime) -> None:
    """They need no notice of what had happened by then."""
    Seat.objects.filter(match=match_id, player=player).update(seen_at=now)


def note_talk_read(match_id: str, player: Player, up_to: datetime) -> None:
    seat = Seat.objects.filter(match=match_id, player=player)
    seat.filter(Q(talk_read_at=None) | Q(talk_read_at__lt=up_to)).update(talk_read_at=up_to)
    seat.filter(Q(seen_at=None) | Q(seen_at__lt=up_to)).update(seen_at=up_to)


def note_party_talk_read(party_id: int, player: Player, up_to: datetime) -> None:
    theirs = Partygoer.objects.filter(party=party_id, player=player)
    theirs.filter(Q(talk_read_at=None) | Q(talk_read_at__lt=up_to)).update(talk_read_at=up_to)


def note_rounds_seen(match_id: str, player: Player, last: int) -> None:
    """The showdowns up to this result number no longer wait for the player."""
    Seat.objects.filter(match=match_id, player=player, seen_round__lt=last).update(seen_round=last)
