"""The two pages that programs watch the site by."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import generate_latest

from liars.ops.health import storage
from liars.ops.metrics import SiteMetrics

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
