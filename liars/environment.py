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
from typing import Annotated, Any, Literal, get_args
from urllib.parse import parse_qs, urlsplit

import platformdirs
import redis
from environ.environ import Env
from filelock import FileLock
from pydantic import AfterValidator, BeforeValidator, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

logger = logging.getLogger(__name__)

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
_LONGEST_PROVIDER_NAME = 40
_SHORTEST_PASSPHRASE, _LONGEST_PASSPHRASE = 12, 1000


class BadSetting(SystemExit):
    """An exit, because Django defers ImproperlyConfigured and then buries it in a traceback."""


# Each check's error is the rest of a sentence that starts with the variable's name. None quotes a
# URL, which may hold a password.


def _url(*schemes: str) -> AfterValidator:
    def check(value: str) -> str:
        try:
            parts = urlsplit(value)
            _ = parts.port
        except ValueError:
            raise ValueError("has a malformed host or port") from None
        if parts.scheme not in schemes:
            raise ValueError("must start with " + " or ".join(f"{each}://" for each in schemes))
        if "@" in parts.path or "#" in value:
            raise ValueError("has a stray @ or #: in a password, write / as %2F and # as %23")
        return value

    return AfterValidator(check)


def _origin(url: str) -> str:
    parts = urlsplit(url.lower())
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise ValueError("must be an address without a path, as in https://example.org")
    if not _SITE_HOST.fullmatch(parts.netloc):
        raise ValueError("must have a host made of a to z, digits, dots and hyphens")
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(default_port)}"


def _database_url(url: str) -> str:
    if not 0 < len(Env.db_url_config(url)["NAME"]) <= _LONGEST_DATABASE_NAME:
        raise ValueError(
            f"must end in a database's name of at most {_LONGEST_DATABASE_NAME} characters, "
            "as in postgres://user:password@host/liars"
        )
    return url


def _with_host(example: str) -> AfterValidator:
    def check(url: str) -> str:
        if not urlsplit(url).hostname:
            raise ValueError(f"must have a host, as in {example}")
        return url

    return AfterValidator(check)


def _redis_url(url: str) -> str:
    parts = urlsplit(url)
    if not parts.hostname or not re.fullmatch("/?[0-9]*", parts.path):
        raise ValueError("must have a host and a number, as in redis://host:6379/0")
    try:
        # This opens nothing yet.
        redis.ConnectionPool.from_url(url).make_connection()
    except (TypeError, ValueError, redis.RedisError):
        raise ValueError("has an option, after its ?, that Redis cannot take") from None
    options = parse_qs(parts.query)
    for path in options.get("ssl_ca_certs", []):
        try:
            ssl.create_default_context(cafile=path)
        except OSError:
            raise ValueError(f"names {path}, from which no PEM certificate can be read") from None
    if parts.scheme == "rediss" and "ssl_cert_reqs" not in options:
        # Celery checks no certificate unless the URL says so.
        return f"{url.rstrip('?&')}{'&' if parts.query else '?'}ssl_cert_reqs=required"
    return url


def _sender(value: str) -> str:
    if not (_SENDER.fullmatch(value) and len(getaddresses([value])) == 1):
        raise ValueError("must be one address, as in Liars <liars@example.org>")
    return value


def _long_key(key: str) -> str:
    if len(key) < _SHORTEST_KEY or len(set(key)) < _FEWEST_DIFFERENT_IN_KEY:
        raise ValueError(
            f"must be at least {_SHORTEST_KEY} random characters, as from `openssl rand -hex 32`"
        )
    return key


def _passphrase(words: str) -> str:
    if not _SHORTEST_PASSPHRASE <= len(words) <= _LONGEST_PASSPHRASE:
        raise ValueError(f"must have {_SHORTEST_PASSPHRASE} to {_LONGEST_PASSPHRASE:,} characters")
    return words


def _token(token: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9._~+/=-]{16,200}", token):
        raise ValueError(
            "must be 16 to 200 letters, digits or any of ._~+/=- (`openssl rand -hex 16` makes one)"
        )
    return token


def _issuer(url: str) -> str:
    """Only the connection proves that an answer is the provider's."""
    parts = urlsplit(url)
    if parts.scheme == "http" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
        raise ValueError("must start with https://, unless the provider is on this machine")
    return url.removesuffix("/.well-known/openid-configuration").rstrip("/")


def _short_name(name: str) -> str:
    if len(name) > _LONGEST_PROVIDER_NAME or not name.isprintable():
        raise ValueError(f"must be one line of at most {_LONGEST_PROVIDER_NAME} characters")
    return name


def _entries(value: str) -> list[str]:
    """Commas or spaces separate them, and `none` stands for an empty list."""
    entries = value.lower().replace(",", " ").split()
    return [] if entries == ["none"] else entries


