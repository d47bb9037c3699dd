"""The line that says why: an official's reason, or a reporter's note."""

from accounts.reasons import objection_to
from games.matches.errors import InvalidInput
from games.rules.phrasing import one_line


def checked_reason(reason: str) -> str:
    reason = one_line(reason)
    if objection := objection_to(reason):
        raise InvalidInput(objection)
    return reason


def short_line(text: str) -> str:
    """A reason that may be left out."""
    return one_line(text) and checked_reason(text)
