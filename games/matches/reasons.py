"""The line that says why: an official's reason, or a reporter's note."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.matches.errors import InvalidInput
from games.rules.phrasing import one_line

LONGEST_REASON = 200


def short_line(text: str) -> str:
    text = one_line(text)
    if len(text) > LONGEST_REASON:
        why = ngettext(
            "That takes at most %(count)d character.",
            "That takes at most %(count)d characters.",
            LONGEST_REASON,
        )
        raise InvalidInput(why % {"count": LONGEST_REASON})
    return text


def checked_reason(reason: str) -> str:
    if not (reason := short_line(reason)):
        raise InvalidInput(_("Give a reason. It is kept on record."))
    return reason
