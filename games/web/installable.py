"""What a browser needs to install the site as an app."""

import re
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import site

_ICON_SIZES = (192, 512)
_IMPORT = re.compile(r'importScripts\("/static/(.+)"\);')


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in _ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": site.name(),
        "description": _("Bluffing card games, a move at a time"),
        "start_url": "/",
        "display": "standalone",
        "theme_color": "#24150e",
        "background_color": "#24150e",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@never_cache
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """From the root, because a worker's scope is the folder that it is served from."""
    return HttpResponse(_with_imports("service-worker.js"), "text/javascript")


def _with_imports(script: str) -> str:
    """Each import would cost a first visit one more request."""
    source = Path(str(finders.find(script))).read_text("utf-8")
    return _IMPORT.sub(lambda statement: _with_imports(statement[1]), source)
