"""The names of guests who began to play without being asked for one."""

import secrets

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from accounts.models import Player


def pick() -> str:
    return secrets.choice(_names())


def needs_a_name(user: Player | AnonymousUser) -> bool:
    """Before they meet friends, who would not know them by a given one."""
    return not isinstance(user, Player) or user.guest_name in _names()


def _names() -> list[str]:
    # Translators: names for guests, with commas between. Each takes at most 30 characters.
    names = _(
        "Lucky Otter, Merry Badger, Gentle Heron, Dapper Mole, Sunny Finch, Plucky Hare, "
        "Jolly Walrus, Nimble Lynx, Cosy Panda, Brave Puffin, Clever Wren, Breezy Seal"
    )
    return [name.strip() for name in names.split(",")]
