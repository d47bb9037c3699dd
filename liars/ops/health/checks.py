"""The doctor's checks. Each returns what it found, or raises `CheckFailed` with advice."""

import os
from collections.abc import Callable
from datetime import datetime
from smtplib import SMTPAuthenticationError, SMTPNotSupportedError, SMTPSenderRefused

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from accounts import encryption
from games.engine.clocks import in_words
from games.matches import heartbeat
from games.notifications.models import Channel
from games.notifications.senders import smtp
from liars.lib.schema import unapplied_count
from liars.ops.health import pulse, queries, storage
from liars.ops.health.queries import Sign
from liars.ops.logs.redaction import describe

PATIENCE_SECONDS = 3
STUCK_SECONDS = 60
LATE_SWEEP_SECONDS = 5 * 60
LATE_MAIL_SECONDS = 15 * 60


class CheckFailed(Exception):
    pass


def database(now: datetime) -> str:
    is_sqlite = connection.vendor == "sqlite"
    try:
        if waiting := unapplied_count():
            raise CheckFailed(f"Migrations not applied: {waiting}. Run `liars migrate`.")
        storage.check()
    except (DatabaseError, OSError) as error:
        advice = "LIARS_DATA_DIR and its disk" if is_sqlite else "DATABASE_URL and the server"
        raise CheckFailed(f"It cannot be used ({describe(error)}). Check {advice}.") from None
    if locked_out := encryption.locked_out():
        raise CheckFailed(
            f"The secret key cannot read two-factor keys. Players locked out: {len(locked_out)}, "
            f"such as {locked_out[0]}. Put the earlier key back, or run `liars reset2fa NAME`."
        )
    return f"{connection.display_name} takes writes, and every migration is applied."


def redis(now: datetime) -> str:
    if not settings.REDIS_URL:
        return "REDIS_URL is not set, so tasks and live updates stay inside `liars serve`."
    try:
        with Redis.from_url(
            settings.REDIS_URL,
            socket_timeout=PATIENCE_SECONDS,
            socket_connect_timeout=PATIENCE_SECONDS,
            retry=Retry(NoBackoff(), 0),
        ) as client:
            # Not a ping, which a full or read-only Redis would answer.
            client.set("liars:doctor", 1, ex=1)
    except RedisError as error:
        raise CheckFailed(
            f"It cannot be used ({describe(error)}). Check REDIS_URL and the server."
        ) from None
    return "It takes writes."


def worker(now: datetime) -> str:
    signs = queries.signs(now)
    running = _running("worker", [sign for sign in signs if sign.part != pulse.BEAT])
    if stuck := [sign for sign in running if _is_stuck(sign)]:
        process = stuck[0].process
        names = [sign.part for sign in stuck if sign.process == process]
        if len(names) == sum(sign.process == process for sign in running):
            raise CheckFailed(
                f"Process {process} is running but takes no tasks. {_check_its_redis()}"
            )
        raise CheckFailed(f"Stuck in process {process}: {', '.join(names)}. Restart that process.")
    # Without beat or the web process no sweep is expected, and the lag is not the worker's.
    has_beat = any(sign.part == pulse.BEAT and sign.idle <= queries.GONE_SECONDS for sign in signs)
    if (
        has_beat
        and heartbeat.up_until(now)
        and (lag := queries.sweep_lag(now)) > LATE_SWEEP_SECONDS
    ):
        raise CheckFailed(
            f"It is running, but a match is {_about(lag)} overdue. See its log, check that it "
            "has the same REDIS_URL as beat, or add a worker."
        )
    return f"Every queue is served. Processes: {len({sign.process for sign in running})}."


def beat(now: datetime) -> str:
    running = _running("beat", [sign for sign in queries.signs(now) if sign.part == pulse.BEAT])
    if all(map(_is_stuck, running)):
        process = running[0].process
        raise CheckFailed(f"Process {process} is running but sends no tasks. {_check_its_redis()}")
    return "It is sending the regular tasks."


def mail(now: datetime) -> str:
    found = _mail_server() if settings.SMTP else _mail_folder()
    try:
        unsent = queries.unsent_messages(now)[Channel.EMAIL]
    except DatabaseError:
        return f"{found} The outbox could not be read."
    if unsent.age > LATE_MAIL_SECONDS and not heartbeat.is_rehearsal():
        raise CheckFailed(
            f"{found} But mail has waited for {_about(unsent.age)}. Unsent: {unsent.size}. "
            "Check the worker, and see Messages in /admin/ and the log."
        )
    return f"{found} Unsent: {unsent.size}." if unsent.size else found


def clocks(now: datetime) -> str:
    if heartbeat.is_rehearsal():
        raise CheckFailed(
            "This is a rehearsal, so they are stopped and nothing is sent. "
            "If it is the real site, run `liars golive`."
        )
    if heartbeat.up_until(now) is None:
        proxy = ", and that the proxy answers at LIARS_PROXY_CHECK" if settings.PROXY_CHECK else ""
        raise CheckFailed(f"They are stopped. Check that `liars serve` is running{proxy}.")
    return "They are running."


def _running(role: str, signs: list[Sign]) -> list[Sign]:
    if running := [sign for sign in signs if sign.is_running]:
        return running
    found = f"No {role} has been heard from"
    if signs:
        found += f" for {_about(min(sign.heard_ago for sign in signs))}"
    command = f"`liars {role}`" if settings.REDIS_URL else "`liars serve`, without --no-worker"
    raise CheckFailed(f"{found}. Start or restart {command}.")


def _is_stuck(sign: Sign) -> bool:
    return sign.silence > STUCK_SECONDS


def _check_its_redis() -> str:
    return "Check that it can reach Redis." if settings.REDIS_URL else "Restart it."


def _mail_server() -> str:
    assert settings.SMTP
    server = f"{settings.SMTP['host']}:{settings.SMTP['port']}"
    try:
        has_tls = smtp.try_sender(PATIENCE_SECONDS)
    except SMTPAuthenticationError:
        raise CheckFailed(f"{server} refuses the login. Check the one in EMAIL_URL.") from None
    except SMTPSenderRefused as error:
        raise CheckFailed(
            f"{server} refuses the sender {smtp.sender()} with code {error.smtp_code}. Set "
            "LIARS_MAIL_FROM to an address that it allows, or put a login in EMAIL_URL."
        ) from None
    except SMTPNotSupportedError:
        raise CheckFailed(
            f"{server} offers no TLS or no login, and a password is only sent by TLS. "
            "Check the scheme and the port in EMAIL_URL."
        ) from None
    except OSError as error:
        raise CheckFailed(
            f"{server} cannot be used ({describe(error)}). Check EMAIL_URL and the server."
        ) from None
    login = "the login and " if settings.SMTP.get("password") else ""
    return f"{server} answers {'with' if has_tls else 'without'} TLS, and takes {login}the sender."


def _mail_folder() -> str:
    folder = settings.MAIL_DIR
    if not os.access(folder if folder.exists() else folder.parent, os.W_OK):
        raise CheckFailed(f"{folder} cannot be written. Mend its permissions, or set EMAIL_URL.")
    return f"EMAIL_URL is not set, so mail is not sent but saved in {folder}."


def _about(seconds: float) -> str:
    return in_words(int(seconds), most_units=1)


CHECKS: dict[str, Callable[[datetime], str]] = {
    check.__name__: check for check in (database, redis, worker, beat, mail, clocks)
}
