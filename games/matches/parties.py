"""Who belongs to a party, and who of them is here."""

from datetime import datetime

from accounts.models import Player
from games.matches.announce import hint_party, recheck_sockets
from games.matches.models import Party, Partygoer, Presence


def add(party: Party, player: Player) -> None:
    party.people.add(player)
    hint_party(party.pk, "people")


def remove(party: Party, player: Player) -> None:
    """They lose its tables and its talk, and the sockets that they have open there."""
    party.people.remove(player)
    recheck_sockets(player.pk)
    hint_party(party.pk, "people")


def includes(party_id: int | None, player: Player | None) -> bool:
    if party_id is None or player is None:
        return False
    return Partygoer.objects.filter(party=party_id, player=player).exists()


def note_seen(party_id: int, player: Player, now: datetime) -> None:
    Partygoer.objects.filter(party=party_id, player=player).update(seen_at=now)


def here(party_id: int, now: datetime) -> set[int]:
    """The keys of those who have its page, or one of its tables, open."""
    sockets = Presence.objects.filter(party=party_id, expires_at__gt=now)
    return set(sockets.values_list("player", flat=True))
