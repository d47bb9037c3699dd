"""What the doctor finds, part by part."""

import shutil
import ssl
from datetime import timedelta
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from allauth.mfa.models import Authenticator
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from accounts.encryption import encrypt
from games.notifications.models import Message
from liars.ops.health import checks
from liars.ops.health.checks import CheckFailed
from liars.ops.models import Pulse
from tests.support import tables
from tests.support.site import free_port
from tests.support.times import NOON, at

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def verdict(check, now=NOON):
    try:
        return f"ok: {check(now)}"
    except CheckFailed as trouble:
        return str(trouble)


def heard(process, when=NOON, **silences):
    Pulse.objects.update_or_create(process=process, defaults={"at": when, "silences": silences})


def test_a_missing_migration_is_noticed():
    assert verdict(checks.database).startswith(f"ok: {connection.display_name} takes writes")
    MigrationRecorder(connection).record_unapplied("health", "0002_labels")
    assert verdict(checks.database) == "Migrations not applied: 1. Run `liars migrate`."


def test_a_secret_key_that_cannot_read_a_second_factor_is_noticed(ada, settings):
    Authenticator.objects.create(user=ada, type="totp", data={"secret": encrypt("KEY")})
    assert verdict(checks.database).startswith("ok")
    settings.SECRET_KEY = "another"
    assert "Players locked out: 1, such as ada." in verdict(checks.database)


def test_a_read_only_database_is_noticed():
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA query_only = 1" if is_sqlite else "SET TRANSACTION READ ONLY")
        found = verdict(checks.database)
        if is_sqlite:
            connection.connection.execute("PRAGMA query_only = 0")
    assert "readonly" in found.lower()


@pytest.mark.parametrize("fault", ["read-only", "full"])
def test_healthz_fails_while_a_move_could_not_be_stored(client, monkeypatch, fault):
    assert client.get("/healthz").status_code == 200
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            limits = {"read-only": "transaction_read_only = on", "full": "temp_file_limit = 0"}
            cursor.execute(f"SET LOCAL {limits[fault]}")
        elif fault == "full":
            monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
        else:
            cursor.execute("PRAGMA query_only = 1")
    status = client.get("/healthz").status_code
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA query_only = 0")
    assert status == 503


def test_the_advice_for_a_dead_process_fits_the_way_the_site_is_run(settings):
    heard("a:1", at(minutes=-3), sweep=0)
    settings.REDIS_URL = "redis://127.0.0.1/0"
    assert verdict(checks.worker) == (
        "No worker has been heard from for 3 minutes. Start or restart `liars worker`."
    )
    settings.REDIS_URL = None
    assert verdict(checks.beat) == (
        "No beat has been heard from. Start or restart `liars serve`, without --no-worker."
    )


def test_a_sound_worker_hides_no_stuck_one_and_a_dead_one_is_forgotten():
    heard("a:1", sweep=1, bots=1)
    heard("b:1", sweep=1, bots=61)
    assert verdict(checks.worker) == "Stuck in process b:1: bots. Restart that process."
    heard("a:1", at(seconds=21), sweep=1, bots=1)
    assert verdict(checks.worker, at(seconds=21)) == "ok: Every queue is served. Processes: 1."


def test_a_worker_that_beat_does_not_reach_is_noticed_by_the_overdue_matches(ada, bo):
    late = tables.start(ada, bo).deadline + timedelta(minutes=6)
    heard("a:1", late, sweep=1)
    tables.stay_up_until(late)
    assert verdict(checks.worker, late).startswith("ok")
    heard("b:1", late, beat=1)
    assert verdict(checks.worker, late).startswith("It is running, but a match is 6 minutes")
    tables.sweep_at(late)
    assert verdict(checks.worker, late).startswith("ok")


@pytest.fixture
def guarded_smtp(settings, certificate):
    """A server that wants TLS, a login and its own sender. Yields the logins that it saw."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    logins = []

    class Strict:
        async def handle_MAIL(self, server, session, envelope, address, options):
            return "250 OK" if address == "liars@localhost" else "553 Not your address"

    def log_in(server, session, envelope, mechanism, login):
        logins.append(login.password)
        refusal = f"535 {login.password.decode()} is wrong"
        is_right = login.password == b"right"
        return AuthResult(success=is_right, handled=False, message=None if is_right else refusal)

    port = free_port()
    server = Controller(
        Strict(), "127.0.0.1", port, tls_context=context, authenticator=log_in, server_hostname="x"
    )
    server.start()
    login = {"username": "ada", "password": "right"}
    settings.SMTP = {"host": "localhost", "port": port, "use_tls": True, **login}
    yield logins
    server.stop()


def test_mail_is_checked_as_far_as_the_sender(guarded_smtp, certificate, settings, monkeypatch):
    assert "certificate verify failed" in verdict(checks.mail)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert verdict(checks.mail).endswith("answers with TLS, and takes the login and the sender.")
    assert guarded_smtp == [b"right"]
    settings.DEFAULT_FROM_EMAIL = "Liars <other@example.org>"
    assert "refuses the sender other@example.org with code 553" in verdict(checks.mail)
    settings.SMTP["password"] = "hunter2"
    server = f"localhost:{settings.SMTP['port']}"
    assert verdict(checks.mail) == f"{server} refuses the login. Check the one in EMAIL_URL."


def test_mail_that_keeps_failing_is_noticed_though_the_server_answers(mailbox):
    Message.objects.create(channel="email", created_at=NOON, due_at=at(hours=1), attempts=5)
    assert verdict(checks.mail, at(minutes=1)).endswith(
        "without TLS, and takes the sender. Unsent: 1."
    )
    assert "But mail has waited for 20 minutes" in verdict(checks.mail, at(minutes=20))
    assert mailbox.mails == []


def test_mail_that_goes_to_files_is_said_to(settings):
    assert verdict(checks.mail).endswith(f"mail is not sent but saved in {settings.MAIL_DIR}.")


def test_an_unknown_part_is_refused():
    with pytest.raises(CommandError, match=r"'web' is not a part\. Choose from database, redis"):
        call_command("doctor", "web")
