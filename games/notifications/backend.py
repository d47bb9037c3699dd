from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from accounts.mail import PLAYER_HEADER
from games.matches.announce import wake
from games.notifications.models import Notice


class OutboxBackend(BaseEmailBackend):
    """Queues what Django and allauth send, so that no page waits for a mail server."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        now = timezone.now()
        Notice.objects.bulk_create(
            Notice(
                kind=Notice.Kind.ACCOUNT,
                address=address,
                account_id=message.extra_headers.get(PLAYER_HEADER),
                subject=str(message.subject),
                body=str(message.body),
                created_at=now,
                due_at=now,
            )
            for message in email_messages
            for address in message.recipients()
        )
        wake("games.jobs.tasks.send_mail")
        return len(email_messages)
