"""Makes errors and text fit for a log. It imports no model, since logging is set up before them."""

import logging
import os
import re
import smtplib
import sqlite3
import ssl
import sys
import threading
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

import psycopg
import redis
from django.conf import settings
from django.core import exceptions
from django.db import Error as DatabaseError
from django.template import TemplateDoesNotExist
from kombu.exceptions import OperationalError as BrokerError

logger = logging.getLogger(__name__)

HIDDEN = "[hidden]"
_LONGEST_CHAIN = 10
# Their words name code, a host or a column. Any other error may quote a value, such as a hand.
_QUOTE_NO_VALUE = (
    AttributeError,
    ImportError,
    NameError,
    RecursionError,
    BrokerError,
    TemplateDoesNotExist,
    exceptions.DisallowedHost,
    exceptions.ObjectDoesNotExist,
    redis.ConnectionError,
    redis.TimeoutError,
    redis.ReadOnlyError,
    redis.OutOfMemoryError,
    smtplib.SMTPNotSupportedError,
    smtplib.SMTPServerDisconnected,
    sqlite3.IntegrityError,
    ssl.SSLError,
)
_URL = re.compile(r"(?P<scheme>\b[a-z][a-z0-9+]{1,15}://)(?:\S*@)?(?P<host>[\w.:\[\]-]*)[^\s'\"]*")
_SECRET = re.compile(
    r"(?<=key=)[^\s&'\"]+|(?<=Bearer )\S+|liars_[\w-]{43}|\b[0-9a-f]{32}\b"
    r"|(?<=/reset/key/)[^\s'\"]+|(?<=/confirm-email/)[^\s'\"]+|(?<=/r/)[^\s'\"]+"
    r"|\b[0-9a-f]{24}\b|(?<=%2F)[0-9a-f]{24}"
)
# To hide a shorter password wherever it occurs would garble words, and so give it away.
_SHORTEST_HIDDEN = 8


def scrub(text: str) -> str:
    """Cuts each URL down to its host, and hides keys, tokens and the site's own secrets."""
    for secret in _own_secrets():
        if len(secret) >= _SHORTEST_HIDDEN:
            text = text.replace(secret, HIDDEN)
    return _SECRET.sub(HIDDEN, _URL.sub(r"\g<scheme>\g<host>", text))


def describe(error: BaseException) -> str:
    """The error's type and, if they can hold no value, its words. One line."""
    words = " ".join(_safe_words(error).split())
    return scrub(f"{type(error).__name__}: {words}" if words else type(error).__name__)


def _safe_words(error: BaseException) -> str:
    if isinstance(error, DatabaseError) and error.__cause__:
        return _safe_words(error.__cause__)
    if isinstance(error, psycopg.Error):
        return _postgres_words(error)
    if isinstance(error, sqlite3.OperationalError):
        return str(error).partition(" with text ")[0]
    if isinstance(error, _QUOTE_NO_VALUE):
        return str(error)
    if isinstance(error, smtplib.SMTPResponseException):
        # The rest of a reply may quote the mail or the login.
        return f"the server answered {error.smtp_code}"
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return " ".join(f"the server answered {code}" for code, _ in error.recipients.values())
    if isinstance(error, OSError):
        return error.strerror or ""
    return ""


def _postgres_words(error: psycopg.Error) -> str:
    if error.sqlstate is None:
        # Not from a statement, but from the connection.
        return str(error).partition("\n")[0] if isinstance(error, psycopg.OperationalError) else ""
    names = (error.diag.table_name, error.diag.column_name, error.diag.constraint_name)
    return ", ".join([f"{type(error).__name__} ({error.sqlstate})", *filter(None, names)])


def _own_secrets() -> Iterator[str]:
    yield settings.SECRET_KEY
    yield settings.METRICS_TOKEN
    yield settings.BACKUP_PASSPHRASE
    yield from (each["APP"]["secret"] for each in settings.SOCIALACCOUNT_PROVIDERS.values())
    for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        password = urlsplit(os.environ.get(name, "")).password or ""
        yield from (password, unquote(password))


def error_of(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def chain(error: BaseException | None) -> list[BaseException]:
    """The error, then what led to it. Of a group, only the first."""
    found: list[BaseException] = []
    while error is not None and len(found) < _LONGEST_CHAIN:
        found.append(error)
        if isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        else:
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return found


def log_the_uncaught() -> None:
    """Python would print these unredacted. Commands, which somebody watches, do not call this."""
    logging.captureWarnings(True)
    sys.excepthook = lambda _kind, error, _trace: _log(error)
    sys.unraisablehook = lambda raised: _log(raised.exc_value)
    threading.excepthook = lambda raised: _log(raised.exc_value)


def _log(error: BaseException | None) -> None:
    if not isinstance(error, SystemExit):
        logger.error("Nothing caught this error.", exc_info=error)
