"""A small directory of players, and short ways to read a roster against it."""

import pytest

from games.engine.rosters.errors import BadRoster
from tests.support.rosters import read_roster

MEMBERS = ("ada", "bo", "cy", "dee", "1", "2", "1001", "1002")


class Club:
    """Each member's address is their name at example.org. Keys start at 0."""

    def __init__(self, members=MEMBERS):
        self.keys = {name: key for key, name in enumerate(members)}
        self.asked = []

    def by_name(self, names):
        self.asked.append(set(names))
        return {name: key for name, key in self.keys.items() if name in names}

    def by_address(self, addresses):
        self.asked.append(set(addresses))
        everyone = {f"{name}@example.org": key for name, key in self.keys.items()}
        return {address: key for address, key in everyone.items() if address in addresses}


def read(data, also=()):
    return read_roster(data.encode() if isinstance(data, str) else data, Club((*MEMBERS, *also)))


def entered(data, also=()):
    """Such as "ada#2 bo zoe@new.org", where 2 is a seed."""
    members = (*MEMBERS, *also)
    return " ".join(
        (line.address if line.player is None else members[line.player])
        + (f"#{line.seed}" if line.seed else "")
        for line in read(data, also)
    )


def refusal(data, also=()):
    with pytest.raises(BadRoster) as raised:
        read(data, also)
    return str(raised.value)
