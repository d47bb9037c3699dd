"""Reads the environment. A bad value stops the start with a sentence that names it."""

import os
import re
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs
from environ.environ import Env


class BadSetting(SystemExit):
    """An exit, because Django defers ImproperlyConfigured and then buries it in a traceback."""


_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
_HOST_ENTRY = re.compile(r"(\*\.)?[a-z0-9.-]+|https?://[a-z0-9.-]+(:[0-9]{1,5})?/?")


def choice(name: str, *allowed: str) -> str:
    """One of the allowed words. The first is the default."""
    value = os.environ.get(name, "").strip().lower() or allowed[0]
    if value not in allowed:
        raise BadSetting(f"{name} must be {' or '.join(allowed)}, not {value!r}.")
    return value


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
    return value


def public_url() -> str | None:
    value = url("LIARS_URL", "http", "https")
    if value is None:
        return None
    parts = urlsplit(value.lower())
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise BadSetting("LIARS_URL must be an address without a path, as in https://example.org.")
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(default_port)}"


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
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting(f"LIARS_DATA_DIR: cannot use {folder}: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    """The site's key, made on the first start. Processes that start together agree on one."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.link(draft.name, path)
    except FileExistsError:
        pass
    except OSError as error:
        raise BadSetting(f"LIARS_DATA_DIR: cannot write {path}: {error.strerror}.") from None
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    if value := url("DATABASE_URL", "postgres", "postgresql"):
        config: dict[str, Any] = Env.db_url_config(value)
        pool = {"min_size": 1, "max_size": 20, "timeout": 10}
        config["OPTIONS"] = {**config.get("OPTIONS", {}), "pool": pool}
        return {**config, "CONN_HEALTH_CHECKS": True}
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
    """Arguments for Django's SMTP backend."""
    value = url("EMAIL_URL", *_SMTP_PORTS)
    if value is None:
        return None
    config = Env.email_url_config(value)
    return {
        "host": config["EMAIL_HOST"],
        "port": config["EMAIL_PORT"] or _SMTP_PORTS[urlsplit(value).scheme],
        "username": config["EMAIL_HOST_USER"],
        "password": config["EMAIL_HOST_PASSWORD"],
        "use_tls": config.get("EMAIL_USE_TLS", False),
        "use_ssl": config.get("EMAIL_USE_SSL", False),
        "timeout": 20,
    }
