from games.ladders.models import LONGEST_REASON
from games.matches.errors import InvalidInput
from games.rules.english import one_line


def checked_reason(reason: str) -> str:
    reason = one_line(reason)
    if not 0 < len(reason) <= LONGEST_REASON:
        raise InvalidInput(f"Give a reason, of up to {LONGEST_REASON} characters. It is kept.")
    return reason
