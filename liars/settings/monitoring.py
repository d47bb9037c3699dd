"""Logs and metrics."""

import os
import re

from liars import environment

METRICS_TOKEN = os.environ.get("LIARS_METRICS_TOKEN", "").strip()
if METRICS_TOKEN and not re.fullmatch(r"[A-Za-z0-9._~+/=-]{16,200}", METRICS_TOKEN):
    raise environment.BadSetting(
        "LIARS_METRICS_TOKEN must be 16 to 200 letters, digits or any of ._~+/=- "
        "(`openssl rand -hex 16` makes one)."
    )

LOG_FORMAT = environment.choice("LIARS_LOG_FORMAT", "text", "json")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "liars.ops.logs.formats.Text"},
        "json": {"()": "liars.ops.logs.formats.Json"},
    },
    "filters": {"outages": {"()": "liars.ops.logs.outages.OneLineAnOutage"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": LOG_FORMAT,
            "filters": ["outages"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "games": {"level": "INFO"},
        "liars": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # It warns of every try to reconnect.
        "psycopg.pool": {"level": "ERROR"},
    },
}
