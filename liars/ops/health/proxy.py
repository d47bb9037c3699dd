"""Whether visitors can get through the proxy that LIARS_PROXY_CHECK names."""

from contextlib import suppress
from http import HTTPStatus

import requests
from django.conf import settings

from games.matches.models import Heartbeat

# Added to the second between beats, this is still less than the shortest outage.
PATIENCE_SECONDS = 0.75


class ProxyDown(Exception):
    pass


def answers() -> bool:
    assert settings.PROXY_CHECK
    with requests.Session() as session, suppress(requests.RequestException):
        # HTTP_PROXY is for the way out, and this address is on the site's own network.
        session.trust_env = False
        answer = session.get(settings.PROXY_CHECK, timeout=PATIENCE_SECONDS, allow_redirects=False)
        return answer.status_code == HTTPStatus.OK
    return False


def cuts_the_site_off(has_answered: bool) -> bool:
    """A proxy that has never answered is not in use, so visitors must come another way."""
    if has_answered:
        Heartbeat.objects.filter(has_seen_proxy=False).update(has_seen_proxy=True)
        return False
    return Heartbeat.objects.filter(has_seen_proxy=True).exists()