def _networks(value: str) -> list[str]:
    entries = _entries(value)
    for entry in entries if entries != ["*"] else ():
        try:
            ipaddress.ip_network(entry)
        except ValueError:
            raise ValueError(f"takes entries like 10.0.0.2 or 10.0.0.0/8, not {entry!r}") from None
    return entries


def _hosts(value: str) -> tuple[str, ...]:
    entries = _entries(value)
    for entry in entries:
        if not _HOST_ENTRY.fullmatch(entry):
            raise ValueError(
                "takes entries like example.org, *.example.org or http://example.org:8065, "
                f"not {entry!r}"
            )
    return tuple(entry.rstrip("/") for entry in entries)


_ANY_CASE = BeforeValidator(str.lower)
_Hosts = Annotated[tuple[str, ...], BeforeValidator(_hosts)]


class Environment(BaseSettings):
    """Every variable that the site reads, with its default."""

    model_config = SettingsConfigDict(
        case_sensitive=True, env_ignore_empty=True, enable_decoding=False, validate_default=False
    )

    DATABASE_URL: Annotated[str, _url("postgres", "postgresql"), AfterValidator(_database_url)] = ""
    EMAIL_URL: Annotated[
        str, _url(*_SMTP_PORTS), _with_host("smtp+tls://user:password@host:587")
    ] = ""
    FORWARDED_ALLOW_IPS: Annotated[list[str], BeforeValidator(_networks)] = ["127.0.0.1", "::1"]
    REDIS_URL: Annotated[str, _url("redis", "rediss"), AfterValidator(_redis_url)] = ""
    LIARS_BACKUP_PASSPHRASE: Annotated[str, AfterValidator(_passphrase)] = ""
    LIARS_CALL: Annotated[Literal["bullshit", "liar"], _ANY_CASE] = "bullshit"
    LIARS_DATA_DIR: str = ""
    LIARS_DEBUG: Annotated[Literal["off", "on"], _ANY_CASE] = "off"
    LIARS_DISCORD_CLIENT_ID: str = ""
    LIARS_DISCORD_SECRET: str = ""
    LIARS_GOOGLE_CLIENT_ID: str = ""
    LIARS_GOOGLE_SECRET: str = ""
    # Unless it is set, it follows LIARS_SIGN_UP.
    LIARS_GUESTS: Annotated[Literal["on", "off"], _ANY_CASE] = "on"
    LIARS_LANGUAGE: Annotated[str, _ANY_CASE] = "en"
    LIARS_LOG_FORMAT: Annotated[Literal["text", "json"], _ANY_CASE] = "text"
    LIARS_MAIL_FROM: Annotated[str, AfterValidator(_sender)] = ""
    LIARS_METRICS_TOKEN: Annotated[str, AfterValidator(_token)] = ""
    LIARS_OIDC_CLIENT_ID: str = ""
    LIARS_OIDC_NAME: Annotated[str, AfterValidator(_short_name)] = ""
    LIARS_OIDC_SECRET: str = ""
    LIARS_OIDC_URL: Annotated[
        str, _url("https", "http"), _with_host("https://id.example.org"), AfterValidator(_issuer)
    ] = ""
    LIARS_PROXY_CHECK: Annotated[str, _url("http", "https"), _with_host("http://proxy:8080")] = ""
    LIARS_PUSH_HOSTS: _Hosts = (
        "fcm.googleapis.com",
        # Chromium's, and that of Chrome's beta and other early releases.
        "jmt17.google.com",
        "*.push.services.mozilla.com",
        "*.push.apple.com",
        "*.notify.windows.com",
    )
    LIARS_RATE_LIMITS: Annotated[Literal["on", "off"], _ANY_CASE] = "on"
    LIARS_SECRET_KEY: Annotated[str, AfterValidator(_long_key)] = ""
    LIARS_SIGN_UP: Annotated[Literal["open", "invitation", "closed"], _ANY_CASE] = "open"
    LIARS_URL: Annotated[str, _url("http", "https"), AfterValidator(_origin)] = ""
    LIARS_WEBHOOK_HOSTS: _Hosts = (
        "discord.com",
        "*.discord.com",
        "discordapp.com",
        "hooks.slack.com",
    )

    @property
    def takes_guests(self) -> bool:
        if "LIARS_GUESTS" in self.model_fields_set:
            return self.LIARS_GUESTS == "on"
        return self.LIARS_SIGN_UP == "open"

    @model_validator(mode="before")
    @classmethod
    def _trim(cls, given: dict[str, str]) -> dict[str, str]:
        """Spaces around a value are ignored, except where they could be a part of it."""
        exact = ("LIARS_DATA_DIR", "LIARS_SECRET_KEY")
        trimmed = {name: value if name in exact else value.strip() for name, value in given.items()}
        return {name: value for name, value in trimmed.items() if value}


