"""Sockets go to Channels. HTTP goes to Django's WSGI handler, which needs fewer thread hops."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from liars.body_limit import BodyLimit

os.environ["DJANGO_SETTINGS_MODULE"] = "liars.settings"
_django: Any = get_wsgi_application()

from games.live.routing import sockets  # noqa: E402 (it needs the apps loaded)

_http: Any = BodyLimit(WSGIMiddleware(_django), settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
application = ProtocolTypeRouter({"http": _http, "websocket": sockets})
