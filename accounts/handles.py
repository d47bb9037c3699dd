"""What stands for a player in an address: a username, or else a key with a signature.

Guests and former players have no username to show. The signature keeps anybody from counting
through the keys, to learn who plays in private rooms.
"""

import re

from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import NAME_PATTERN, Player
from accounts.names import GuestName

_SIGNED_KEY = re.compile(r"~([0-9]{1,18})-[0-9a-f]+")


def is_username(name: str) -> bool:
    """A guest's name may look like one, and be somebody else's."""
    return not isinstance(name, GuestName) and bool(NAME_PATTERN.match(name))


def handle_of(name: str, key: int) -> str:
    return name if is_username(name) else _signed(key)


def player_at(handle: str) -> Player | None:
    """A guest's handle still finds them once they have signed up, or gone."""
    found = _SIGNED_KEY.fullmatch(handle)
    if found is None:
        return Player.objects.named(handle)
    key = int(found[1])
    is_genuine = constant_time_compare(handle, _signed(key))
    return Player.objects.filter(pk=key).first() if is_genuine else None


def _signed(key: int) -> str:
    return f"~{key}-{salted_hmac('handle', str(key), algorithm='sha256').hexdigest()[:16]}"
