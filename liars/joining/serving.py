"""Answers for a bundle. Like WhiteNoise, it does so before any session is read."""

from collections.abc import Callable
from urllib.parse import unquote

from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from liars.joining import bundles

_View = Callable[[HttpRequest], HttpResponseBase]
_FOR_GOOD = "public, max-age=31536000, immutable"


def joined_files(get_response: _View) -> _View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        is_reading = request.method in ("GET", "HEAD")
        if not (is_reading and request.path.startswith(bundles.path_prefix())):
            return get_response(request)
        try:
            bundle = bundles.named_by(unquote(request.META.get("QUERY_STRING", "")))
        except (BadSignature, FileNotFoundError):
            return get_response(request)
        # During an upgrade, a page may come from one version and its bundle from another.
        caching = _FOR_GOOD if request.path == bundle.path else "no-store"
        return HttpResponse(bundle.text, bundle.content_type, headers={"Cache-Control": caching})

    return middleware
