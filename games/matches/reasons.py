"""The line that says why: an official's reason, or a reporter's note."""

from games.matches.errors import InvalidInput
from games.rules.english import one_line

LONGEST_REASON = 200


def short_line(text: str) -> str:
    text = one_line(text)
    if len(text) > LONGEST_REASON:
        raise InvalidInput(f"That takes at most {LONGEST_REASON} characters.")
    return text


def checked_reason(reason: str) -> str:
    if not (reason := short_line(reason)):
        raise InvalidInput("Give a reason. It is kept on record.")
    return reason
