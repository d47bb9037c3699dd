"""The conversation with the mail server that EMAIL_URL names.

Django's own would greet with the machine's name, and log in without TLS and only in ASCII.
"""

import ipaddress
import re
import smtplib
import ssl
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.utils.encoding import punycode

# RFC 2606 keeps this ending for addresses that reach nobody.
NOWHERE = ".invalid"
_OK, _LOGGED_IN, _GO_ON = 250, 235, 334
# Servers often wait until they have the recipient before they refuse the site itself. These are
# the codes of RFC 3463 for policy, a bad sender and a used-up quota, and the usual words.
_ABOUT_THE_SITE = re.compile(
    rb"^5\.(7\.\d+|1\.[78]|4\.5)\b|sender|helo|authenticat|relay(ing)? (not|denied|access)",
    re.IGNORECASE,
)


def reaches_nobody(address: str) -> bool:
    return address.lower().rstrip(".").endswith(NOWHERE)


def sender() -> str:
    name, _, domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")
    return f"{name}@{punycode(domain)}"


def send(mail: EmailMessage) -> None:
    """Raises an OSError if the server does not take it."""
    assert settings.SMTP
    backend = EmailBackend()
    with _conversation(settings.SMTP) as backend.connection:
        backend.send_messages([mail])


def try_sender(timeout: float) -> bool:
    """Goes as far as MAIL FROM, and sends nothing. Returns whether the connection had TLS."""
    assert settings.SMTP
    with _conversation({**settings.SMTP, "timeout": timeout}) as server:
        code, reply = server.mail(sender())
        if code != _OK:
            raise smtplib.SMTPSenderRefused(code, reply, sender())
        return isinstance(server.sock, ssl.SSLSocket)


def refuses_for_good(error: OSError) -> bool:
    """Whether the fault is this recipient's. Mail waits for the operator to mend any other."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        ((code, reply),) = error.recipients.values()
        is_final = code >= 500 and code != 530
    elif isinstance(error, smtplib.SMTPDataError) and isinstance(error.smtp_error, bytes):
        code, reply = error.smtp_code, error.smtp_error
        # These are about a mailbox. With 554, providers refuse a sender that they do not know.
        is_final = 550 <= code <= 553
    else:
        return False
    return is_final and not _ABOUT_THE_SITE.search(re.sub(rb"\S+@\S+", b"", reply))


@contextmanager
def _conversation(config: dict[str, Any]) -> Iterator[smtplib.SMTP]:
    where = (config["host"], config["port"], _own_name())
    username, password = config.get("username"), config.get("password")
    server = (
        smtplib.SMTP_SSL(*where, timeout=config["timeout"], context=ssl.create_default_context())
        if config.get("use_ssl")
        else smtplib.SMTP(*where, timeout=config["timeout"])
    )
    with closing(server):
        if not config.get("use_ssl") and (config.get("use_tls") or password):
            server.starttls(context=ssl.create_default_context())
        server.ehlo_or_helo_if_needed()
        if username and password:
            _log_in(server, username, password)
        yield server
        # The mail is taken by now, so a failed goodbye must not have it sent again.
        with suppress(OSError):
            server.quit()


def _own_name() -> str:
    """RFC 5321 asks for a full domain name, or else an address in brackets."""
    host = urlsplit(settings.SITE_URL).hostname or ""
    with suppress(ValueError):
        return f"[{host}]" if ipaddress.ip_address(host).version == 4 else f"[IPv6:{host}]"
    names = (host, sender().rpartition("@")[2])
    return next((name for name in names if "." in name), "[127.0.0.1]")


def _log_in(server: smtplib.SMTP, username: str, password: str) -> None:
    if (username + password).isascii():
        server.login(username, password)
        return
    # smtplib takes only ASCII, though RFC 4616 has UTF-8. Not translated: SMTP's commands.
    if "PLAIN" in server.esmtp_features.get("auth", "").upper().split():
        mechanism, answers = "PLAIN", [f"\0{username}\0{password}"]
    else:
        mechanism, answers = "LOGIN", [username, password]
    code, reply = server.docmd("AUTH", mechanism)
    for answer in answers:
        if code == _GO_ON:
            code, reply = server.docmd(b64encode(answer.encode()).decode())
    if code != _LOGGED_IN:
        raise smtplib.SMTPAuthenticationError(code, reply)
