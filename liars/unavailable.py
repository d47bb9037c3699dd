"""Tells a database that is down, which is worth another try, from a fault of the site's own."""

import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

_RETRY_SECONDS = 2


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception, even one that a middleware raised."""
    if not isinstance(sys.exception(), OperationalError):
        return defaults.server_error(request)
    # Without the request, since its player would be looked up.
    page = render_to_string("503.html")
    return HttpResponse(page, status=503, headers={"Retry-After": _RETRY_SECONDS})
