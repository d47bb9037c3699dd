"""What is asked of an official's reason, wherever it is given."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

LONGEST_REASON = 200


def objection_to(reason: str) -> str | None:
    if not reason:
        return _("Give a reason. It is kept on record.")
    if len(reason) > LONGEST_REASON:
        why = ngettext(
            "Give a reason of at most %(count)d character.",
            "Give a reason of at most %(count)d characters.",
            LONGEST_REASON,
        )
        return why % {"count": LONGEST_REASON}
    return None
