"""How far a player has got in a knockout."""

from typing import NamedTuple


class Progress(NamedTuple):
    """Greater is better."""

    is_alive: bool
    # The last stage at which they sat or were due. It does not part those who are alive.
    stage: int = 0
    # At a final of more than two: minus their place.
    finish: int = 0


ALIVE = Progress(is_alive=True)
NEVER_SEATED = Progress(is_alive=False)
