"""One try at sending a message: what to send, and what to record afterwards."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.notifications import group_webhooks, letters, timing
from games.notifications.dispatch import wanted_by
from games.notifications.facts import fact_of
from games.notifications.models import (
    Channel,
    Fate,
    Group,
    GroupWebhook,
    Message,
    Notice,
    Preferences,
)
from games.notifications.preferences import preferences_of
from games.notifications.senders import mail, push, webhook
from games.notifications.senders.errors import Gone, Rejected, Undelivered

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=30)
# The waits double, so the last attempt comes about a day and a half after the first.
MOST_ATTEMPTS = 13
_SENDERS = {
    Channel.EMAIL: mail.prepare,
    Channel.PUSH: push.prepare,
    Channel.WEBHOOK: webhook.prepare,
}


def begin(message: Message, now: datetime) -> Callable[[], None] | None:
    """What sends it. None if it was dropped or postponed: a retry meets changed facts."""
    if message.group:
        return _begin_for_group(message, message.group, now)
    notices = list(message.notices.order_by("pk"))
    if message.player is None:
        send = mail.prepare_account_mail(message, notices[0])
    else:
        preferences = preferences_of(message.player)
        true = filter(None, (fact_of(notice, message.player, now) for notice in notices))
        facts = wanted_by(message.channel, preferences, list(true))
        soonest = min((timing.time_for(fact, preferences, now) for fact in facts), default=now)
        if soonest > now:
            Message.objects.filter(pk=message.pk).update(due_at=soonest)
            return None
        letter = letters.write(message.player, facts, now)
        send = _SENDERS[Channel(message.channel)](message, preferences, letter) if letter else None
    if send is None:
        _settle(message, Fate.DROPPED)
    return send


@transaction.atomic
def _begin_for_group(message: Message, group: Group, now: datetime) -> Callable[[], None] | None:
    """Under the webhook's lock, or news could count on a message that is being dropped."""
    if (send := group_webhooks.prepare(group, now)) is None:
        _settle(message, Fate.DROPPED)
    return send


def finish(message: Message, error: BaseException | None, now: datetime) -> None:
    message.attempts += 1
    message.problem = ""
    if error is None:
        with transaction.atomic():
            if message.group:
                group_webhooks.note_sent(message.group, now)
            _settle(message, Fate.SENT)
        return
    if not isinstance(error, Undelivered):
        logger.error("%s could not be made.", message, exc_info=error)
        error = Undelivered(_("The site has a fault."))
    message.problem = str(error)
    logger.warning("Attempt %d to send %s failed. %s", message.attempts, message, error)
    if isinstance(error, Gone) and message.device:
        message.device.delete()
    elif isinstance(error, Gone) and message.channel == Channel.WEBHOOK:
        _remove_webhook(message, error)
    if isinstance(error, Rejected) or message.attempts >= MOST_ATTEMPTS:
        _settle(message, Fate.FAILED)
    else:
        _store(message, now + max(FIRST_RETRY * 2 ** (message.attempts - 1), error.wait))


@transaction.atomic
def _remove_webhook(message: Message, error: Gone) -> None:
    """Unless another has been put in its place meanwhile."""
    if message.group:
        count = GroupWebhook.objects.filter(**message.group._asdict(), url=error.url).delete()[0]
    else:
        own = Preferences.objects.filter(player=message.player, webhook_url=error.url)
        count = own.update(webhook_url="")
    if count:
        removed = _("%(problem)s So the webhook was removed. Make a new one, and paste it below.")
        message.problem = removed % {"problem": error}
        # The Notices page shows the newest message's problem, which need not be this one's.
        tried = Message.objects.filter(
            player=message.player,
            party=message.party_id,
            club=message.club_id,
            channel=Channel.WEBHOOK,
        )
        tried.filter(pk__gt=message.pk, attempts__gt=0).update(problem=message.problem)


def _settle(message: Message, fate: Fate) -> None:
    message.fate = fate
    _store(message, None)
    message.notices.filter(kind=Notice.Kind.ACCOUNT).update(body="")


def _store(message: Message, due_at: datetime | None) -> None:
    # Not save(): the player may have been deleted meanwhile, and the message with them.
    Message.objects.filter(pk=message.pk).update(
        due_at=due_at, fate=message.fate, attempts=message.attempts, problem=message.problem
    )
