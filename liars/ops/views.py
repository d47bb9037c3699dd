"""The two pages that programs watch the site by, and the page for a server error."""

import sys

from django.conf import settings
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import generate_latest

from liars.ops.health import storage
from liars.ops.metrics import SiteMetrics

_RETRY_SECONDS = 2
_TEXT = "text/plain; charset=utf-8"
_PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8"


def healthz(request: HttpRequest) -> HttpResponse:
    """A move needs a database that can store it, and nothing else."""
    if storage.takes_writes():
        return HttpResponse("ok\n", "text/plain")
    why = _("The database is down, full or read-only.")
    return HttpResponse(f"{why}\n", _TEXT, status=503)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token, settings.METRICS_TOKEN):
        how = _("Send LIARS_METRICS_TOKEN as “Authorization: Bearer TOKEN”.") + "\n"
        return HttpResponse(how, _TEXT, status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(SiteMetrics(timezone.now())), _PROMETHEUS_TEXT)


def server_error(request: HttpRequest) -> HttpResponse:
    """A database that is down gets a 503, since the request is worth another try."""
    # Django calls this while it handles the exception, even one that a middleware raised.
    if not isinstance(sys.exception(), OperationalError):
        return defaults.server_error(request)
    # Without the request, since its player would be looked up.
    page = render_to_string("503.html")
    return HttpResponse(page, status=503, headers={"Retry-After": _RETRY_SECONDS})
