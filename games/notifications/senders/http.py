"""The one way in which the site posts to an address that a player gave it."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from http import HTTPStatus

import requests
from django.utils.translation import gettext as _

from games.matches.errors import InvalidInput
from games.notifications import hosts
from games.notifications.senders.errors import Gone, Undelivered

TIMEOUT_SECONDS = 10
_LONGEST_WAIT = timedelta(days=1)


def post(
    url: str, allowed: Sequence[str], send: Callable[[requests.Session], requests.Response]
) -> None:
    try:
        # Again, because the operator's list may have changed since the address was saved.
        hosts.check(url, allowed)
    except InvalidInput as refusal:
        raise Undelivered(_("This site no longer sends to that host.")) from refusal
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            response = send(session)
        except requests.TooManyRedirects:
            raise Undelivered(_("It answered with a redirect, which is never followed.")) from None
        except requests.RequestException as error:
            raise Undelivered(
                _("It could not be reached (%(error)s).") % {"error": type(error).__name__}
            ) from None
    status = response.status_code
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        problem = _("It answered %(status)d: the address no longer exists.")
        raise Gone(problem % {"status": status}, url)
    if not HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        raise Undelivered(
            _("It answered %(status)d.") % {"status": status}, _wait_asked_for(response)
        )


def _wait_asked_for(response: requests.Response) -> timedelta:
    try:
        return min(timedelta(seconds=float(response.headers["Retry-After"])), _LONGEST_WAIT)
    except (KeyError, ValueError, OverflowError):
        return timedelta(0)
