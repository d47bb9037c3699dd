"""Sockets go to Channels. HTTP goes to Django's WSGI handler, which needs fewer thread hops."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.wsgi import get_wsgi_application

from liars.body_limit import BodyLimit
from liars.ops.logs.errors import log_the_uncaught
from liars.request_threads import RequestThreads

os.environ["DJANGO_SETTINGS_MODULE"] = "liars.settings"
_django: Any = get_wsgi_application()
log_the_uncaught()

from games.live.routing import sockets  # noqa: E402 (these need the apps loaded)
from liars.lifespan import Lifespan  # noqa: E402

_threads = RequestThreads(_django)
_http: Any = BodyLimit(_threads)
_lifespan: Any = Lifespan(_threads.pool)
application = ProtocolTypeRouter({"http": _http, "websocket": sockets, "lifespan": _lifespan})
