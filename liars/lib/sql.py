"""For the few reads that every move makes, which are written in SQL for `Manager.raw`.

The ORM takes several times longer to build each of those queries than to run it.
"""

from collections.abc import Sized


def placeholders(values: Sized) -> str:
    """What goes between the brackets of `IN (…)`."""
    return ", ".join(["%s"] * len(values)) or "NULL"
