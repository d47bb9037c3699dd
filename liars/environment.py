"""Reads the environment. A bad value stops the start with a sentence that names it."""

import difflib
import ipaddress
import logging
import os
import re
import secrets
import ssl
import tempfile
from email.utils import getaddresses
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import platformdirs
import redis
from environ.environ import Env
from filelock import FileLock

from liars.postgresql.connection import Connection

logger = logging.getLogger(__name__)


class BadSetting(SystemExit):
    """An exit, because Django defers ImproperlyConfigured and then buries it in a traceback."""


NAMES = (
    *("DATABASE_URL", "EMAIL_URL", "FORWARDED_ALLOW_IPS", "LIARS_CALL", "LIARS_DATA_DIR"),
    *("LIARS_DEBUG", "LIARS_LANGUAGE", "LIARS_LOG_FORMAT", "LIARS_MAIL_FROM"),
    *("LIARS_METRICS_TOKEN", "LIARS_PUSH_HOSTS", "LIARS_RATE_LIMITS", "LIARS_SECRET_KEY"),
    *("LIARS_SIGN_UP", "LIARS_URL", "LIARS_WEBHOOK_HOSTS", "REDIS_URL"),
    *("LIARS_BACKUP_PASSPHRASE", "LIARS_PROXY_CHECK"),
)
_PREFIX = "LIARS_"
# The manual's example of a bot reads this one, often in the same shell.
_NOT_FOR_THE_SITE = ("LIARS_TOKEN",)
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
_HOST_ENTRY = re.compile(r"(\*\.)?[a-z0-9.-]+|https?://[a-z0-9.-]+(:[0-9]{1,5})?/?")
_SITE_HOST = re.compile(r"([a-z0-9-]+(\.[a-z0-9-]+)*|\[[0-9a-f:.]+\])(:[1-9][0-9]*)?")
_MAILBOX = r"[A-Za-z0-9.!#$%&'*+/=?^_`{|}~-]+@[\w-]+(\.[\w-]+)*"
_SENDER = re.compile(rf"{_MAILBOX}|[^<>\r\n]*<{_MAILBOX}>")
# The same as `check --deploy` asks for.
_SHORTEST_KEY, _FEWEST_DIFFERENT_IN_KEY = 50, 5
_LONGEST_DATABASE_NAME = 63


def warn_of_mistyped_names() -> None:
    """Call it once the log is set up."""
    # Without the prefix, which would make them all seem alike.
    real = {name.removeprefix(_PREFIX): name for name in NAMES}
    for name in sorted(os.environ.keys() - {*NAMES, *_NOT_FOR_THE_SITE}):
        if name.upper().startswith(_PREFIX):
            [nearest] = difflib.get_close_matches(name[len(_PREFIX) :].upper(), real, 1, cutoff=0)
            logger.warning(
                "%s is not a setting, and is ignored. The nearest is %s.", name, real[nearest]
            )


def choice(name: str, *allowed: str) -> str:
    """One of the allowed words. The first is the default."""
    value = os.environ.get(name, "").strip().lower() or allowed[0]
    if value not in allowed:
        raise BadSetting(f"{name} must be {' or '.join(allowed)}, not {value!r}.")
    return value


def language(folders: list[Path]) -> str:
    """English, or a language with a compiled catalogue. Django's own would half-translate pages."""
    found = {
        path.parents[1].name.lower().replace("_", "-")
        for folder in folders
        for path in folder.glob("*/LC_MESSAGES/django.mo")
    }
    return choice("LIARS_LANGUAGE", "en", *sorted(found - {"en"}))


def url(name: str, *schemes: str) -> str | None:
    value = os.environ.get(name, "").strip()
    if not value:
        return None
    # The value stays out of these messages, because it may hold a password.
    try:
        parts = urlsplit(value)
        _ = parts.port
    except ValueError:
        raise BadSetting(f"{name} has a malformed host or port.") from None
    if parts.scheme not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise BadSetting(f"{name} must start with {starts}.")
    if "@" in parts.path or "#" in value:
        raise BadSetting(f"{name} has a stray @ or #: in a password, write / as %2F and # as %23.")
    return value


def public_url() -> str | None:
    value = url("LIARS_URL", "http", "https")
    if value is None:
        return None
    parts = urlsplit(value.lower())
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise BadSetting("LIARS_URL must be an address without a path, as in https://example.org.")
    if not _SITE_HOST.fullmatch(parts.netloc):
        raise BadSetting("LIARS_URL must have a host made of a to z, digits, dots and hyphens.")
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(default_port)}"


def redis_url() -> str | None:
    value = url("REDIS_URL", "redis", "rediss")
    if value is None:
        return None
    parts = urlsplit(value)
    if not parts.hostname or not re.fullmatch("/?[0-9]*", parts.path):
        raise BadSetting("REDIS_URL must have a host and a number, as in redis://host:6379/0.")
    try:
        # This opens nothing yet.
        redis.ConnectionPool.from_url(value).make_connection()
    except (TypeError, ValueError, redis.RedisError):
        raise BadSetting("REDIS_URL has an option, after its ?, that Redis cannot take.") from None
    return _verifying(value) if parts.scheme == "rediss" else value


