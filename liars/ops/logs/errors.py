"""Finds the errors on a record, and brings to the log those that Python would print raw."""

import logging
import sys
import threading

logger = logging.getLogger(__name__)

_LONGEST_CHAIN = 10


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
    """For processes that run unattended. A command's errors stay as Python prints them."""
    logging.captureWarnings(True)
    sys.excepthook = lambda _kind, error, _trace: _log(error)
    sys.unraisablehook = lambda raised: _log(raised.exc_value)
    threading.excepthook = lambda raised: _log(raised.exc_value)


def _log(error: BaseException | None) -> None:
    if not isinstance(error, SystemExit):
        logger.error("Nothing caught this error.", exc_info=error)
