"""The conversation with a real SMTP server, which is set up by EMAIL_URL."""

import smtplib
import ssl
from urllib.parse import quote

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import send_mail
from django.utils import timezone

from games.notifications import actions, preferences, sending
from games.notifications.models import Message, Notice
from games.notifications.senders import smtp
from liars import environment
from tests.support.outbox import run_at
from tests.support.site import free_port
from tests.support.times import NOON

pytestmark = pytest.mark.django_db


class Server:
    def __init__(self):
        self.refusals, self.logins, self.delivered = {}, [], []

    def log_in(self, server, session, envelope, mechanism, login):
        self.logins.append((login.password.decode(), "TLS" if session.ssl else "clear"))
        return AuthResult(success="AUTH" not in self.refusals, handled=False)

    async def handle_MAIL(self, server, session, envelope, address, options):
        self.greeted_as, envelope.mail_from = session.host_name, address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.delivered += [] if "DATA" in self.refusals else envelope.rcpt_tos
        return self.refusals.get("DATA", "250 OK")


@pytest.fixture
def serve(settings, certificate, monkeypatch):
    """Starts a server that would take a password even without TLS."""
    running = []

    def start(url="smtp://ada:secret@localhost", tls="tls_context", **options):
        server, port = Server(), free_port()
        if tls:
            options[tls] = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            options[tls].load_cert_chain(certificate)
        options |= {"authenticator": server.log_in, "auth_require_tls": False}
        running.append(Controller(server, "127.0.0.1", port, server_hostname="x", **options))
        running[-1].start()
        settings.SMTP = environment.smtp(f"{url}:{port}")
        return server

    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    settings.EMAIL_BACKEND = "games.notifications.backend.OutboxBackend"
    yield start
    for each in running:
        each.stop()


def fate_of_a_mail(address="bo@example.org"):
    send_mail("Hello", "a secret link", None, [address])
    sending.send_due(timezone.now)
    return Message.objects.latest("pk").fate


@pytest.mark.parametrize(
    ("password", "lacking"), [("secret", []), ("grüße ♠", ["LOGIN"]), ("grüße ♠", ["PLAIN"])]
)
def test_any_password_goes_by_tls_though_the_url_does_not_ask(serve, password, lacking):
    server = serve(f"smtp://ada:{quote(password)}@localhost", auth_exclude_mechanism=lacking)
    assert (fate_of_a_mail(), server.logins) == ("sent", [(password, "TLS")])


def test_tls_can_start_with_the_connection(serve):
    server = serve("smtp+ssl://ada:secret@localhost", tls="ssl_context")
    assert (fate_of_a_mail(), server.delivered) == ("sent", ["bo@example.org"])


@pytest.mark.parametrize(
    "setup",
    [
        {"tls": None},
        {"url": "smtp://ada:secret@127.0.0.1"},
        {"url": "smtp+ssl://ada:secret@127.0.0.1", "tls": "ssl_context"},
    ],
)
def test_a_server_with_no_tls_or_anothers_certificate_gets_no_password(serve, setup):
    server = serve(**setup)
    assert (fate_of_a_mail(), server.logins) == ("waiting", [])


@pytest.mark.parametrize(
    ("site", "sender", "name"),
    [
        ("https://liars.example", "club@example.org", "liars.example"),
        ("http://192.168.1.5:8000", "liars@localhost", "[192.168.1.5]"),
        ("http://[fd00::5]", "liars@localhost", "[IPv6:fd00::5]"),
        ("http://3f2a9c1b7d4e:8000", "club@example.org", "example.org"),
        ("http://3f2a9c1b7d4e:8000", "liars@3f2a9c1b7d4e", "[127.0.0.1]"),
    ],
)
def test_the_site_greets_by_its_own_name(serve, settings, site, sender, name):
    settings.SITE_URL, settings.DEFAULT_FROM_EMAIL = site, sender
    server = serve()
    assert (fate_of_a_mail(), server.greeted_as) == ("sent", name)


def test_only_a_recipients_own_lasting_fault_ends_the_tries(serve):
    server = serve()
    for step, reply, fate in [
        ("RCPT", "550 5.1.1 <sender@example.org>: User unknown in relay recipient table", "failed"),
        ("RCPT", "550 No such user", "failed"),
        ("DATA", "552 5.2.2 Mailbox full", "failed"),
        ("RCPT", "450 4.2.0 Greylisted", "waiting"),
        ("RCPT", "554 5.7.1 Access denied", "waiting"),
        ("RCPT", "550 relay not permitted", "waiting"),
        ("RCPT", "550 Sender verify failed", "waiting"),
        ("DATA", "554 Message rejected: Email address is not verified", "waiting"),
        ("DATA", "550 5.4.5 Daily sending quota exceeded", "waiting"),
        ("MAIL", "550 No", "waiting"),
        ("AUTH", "535 No", "waiting"),
    ]:
        server.refusals = {step: reply}
        assert fate_of_a_mail() == fate, reply


def test_an_invalid_address_is_kept_from_the_server_but_saved_as_a_file(
    ada, serve, settings, tmp_path
):
    server = serve()
    actions.send_test(ada, NOON)
    run_at(NOON)
    assert fate_of_a_mail("bo@Club.INVALID") == "dropped"
    assert (server.logins, preferences.latest_problem(ada, "email")) == ([], "")
    assert Notice.objects.get(kind="account").body == ""
    settings.SMTP, settings.MAIL_DIR = None, tmp_path / "mail"
    fate_of_a_mail(ada.email)
    assert len(list(settings.MAIL_DIR.iterdir())) == 1


def test_the_sender_can_be_tried_without_sending(serve):
    server = serve()
    assert smtp.try_sender(timeout=10) is True
    server.refusals = {"MAIL": "553 5.7.1 Not your address"}
    with pytest.raises(smtplib.SMTPSenderRefused):
        smtp.try_sender(timeout=10)
    assert server.delivered == []
