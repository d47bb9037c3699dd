"""Both formats are built from named fields, so nothing else on a record can reach the log."""

import logging
import re
import traceback
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from pythonjsonlogger.json import JsonFormatter

from liars.ops.logs.redaction import HIDDEN, chain, describe, error_of, scrub

LONGEST_MESSAGE = 2000
_NAMED_GROUP = re.compile(r"\(\?P(<\w+>)[^)]*\)")
# A task is given row numbers, or a match's id.
_MATCH_ARGUMENT = re.compile(r"[(\[]'([A-Za-z0-9]{8})',?[)\]]")
_NUMBERS = re.compile(r"[(\[][\d\[\], ]*\d[\d\[\], ]*[)\]]")


class Text(logging.Formatter):
    """A line for each record. A traceback is indented under it."""

    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record)
        trace = fields.pop("traceback", "")
        message = fields.pop("message")
        fields.pop("error", None)
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"
        line += "".join(f" {name}={value}" for name, value in fields.items())
        return "\n  ".join([line, *trace.splitlines()])


class Json(JsonFormatter):
    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        usual = {"time": at, "level": record.levelname, "logger": record.name}
        return self.serialize_log_record({**usual, "pid": record.process, **_fields(record)})


def _fields(record: logging.LogRecord) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    stand_ins = {}
    if isinstance(request := getattr(record, "request", None), HttpRequest):
        fields |= _of_request(request)
        # Django escapes the path that it logs.
        stand_ins[request.path.encode("unicode_escape").decode()] = fields["route"]
    if record.name == "celery.app.trace" and isinstance(record.args, Mapping):
        fields |= _of_task(record.args)
        message = "A task failed."
    else:
        message = _message(record, stand_ins)
    # Any stranger can cause a suspicious operation, and its traceback says nothing.
    if (error := error_of(record)) and not isinstance(error, SuspiciousOperation):
        fields |= {"error": describe(error), "traceback": _traceback(error)}
    return {"message": message, **fields}


def _message(record: logging.LogRecord, stand_ins: dict[str, str]) -> str:
    def safe(value: object) -> object:
        if isinstance(value, BaseException):
            return _Verbatim(describe(value))
        return stand_ins.get(value, value) if isinstance(value, str) else value

    message = str(safe(record.msg))
    try:
        if isinstance(record.args, Mapping):
            message %= {name: safe(value) for name, value in record.args.items()}
        elif record.args:
            message %= tuple(map(safe, record.args))
    except (TypeError, ValueError, KeyError):
        # Left to raise, logging would print the arguments as they are.
        message += " (Its arguments do not fit.)"
    if record.name == "asyncio":
        # It goes on to print the task or callback, with its arguments and result.
        message = re.split(r"[\n(<]", message)[0]
    if (error := error_of(record)) and not isinstance(error, SuspiciousOperation):
        message = message.replace(repr(error), describe(error))
        if str(error) not in describe(error):
            message = re.sub(rf"(?<!\w){re.escape(str(error))}(?!\w)", HIDDEN, message)
    message = " ".join(scrub(message[: 2 * LONGEST_MESSAGE]).split())[:LONGEST_MESSAGE]
    return "".join(each if each.isprintable() else "?" for each in message)


class _Verbatim(str):
    """Reads the same through %r as through %s."""

    __repr__ = str.__str__


def _of_request(request: HttpRequest) -> dict[str, Any]:
    """The route's pattern stands for the path, which may be a secret link."""
    method = request.method if re.fullmatch("[A-Z]{1,10}", request.method or "") else "?"
    try:
        found = request.resolver_match or resolve(request.path_info)
    except Resolver404:
        return {"method": method, "route": "(unknown)"}
    route = "/" + re.sub(r"[\^$\\]", "", _NAMED_GROUP.sub(r"\1", found.route))
    match = str(found.kwargs.get("match_id", ""))
    about = {"match": match} if re.fullmatch("[A-Za-z0-9]{8}", match) else {}
    return {"method": method, "route": route, **about}


def _of_task(context: Mapping[str, object]) -> dict[str, Any]:
    fields, arguments = {"task": context.get("name")}, str(context.get("args"))
    if match := _MATCH_ARGUMENT.fullmatch(arguments):
        fields["match"] = match[1]
    elif _NUMBERS.fullmatch(arguments):
        fields["rows"] = ",".join(re.findall(r"\d+", arguments)[:10])
    return fields


def _traceback(error: BaseException) -> str:
    if settings.DEBUG:
        return "".join(traceback.format_exception(error))
    parts = [
        "Traceback (most recent call last):\n"
        + "".join(traceback.format_tb(each.__traceback__))
        + describe(each)
        for each in reversed(chain(error))
    ]
    return "\nThat led to:\n".join(parts)
