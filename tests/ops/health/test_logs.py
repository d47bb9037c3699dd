"""Records through the site's own filter and formats. tests/server has real faults."""

import asyncio
import io
import json
import logging
import smtplib

import psycopg
import pytest
import redis
import time_machine

from liars.ops.logs import formats, outages
from tests.support.times import at

logger = logging.getLogger("games.test")
HAND = ["AS", "KD"]
KEY = "0123456789abcdef" * 2


@pytest.fixture
def logged(monkeypatch):
    """Gives a function that returns what has been logged, in a format."""
    streams = {"text": io.StringIO(), "json": io.StringIO()}
    handlers = [logging.StreamHandler(stream) for stream in streams.values()]
    handlers[0].setFormatter(formats.Text())
    handlers[1].setFormatter(formats.Json())
    handlers[0].addFilter(outages.OneLineAnOutage())
    for each in (logger, logging.getLogger("asyncio")):
        monkeypatch.setattr(each, "handlers", handlers)
        monkeypatch.setattr(each, "propagate", False)
    return lambda form: streams[form].getvalue()


def caught(error, cause=None):
    try:
        raise error from cause
    except BaseException as raised:
        return raised


@pytest.mark.parametrize(
    "error",
    [
        ValueError(HAND),
        KeyError("KD"),
        caught(RuntimeError("It failed."), caught(AssertionError(HAND))),
        ExceptionGroup("Both failed.", [TypeError(HAND)]),
        smtplib.SMTPDataError(554, "Refused: AS KD"),
        FileNotFoundError(2, "No such file", "KD"),
    ],
)
def test_no_way_of_logging_an_error_quotes_it(logged, error):
    logger.error("It failed.", exc_info=caught(error, error.__cause__), extra={"hand": HAND})
    logger.error("As %r and as %s.", error, error)
    logger.error(f"As {error!r} and as {error}.", exc_info=error)
    logger.error(error)
    logger.error("By %(name)r.", {"name": error})
    assert "KD" not in logged("text") + logged("json")
    records = [json.loads(line) for line in logged("json").splitlines()]
    assert len(records) == 5
    assert records[0]["error"].startswith(type(error).__name__)
    assert "in caught" in records[0]["traceback"]


def test_arguments_that_do_not_fit_are_not_printed():
    record = logging.makeLogRecord({"msg": "Dealt %d.", "args": (HAND,)})
    assert formats.Text().format(record).endswith("Dealt %d. (Its arguments do not fit.)")


def test_a_short_error_does_not_garble_the_id_beside_it(logged):
    logger.error("Match %s failed.", "Ab0d1230", exc_info=KeyError(0))
    assert "Match Ab0d1230 failed." in logged("text")


def test_asyncio_does_not_print_a_callback_with_its_arguments(logged):
    async def fail():
        asyncio.get_running_loop().call_soon(int, HAND)
        await asyncio.sleep(0)

    asyncio.run(fail())
    assert "Exception in callback int" in logged("text")
    assert "KD" not in logged("text")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("redis://:pass@word@cache:6379/0", "redis://cache:6379"),
        ("'https://discord.com/api/webhooks/1/abc'", "'https://discord.com'"),
        ("/m/AbCd1234/review?key=abc&x=1", "/m/AbCd1234/review?key=[hidden]&x=1"),
        (f"/unsubscribe/{KEY}", "/unsubscribe/[hidden]"),
        ("/accounts/password/reset/key/1-abc/", "/accounts/password/reset/key/[hidden]"),
        ("/accounts/confirm-email/MQ:1a/", "/accounts/confirm-email/[hidden]"),
        ("liars_" + "a-" * 21 + "z", "[hidden]"),
        ("Bearer abc", "Bearer [hidden]"),
        ("a p@ssword here", "a [hidden] here"),
        ("one\n2027-07-01 ERROR two\x1b", "one 2027-07-01 ERROR two?"),
    ],
)
def test_a_message_is_one_line_with_no_secret(logged, monkeypatch, written, shown):
    monkeypatch.setenv("EMAIL_URL", "smtp://ada:p%40ssword@127.0.0.1")
    logger.warning("%s", written)
    assert json.loads(logged("json"))["message"] == shown
    assert logged("text").endswith(f" WARNING games.test: {shown}\n")


def test_an_outage_is_a_line_and_a_reminder_and_hides_no_other_fault(logged):
    def fail_at(seconds, error):
        with time_machine.travel(at(seconds=seconds)):
            logger.error("A task failed.", exc_info=caught(RuntimeError(), error))

    for seconds in [*range(0, 1000, 10), 2000]:
        fail_at(seconds, redis.ConnectionError("Refused."))
    for error in (psycopg.errors.AdminShutdown(), psycopg.errors.DeadlockDetected()):
        fail_at(2001, error)
        fail_at(2002, error)
    lines = [line for line in logged("text").splitlines() if not line.startswith(" ")]
    assert [line.split(": ")[1] for line in lines] == [
        "Redis does not answer",
        "Redis still does not answer, after 91 failures",
        "Redis does not answer",
        "The database does not answer",
        *["A task failed."] * 2,
    ]
