"""Who has the table open, and how far each player has caught up with it."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.db.models.functions import Greatest

from accounts.models import Player
from games.matches.announce import hint
from games.matches.models import Presence, Seat

RENEW_SECONDS = 60
_LIFETIME = timedelta(seconds=2.5 * RENEW_SECONDS)


def renew(socket: str, match_id: str, player: Player, now: datetime) -> None:
    _, arrived = Presence.objects.update_or_create(
        socket=socket,
        defaults={"match_id": match_id, "player": player, "expires_at": now + _LIFETIME},
    )
    if arrived:
        hint(match_id, "presence")


def prolong(sockets: set[str], now: datetime) -> set[str]:
    """Renews many at once, and returns those that have no row to renew."""
    rows = Presence.objects.filter(socket__in=sockets)
    if rows.update(expires_at=now + _LIFETIME) == len(sockets):
        return set()
    return sockets - set(rows.values_list("socket", flat=True))


def depart(socket: str, match_id: str) -> None:
    Presence.objects.filter(socket=socket).delete()
    hint(match_id, "presence")


def forget_lapsed(now: datetime) -> None:
    Presence.objects.filter(expires_at__lte=now).delete()


def present_names(match_id: str, now: datetime) -> set[str]:
    players = Player.objects.raw(
        "SELECT id, username FROM accounts_player WHERE id IN"
        " (SELECT player_id FROM matches_presence WHERE match_id = %s AND expires_at > %s)",
        [match_id, now],
    )
    return {player.username for player in players}


def mark_talk_read(match_id: str, player: Player, up_to: datetime) -> None:
    seat = Seat.objects.filter(match=match_id, player=player)
    seat.filter(Q(seen_at=None) | Q(seen_at__lt=up_to)).update(seen_at=up_to)


def mark_seen(match_id: str, player: Player, round_number: int, now: datetime) -> None:
    """The reveals up to this round no longer wait for the player, nor does the chat so far."""
    Seat.objects.filter(match=match_id, player=player).update(
        seen_round=Greatest("seen_round", round_number), seen_at=now
    )


def mark_rounds_seen(match_id: str, player: Player, last: int) -> None:
    """The showdowns up to this round no longer wait for the player."""
    Seat.objects.filter(match=match_id, player=player, seen_round__lt=last).update(seen_round=last)
