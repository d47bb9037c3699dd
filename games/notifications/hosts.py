"""Players give us addresses to post to, so only the operator's list of hosts is trusted."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.matches.errors import InvalidInput
from games.notifications.models import LONGEST_URL
from games.rules.phrasing import listed

# Far stricter than a URL parser, so that no two parsers can disagree about the host.
_URL = re.compile(r"(?P<origin>https?://[A-Za-z0-9.-]+(:[0-9]{1,5})?)/[!$-\[\]-~]*")


def check(url: str, allowed: Sequence[str]) -> None:
    """An entry is a host or `*.domain`, for HTTPS on its usual port, or else a whole origin."""
    if len(url) > LONGEST_URL:
        raise InvalidInput(
            _("An address takes at most %(most)d characters.") % {"most": LONGEST_URL}
        )
    parts = _URL.fullmatch(url)
    if parts is None:
        raise InvalidInput(_("That is not a whole address, such as https://host.example/path."))
    if not allowed:
        raise InvalidInput(_("This site’s operator has switched these notices off."))
    if not any(_matches(parts["origin"].lower(), entry) for entry in allowed):
        hosts = listed(allowed, "or")
        raise InvalidInput(_("This site sends only to %(hosts)s, by HTTPS.") % {"hosts": hosts})


def _matches(origin: str, entry: str) -> bool:
    if entry.startswith("*."):
        return origin.startswith("https://") and origin.endswith(entry[1:])
    return origin in (entry, f"https://{entry}")