def read() -> Environment:
    try:
        return Environment()
    except ValidationError as invalid:
        # Pydantic's own report would quote the value.
        error = invalid.errors()[0]
    name = str(error["loc"][0])
    if error["type"] == "literal_error":
        choices = get_args(Environment.model_fields[name].annotation)
        problem = f"must be {' or '.join(choices)}, not {error['input']!r}"
    else:
        problem = str(error["ctx"]["error"]) if "ctx" in error else "is not valid text"
    raise BadSetting(f"{name} {problem}.")


def warn_of_mistyped_names() -> None:
    """Call it once the log is set up."""
    # Without the prefix, which would make them all seem alike.
    real = {name.removeprefix(_PREFIX): name for name in Environment.model_fields}
    for name in sorted(os.environ.keys() - {*Environment.model_fields, *_NOT_FOR_THE_SITE}):
        if name.upper().startswith(_PREFIX):
            [nearest] = difflib.get_close_matches(name[len(_PREFIX) :].upper(), real, 1, cutoff=0)
            logger.warning(
                "%s is not a setting, and is ignored. The nearest is %s.", name, real[nearest]
            )


def providers(env: Environment) -> dict[str, dict[str, Any]]:
    """allauth's settings for each provider of sign-in that has ours."""
    found: dict[str, dict[str, Any]] = {}
    if app := _client(env, "LIARS_DISCORD_"):
        found["discord"] = {"APP": app | {"name": "Discord"}}
    if app := _client(env, "LIARS_GOOGLE_"):
        found["google"] = {"APP": app | {"name": "Google"}, "OAUTH_PKCE_ENABLED": True}
    if app := _client(env, "LIARS_OIDC_", "URL"):
        app["name"] = env.LIARS_OIDC_NAME or urlsplit(env.LIARS_OIDC_URL).hostname
        app |= {"provider_id": "oidc", "settings": {"server_url": env.LIARS_OIDC_URL}}
        found["openid_connect"] = {"APP": app, "OAUTH_PKCE_ENABLED": True}
    return found


def _client(env: Environment, prefix: str, *also_needed: str) -> dict[str, Any] | None:
    given = sorted(name for name in env.model_fields_set if name.startswith(prefix))
    if not given:
        return None
    needed = [prefix + end for end in ("CLIENT_ID", "SECRET", *also_needed)]
    if missing := [name for name in needed if name not in given]:
        raise BadSetting(f"{' and '.join(missing)} must be set, since {given[0]} is.")
    return {"client_id": getattr(env, needed[0]), "secret": getattr(env, needed[1])}


def language(chosen: str, folders: list[Path]) -> str:
    """English, or a language with a compiled catalogue. Django's own would half-translate pages."""
    found = {
        path.parents[1].name.lower().replace("_", "-")
        for folder in folders
        for path in folder.glob("*/LC_MESSAGES/django.mo")
    }
    allowed = ["en", *sorted(found - {"en"})]
    if chosen not in allowed:
        raise BadSetting(f"LIARS_LANGUAGE must be {' or '.join(allowed)}, not {chosen!r}.")
    return chosen


def data_dir(chosen: str) -> Path:
    chosen = chosen or platformdirs.user_data_dir("liars", False)
    try:
        folder = Path(chosen).expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting(f"LIARS_DATA_DIR: cannot use {chosen}: {error.strerror}.") from None
    except RuntimeError:
        raise BadSetting(f"LIARS_DATA_DIR: cannot work out where {chosen} is.") from None
    return folder


def stored_key(path: Path) -> str:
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


def database(url: str, folder: Path) -> dict[str, Any]:
    if url:
        config: dict[str, Any] = Env.db_url_config(url)
        pool: dict[str, Any] = {"min_size": 1, "max_size": 20, "timeout": 10}
        # Start afresh, or the pool's tries would be minutes apart by the end of a long outage.
        pool |= {"reconnect_timeout": 2, "reconnect_failed": lambda failed: failed.check()}
        config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool}
        return {**config, "ENGINE": "liars.postgresql"}
    return {
        "ENGINE": "liars.sqlite",
        "NAME": folder / "liars.sqlite3",
        # Opening it means reading the whole schema, which costs as much as ten queries.
        "CONN_MAX_AGE": 60,
        "OPTIONS": {
            # SQLite has no row locks, so every transaction takes the write lock as it begins.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def smtp(url: str) -> dict[str, Any]:
    config = Env.email_url_config(url)
    return {
        "host": config["EMAIL_HOST"],
        "port": config["EMAIL_PORT"] or _SMTP_PORTS[urlsplit(url).scheme],
        "username": config["EMAIL_HOST_USER"],
        "password": config["EMAIL_HOST_PASSWORD"],
        "use_tls": config.get("EMAIL_USE_TLS", False),
        "use_ssl": config.get("EMAIL_USE_SSL", False),
        "timeout": 20,
    }