def _verifying(redis_url: str) -> str:
    """Celery checks no certificate unless the URL says so. Every client reads these options."""
    parts = urlsplit(redis_url)
    options = parse_qs(parts.query)
    for path in options.get("ssl_ca_certs", []):
        try:
            ssl.create_default_context(cafile=path)
        except OSError:
            raise BadSetting(f"REDIS_URL: no PEM certificate can be read from {path}.") from None
    if "ssl_cert_reqs" in options:
        return redis_url
    return f"{redis_url.rstrip('?&')}{'&' if parts.query else '?'}ssl_cert_reqs=required"


def proxies() -> list[str]:
    """The addresses whose X-Forwarded-For and X-Forwarded-Proto are believed."""
    entries = os.environ.get("FORWARDED_ALLOW_IPS", "").lower().replace(",", " ").split()
    if entries == ["none"]:
        return []
    if entries == ["*"]:
        return entries
    for entry in entries:
        try:
            ipaddress.ip_network(entry)
        except ValueError:
            raise BadSetting(
                f"FORWARDED_ALLOW_IPS takes entries like 10.0.0.2 or 10.0.0.0/8, not {entry!r}."
            ) from None
    return entries or ["127.0.0.1", "::1"]


def mail_sender() -> str | None:
    value = os.environ.get("LIARS_MAIL_FROM", "").strip()
    if value and not (_SENDER.fullmatch(value) and len(getaddresses([value])) == 1):
        raise BadSetting("LIARS_MAIL_FROM must be one address, as in Liars <liars@example.org>.")
    return value or None


def hosts(name: str, *default: str) -> tuple[str, ...]:
    """Hosts, `*.domains` or whole origins, with commas or spaces between. `none` allows none."""
    entries = os.environ.get(name, "").lower().replace(",", " ").split()
    if entries == ["none"]:
        return ()
    for entry in entries:
        if not _HOST_ENTRY.fullmatch(entry):
            raise BadSetting(
                f"{name} takes entries like example.org, *.example.org or "
                f"http://example.org:8065, not {entry!r}."
            )
    return tuple(entry.rstrip("/") for entry in entries) or default


def data_dir() -> Path:
    chosen = os.environ.get("LIARS_DATA_DIR") or platformdirs.user_data_dir("liars", False)
    try:
        folder = Path(chosen).expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting(f"LIARS_DATA_DIR: cannot use {chosen}: {error.strerror}.") from None
    except RuntimeError:
        raise BadSetting(f"LIARS_DATA_DIR: cannot work out where {chosen} is.") from None
    return folder


def secret_key(folder: Path) -> str:
    key = os.environ.get("LIARS_SECRET_KEY")
    if not key:
        return _stored_key(folder / "secret-key")
    if len(key) < _SHORTEST_KEY or len(set(key)) < _FEWEST_DIFFERENT_IN_KEY:
        raise BadSetting(
            f"LIARS_SECRET_KEY must be at least {_SHORTEST_KEY} random characters, "
            "as from `openssl rand -hex 32`."
        )
    return key


def _stored_key(path: Path) -> str:
    """Made on the first start. Processes that start together agree on one."""
    try:
        if not path.exists():
            _make_key(path)
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        raise BadSetting(f"LIARS_DATA_DIR: cannot use {path}: {error.strerror}.") from None
    if not key:
        raise BadSetting(f"LIARS_DATA_DIR: {path} is empty, so delete it to have a new key made.")
    return key


def _make_key(path: Path) -> None:
    with FileLock(path.with_suffix(".lock")):
        if path.exists():
            return
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
        # Windows renames only a file that is closed.
        Path(draft.name).replace(path)


def database(folder: Path) -> dict[str, Any]:
    if value := url("DATABASE_URL", "postgres", "postgresql"):
        config: dict[str, Any] = Env.db_url_config(value)
        if not 0 < len(config["NAME"]) <= _LONGEST_DATABASE_NAME:
            raise BadSetting(
                "DATABASE_URL must end in a database's name of at most "
                f"{_LONGEST_DATABASE_NAME} characters, as in postgres://user:password@host/liars."
            )
        pool: dict[str, Any] = {"min_size": 1, "max_size": 20, "timeout": 10}
        # Start afresh, or the pool's tries would be minutes apart by the end of a long outage.
        pool |= {"reconnect_timeout": 2, "reconnect_failed": lambda failed: failed.check()}
        pool |= {"connection_class": Connection}
        config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool}
        return {**config, "ENGINE": "liars.postgresql"}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "liars.sqlite3",
        "OPTIONS": {
            # SQLite has no row locks, so every transaction takes the write lock as it begins.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def smtp() -> dict[str, Any] | None:
    value = url("EMAIL_URL", *_SMTP_PORTS)
    if value is None:
        return None
    config = Env.email_url_config(value)
    if not config["EMAIL_HOST"]:
        raise BadSetting("EMAIL_URL must have a host, as in smtp+tls://user:password@host:587.")
    return {
        "host": config["EMAIL_HOST"],
        "port": config["EMAIL_PORT"] or _SMTP_PORTS[urlsplit(value).scheme],
        "username": config["EMAIL_HOST_USER"],
        "password": config["EMAIL_HOST_PASSWORD"],
        "use_tls": config.get("EMAIL_USE_TLS", False),
        "use_ssl": config.get("EMAIL_USE_SSL", False),
        "timeout": 20,
    }
