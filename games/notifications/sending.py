"""Sends the outbox at least once: lease a row, send it, and only then mark it."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from games.matches import due
from games.notifications.models import Notice
from games.notifications.wording import compose

logger = logging.getLogger(__name__)

# Longer than a conversation with a slow server, in which each step may take 20 seconds.
LEASE = timedelta(minutes=5)
FIRST_RETRY = timedelta(seconds=30)
# The waits double, so the last attempt comes about a day and a half after the first.
MOST_ATTEMPTS = 13


def send_due(clock: Callable[[], datetime]) -> None:
    while claimed := due.claim(Notice.objects.all(), clock(), LEASE, limit=1):
        _attempt(Notice.objects.get(pk=claimed[0]), clock())


def _attempt(notice: Notice, now: datetime) -> None:
    notice.attempts += 1
    try:
        mail = compose(notice, now)
        if mail:
            _deliver(mail, f"{now:%Y%m%d-%H%M%S}-{notice.pk}.eml")
        notice.fate = Notice.Fate.SENT if mail else Notice.Fate.DROPPED
    except Exception as error:
        logger.warning("Attempt %d to send %s failed: %r", notice.attempts, notice, error)
        if notice.attempts >= MOST_ATTEMPTS:
            notice.fate = Notice.Fate.FAILED
    if notice.fate == Notice.Fate.WAITING:
        notice.due_at = now + FIRST_RETRY * 2 ** (notice.attempts - 1)
    else:
        notice.due_at, notice.body = None, ""
    notice.save()


def _deliver(mail: EmailMessage, file_name: str) -> None:
    if settings.SMTP:
        EmailBackend(**settings.SMTP).send_messages([mail])
        return
    settings.MAIL_DIR.mkdir(mode=0o700, exist_ok=True)
    path = settings.MAIL_DIR / file_name
    path.write_bytes(mail.message().as_bytes())
    logger.info("Mail to %s, “%s”, is saved as %s", mail.to[0], mail.subject, path)
