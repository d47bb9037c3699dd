"""Who has a table, or a party's page, open."""

from datetime import datetime, timedelta

from accounts.models import Player
from games.matches.announce import hint, hint_party
from games.matches.models import Presence
from liars.lib import sql

RENEW_SECONDS = 60
_LIFETIME = timedelta(seconds=2.5 * RENEW_SECONDS)


def renew(
    socket: str, match_id: str | None, player: Player, now: datetime, party_id: int | None = None
) -> None:
    place = {"match_id": match_id, "party_id": party_id}
    _, arrived = Presence.objects.update_or_create(
        socket=socket, defaults={**place, "player": player, "expires_at": now + _LIFETIME}
    )
    if arrived:
        _tell(match_id, party_id)


def prolong(sockets: set[str], now: datetime) -> set[str]:
    """Renews many at once, and returns those that have no row to renew."""
    rows = Presence.objects.filter(socket__in=sockets)
    if rows.update(expires_at=now + _LIFETIME) == len(sockets):
        return set()
    return sockets - set(rows.values_list("socket", flat=True))


def depart(socket: str, match_id: str | None, party_id: int | None = None) -> None:
    Presence.objects.filter(socket=socket).delete()
    _tell(match_id, party_id)


def _tell(match_id: str | None, party_id: int | None) -> None:
    if party_id:
        hint_party(party_id, "presence")
    elif match_id:
        hint(match_id, "presence")


def forget_lapsed(now: datetime) -> None:
    Presence.objects.filter(expires_at__lte=now).delete()


def present_keys(match_id: str, now: datetime) -> set[int]:
    query = "SELECT player_id FROM matches_presence WHERE match_id = %s AND expires_at > %s"
    return {key for (key,) in sql.rows(query, [match_id, now])}
