import os
import socket
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from liars import environment

django_stubs_ext.monkeypatch()

_env = environment.read()

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = environment.data_dir(_env.LIARS_DATA_DIR)
SECRET_KEY = _env.LIARS_SECRET_KEY or environment.stored_key(DATA_DIR / "secret-key")
DEBUG = _env.LIARS_DEBUG == "on"
POLITE_CALL = _env.LIARS_CALL == "liar"
REDIS_URL = _env.REDIS_URL or None
BACKUP_PASSPHRASE = _env.LIARS_BACKUP_PASSPHRASE
PROXY_CHECK = _env.LIARS_PROXY_CHECK

# `liars serve` passes on where it listens, which is the address unless LIARS_URL is set.
PUBLIC_URL = _env.LIARS_URL or None
_listening = urlsplit(os.environ.get("_LIARS_LISTENING", "http://127.0.0.1:8000"))
_on_every_address = not PUBLIC_URL and _listening.hostname in ("0.0.0.0", "::")
if _on_every_address:
    _listening = urlsplit(f"http://{socket.gethostname()}:{_listening.port}")
SITE_URL = PUBLIC_URL or _listening.geturl()
_host = urlsplit(SITE_URL).hostname or ""
_host = f"[{_host}]" if ":" in _host else _host
ALLOWED_HOSTS = ["*"] if _on_every_address else [_host, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
TRUSTED_PROXIES = _env.FORWARDED_ALLOW_IPS
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # For the address to which a provider sends a player back.
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https"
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
# A roster's preview has a box for each of 5,000 rows, and a menu for each of 200 columns.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5300

SOCIALACCOUNT_PROVIDERS = environment.providers(_env)
INSTALLED_APPS = [
    "liars",
    "accounts",
    "games",
    "liars.ops",
    "games.clubs",
    "games.ladders",
    "games.matches",
    "games.moderation",
    "games.notifications",
    "games.rooms",
    "games.tournaments",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    # Always, so that every site has the same tables, and can restore any backup.
    "allauth.socialaccount",
    *(f"allauth.socialaccount.providers.{kind}" for kind in SOCIALACCOUNT_PROVIDERS),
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
    "csp.middleware.CSPMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "liars.compression.CompressPages",
    "liars.joining.serving.joined_files",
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
    "accounts.guest_middleware.renew_guests",
    "accounts.guest_middleware.remember_leavers",
    "games.web.account.sign_in_wall.SignInWall",
    "accounts.guest_middleware.RefuseGuests",
    "games.web.account.entrance_limits.EntranceLimits",
    "games.web.guests.set_aside.SetGuestAside",
]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF, *["https://discord.com"] * ("discord" in SOCIALACCOUNT_PROVIDERS)],
        "frame-ancestors": [NONE],
    }
}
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
                "club_news": "games.web.clubs.news_tags",
                "ratings": "games.web.ladders.tags",
                "tournaments": "games.web.tournaments.tags",
            },
        },
    }
]

# Served straight from the packages, so that there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

DATABASES = {"default": environment.database(_env.DATABASE_URL, DATA_DIR)}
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
LANGUAGE_CODE = environment.language(_env.LIARS_LANGUAGE, LOCALE_PATHS)

_layer: dict[str, Any]
if REDIS_URL:
    # The core layer drops idle sockets, and goes deaf when Redis is emptied.
    _timeouts = {"socket_timeout": 1, "socket_connect_timeout": 1, "health_check_interval": 5}
    _layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, **_timeouts}]},
    }
else:
    # A process subscribes once, so its subscription must never expire.
    _layer = {
        "BACKEND": "channels.layers.InMemoryChannelLayer",
        "CONFIG": {"expiry": sys.maxsize, "group_expiry": sys.maxsize, "capacity": 10_000},
    }
CHANNEL_LAYERS = {"default": _layer}

EMAIL_BACKEND = "games.notifications.backend.OutboxBackend"
SMTP = environment.smtp(_env.EMAIL_URL) if _env.EMAIL_URL else None
MAIL_DIR = DATA_DIR / "mail"
_mail_domain = _host if _host[-1:].isalpha() else "localhost"
DEFAULT_FROM_EMAIL = _env.LIARS_MAIL_FROM or f"liars@{_mail_domain}"
PUSH_HOSTS = _env.LIARS_PUSH_HOSTS
WEBHOOK_HOSTS = _env.LIARS_WEBHOOK_HOSTS

# Accounts, signing in and limits.
RATE_LIMITS = _env.LIARS_RATE_LIMITS == "on"

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# Nobody waits for mail to play. Confirming an address turns on its reminders and reset links.
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_FORMS = {
    "login": "accounts.credential_forms.LoginForm",
    "signup": "accounts.credential_forms.SignupForm",
    "add_email": "accounts.credential_forms.AddEmailForm",
    "change_password": "accounts.credential_forms.ChangePasswordForm",
    "reauthenticate": "accounts.credential_forms.ReauthenticateForm",
    "reset_password": "accounts.credential_forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.credential_forms.ResetPasswordKeyForm",
    "set_password": "accounts.credential_forms.SetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.reset_tokens.ResetTokens"
# This lets several accounts give one address, so that an unconfirmed one reserves nothing.
ACCOUNT_PREVENT_ENUMERATION = "strict"
_ACCOUNT_LIMITS = {
    "login_failed": "5/5m/key",
    "reset_password": "5/m/key",
    # games.web.account.entrance_limits has those for a network address.
    **dict.fromkeys(("signup", "login", "reset_password_from_key")),
    # The adapter limits links to confirm an address, by the two that follow.
    "confirm_email": None,
    "links_from_a_player": "1/3m/key",
    "links_from_a_network": "10/h/key",
}
ACCOUNT_RATE_LIMITS = _ACCOUNT_LIMITS if RATE_LIMITS else False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
# Not by a mailed code: whoever reads a player's mail must not get past the second factor.
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_REAUTHENTICATION_TIMEOUT = 5 * 60

SOCIALACCOUNT_ADAPTER = "accounts.providers.adapter.ProviderAdapter"
# A newcomer chooses the name that others will see.
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_FORMS = {"signup": "accounts.providers.forms.SignupForm"}

SIGN_UP = _env.LIARS_SIGN_UP
OTHER_INVITATIONS = "games.tournaments.newcomers.invited_to"
GUESTS = _env.takes_guests
BOT_NAMES = "games.engine.bots.names.LEVEL_BY_NAME"

# Otherwise a site without mail could have no second factors, and those who had one could never
# change their address.
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_ADAPTER = "accounts.adapter.SecondFactorAdapter"
MFA_FORMS = {
    "activate_totp": "accounts.credential_forms.FirstCodeForm",
    "authenticate": "accounts.credential_forms.CodeForm",
    "reauthenticate": "accounts.credential_forms.ReauthenticateByCodeForm",
}
# A phone's clock may be a step out, and typing takes time.
MFA_TOTP_TOLERANCE = 1

# Logs and metrics.
METRICS_TOKEN = _env.LIARS_METRICS_TOKEN
LOG_FORMAT = _env.LIARS_LOG_FORMAT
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
