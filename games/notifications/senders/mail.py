"""Mail: by SMTP, or into files until there is a server."""

import logging
from collections.abc import Callable
from email.headerregistry import Address
from email.utils import parseaddr
from functools import partial

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import site
from accounts.queries import verified_address
from games.notifications.letters import Letter
from games.notifications.models import Message, Notice, Preferences
from games.notifications.senders import mail_bodies, smtp
from games.notifications.senders.errors import Rejected, Undelivered

logger = logging.getLogger(__name__)


def prepare(
    message: Message, preferences: Preferences, letter: Letter
) -> Callable[[], None] | None:
    player = preferences.player
    verified = verified_address(player)
    unsubscribe = settings.SITE_URL + reverse("unsubscribe", args=[preferences.unsubscribe_key])
    headers = {
        **_usual_headers(message),
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    subject = letter.headline
    if letter.only and letter.only.match_id:
        # Threading by subject (RFC 5256) passes over a label in brackets.
        subject = f"[{letter.only.label}] {letter.only.title}"
        # Not translated: the names of headers.
        headers["In-Reply-To"] = headers["References"] = _id(f"match.{letter.only.match_id}")
    text, html = mail_bodies.of_letter(letter, unsubscribe, is_verified=verified is not None)
    # Plain ASCII then, which is neither encoded nor folded before its first word.
    subject = subject.replace("’", "'")
    mail = EmailMultiAlternatives(subject, text, to=[verified or player.email], headers=headers)
    mail.attach_alternative(html, "text/html")
    return _delivery(mail, message)


def prepare_account_mail(message: Message, notice: Notice) -> Callable[[], None] | None:
    text, html = mail_bodies.of_account_mail(notice.subject, notice.body)
    headers = _usual_headers(message)
    mail = EmailMultiAlternatives(notice.subject, text, to=[notice.address], headers=headers)
    mail.attach_alternative(html, "text/html")
    return _delivery(mail, message)


def _id(name: str) -> str:
    return f"<{name}@{smtp.sender().rpartition('@')[2]}>"


def _usual_headers(message: Message) -> dict[str, str]:
    return {"Message-ID": _id(message.key), "Auto-Submitted": "auto-generated"}


def _named_sender() -> str:
    """Under the site's name, unless LIARS_MAIL_FROM gives one."""
    name, _address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    user, _at, domain = smtp.sender().rpartition("@")
    return settings.DEFAULT_FROM_EMAIL if name else str(Address(site.name(), user, domain))


def _delivery(mail: EmailMessage, message: Message) -> Callable[[], None] | None:
    mail.from_email = _named_sender()
    if not settings.SMTP:
        return partial(_save, mail, message)
    # It would bounce, and providers shut out a sender whose mail often does.
    return None if smtp.reaches_nobody(mail.to[0]) else partial(_send, mail, message)


def _send(mail: EmailMessage, message: Message) -> None:
    try:
        smtp.send(mail)
    except OSError as error:
        logger.warning("The mail server did not take %s: %r", message, error)
        if smtp.refuses_for_good(error):
            raise Rejected(_("The mail server refused your address.")) from error
        raise Undelivered(_("The mail server did not take it.")) from error


def _save(mail: EmailMessage, message: Message) -> None:
    settings.MAIL_DIR.mkdir(mode=0o700, exist_ok=True)
    path = settings.MAIL_DIR / f"{message.created_at:%Y%m%d-%H%M%S}-{message.pk}.eml"
    path.write_bytes(mail.message().as_bytes())
    logger.info("Mail to %s, “%s”, is saved as %s", mail.to[0], mail.subject, path)
