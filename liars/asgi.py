"""Sockets go to Channels. HTTP goes to Django's WSGI handler, which needs fewer thread hops."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.core.wsgi import get_wsgi_application

from liars.answered_requests import AnsweredRequests
from liars.body_limit import BodyLimit
from liars.ops.logs.redaction import log_the_uncaught

os.environ["DJANGO_SETTINGS_MODULE"] = "liars.settings"
_django: Any = get_wsgi_application()
log_the_uncaught()

from games.live.routing import sockets  # noqa: E402 (these need the apps loaded)
from liars.lifespan import Lifespan  # noqa: E402

# A queue of size 0 has no bound, so a client that reads slowly holds no thread.
_wsgi: Any = WSGIMiddleware(_django, workers=10, send_queue_size=0)
_answered = AnsweredRequests(_wsgi)
_http: Any = BodyLimit(_answered)
_lifespan: Any = Lifespan(_wsgi.executor, _answered)
application = ProtocolTypeRouter({"http": _http, "websocket": sockets, "lifespan": _lifespan})
