import os
import socket
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from liars import environment
from liars.settings.accounts import *  # noqa: F403
from liars.settings.monitoring import *  # noqa: F403

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parents[1]
DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.choice("LIARS_DEBUG", "off", "on") == "on"
POLITE_CALL = environment.choice("LIARS_CALL", "bullshit", "liar") == "liar"
REDIS_URL = environment.redis_url()
BACKUP_PASSPHRASE = os.environ.get("LIARS_BACKUP_PASSPHRASE", "").strip()
PROXY_CHECK = environment.url("LIARS_PROXY_CHECK", "http", "https")

# `liars serve` passes on where it listens, which is the address unless LIARS_URL is set.
PUBLIC_URL = environment.public_url()
_listening = urlsplit(os.environ.get("_LIARS_LISTENING", "http://127.0.0.1:8000"))
_on_every_address = not PUBLIC_URL and _listening.hostname in ("0.0.0.0", "::")
if _on_every_address:
    _listening = _listening._replace(netloc=f"{socket.gethostname()}:{_listening.port}")
SITE_URL = PUBLIC_URL or _listening.geturl()
_host = urlsplit(SITE_URL).hostname or ""
_host = f"[{_host}]" if ":" in _host else _host
ALLOWED_HOSTS = ["*"] if _on_every_address else [_host, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
TRUSTED_PROXIES = environment.proxies()
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SILENCED_SYSTEM_CHECKS = [
        # HSTS for subdomains, and preloading, bind hosts that are not ours: the operator's call.
        "security.W005",
        "security.W021",
        # The proxy redirects to HTTPS. Doing so here would loop behind one that does not send
        # X-Forwarded-Proto.
        "security.W008",
    ]
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# The most that any request may carry. `liars.body_limit` holds all but rosters to far less.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 4 * 1024 * 1024

INSTALLED_APPS = [
    "liars",
    "accounts",
    "games",
    "liars.ops",
    "games.ladders",
    "games.matches",
    "games.moderation",
    "games.notifications",
    "games.tournaments",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "channels",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "liars.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "liars.compression.CompressPages",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "games.api.errors.json_error_pages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.player_time_zone",
    "games.web.account.entrance_limits.EntranceLimits",
]
ROOT_URLCONF = "liars.urls"

# The wheel carries the templates inside this package; a checkout has them beside it.
_wheel_templates = PACKAGE_DIR / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [
            _wheel_templates if _wheel_templates.is_dir() else PACKAGE_DIR.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.display.context",
                "games.web.context.site",
            ],
            "libraries": {
                "table": "games.web.tags",
                "ratings": "games.web.ladders.tags",
                "tournaments": "games.web.tournaments.tags",
            },
        },
    }
]

# Served straight from the packages, so that there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Login throttling counts here: shared by every process, and still up when Redis is down.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "throttle_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
TIME_ZONE = "UTC"
LOCALE_PATHS = [DATA_DIR / "locale"]
LANGUAGE_CODE = environment.language(LOCALE_PATHS)

CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": (
        {
            "BACKEND": "liars.channel_layer.RedisChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
        if REDIS_URL
        else {"BACKEND": "liars.channel_layer.ThreadSafeChannelLayer"}
    )
}

EMAIL_BACKEND = "games.notifications.backend.OutboxBackend"
SMTP = environment.smtp()
MAIL_DIR = DATA_DIR / "mail"
_mail_domain = _host if _host[-1:].isalpha() else "localhost"
DEFAULT_FROM_EMAIL = environment.mail_sender() or f"Liars <liars@{_mail_domain}>"
PUSH_HOSTS = environment.hosts(
    "LIARS_PUSH_HOSTS",
    "fcm.googleapis.com",
    # Chromium's, and that of Chrome's beta and other early releases.
    "jmt17.google.com",
    "*.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
WEBHOOK_HOSTS = environment.hosts(
    "LIARS_WEBHOOK_HOSTS", "discord.com", "*.discord.com", "discordapp.com", "hooks.slack.com"
)
