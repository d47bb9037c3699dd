"""Posts a party's play to its channel in Discord or Slack, through the outbox.

A party has at most one message waiting, which is worded only when it goes. So however fast the
play, one post carries all that has happened since the last. The webhook's row is the lock.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games.matches.models import Event, Match
from games.notifications import hosts, party_news
from games.notifications.models import Channel, Message, PartyWebhook
from games.notifications.senders import webhook as sender

BETWEEN_POSTS = timedelta(minutes=3)
# For a deal or a result. Longer than a post can take, so that none is claimed while it is sent.
SOONEST = timedelta(seconds=30)
# The players see a showdown before the channel does.
SUSPENSE = timedelta(seconds=10)


@transaction.atomic
def set_address(party_id: int, url: str, now: datetime) -> None:
    """The channel is greeted, which shows that the address works."""
    hosts.check(url, settings.WEBHOOK_HOSTS)
    fresh = {"url": url, "set_at": now, "told": None}
    PartyWebhook.objects.update_or_create(party_id=party_id, defaults=fresh)
    messages = Message.objects.filter(party=party_id)
    messages.update(problem="")
    # A message that is waiting may be in flight, or follow a post that has only just gone.
    if not messages.exclude(due_at=None).update(attempts=0, due_at=now + SOONEST):
        is_too_soon = messages.filter(created_at__gt=now - SOONEST).exists()
        _queue(party_id, now + SOONEST if is_too_soon else now, now)


def remove(party_id: int) -> None:
    PartyWebhook.objects.filter(party=party_id).delete()
    Message.objects.filter(party=party_id).update(problem="")


@transaction.atomic
def note_change(match: Match, kind: str, now: datetime) -> None:
    """For each event of a party's match."""
    if (webhook := _locked(match.party_id).first()) is None:
        return
    gap = SOONEST if kind == Event.Kind.START or match.ended_at else BETWEEN_POSTS
    due_at = max(now + SUSPENSE, webhook.tried_at + gap if webhook.tried_at else now)
    waiting = Message.objects.filter(party=match.party_id).exclude(due_at=None)
    if waiting.exists():
        # One that has failed keeps the wait that the service asked for.
        waiting.filter(attempts=0, due_at__gt=due_at).update(due_at=due_at)
    else:
        _queue(webhook.party_id, due_at, now)


def prepare(message: Message, now: datetime) -> Callable[[], None] | None:
    """None if there is no news. The caller then settles the message, in the same transaction."""
    if (webhook := _locked(message.party_id).first()) is None:
        return None
    letter, progress = party_news.since_last_post(webhook, now)
    if letter is None:
        return None
    webhook.telling, webhook.tried_at = progress, now
    webhook.save(update_fields=["telling", "tried_at"])
    return sender.post(webhook.url, letter)


def note_sent(message: Message, now: datetime) -> None:
    """Another message follows, for whatever happened while this one was in flight."""
    if webhook := _locked(message.party_id).first():
        if webhook.tried_at and webhook.tried_at >= webhook.set_at:
            webhook.told = webhook.telling
            webhook.save(update_fields=["told"])
        _queue(webhook.party_id, now + BETWEEN_POSTS, now)


def _locked(party_id: int | None) -> QuerySet[PartyWebhook]:
    return PartyWebhook.objects.select_for_update().filter(party=party_id)


def _queue(party_id: int, due_at: datetime, now: datetime) -> None:
    Message.objects.create(
        channel=Channel.WEBHOOK, party_id=party_id, created_at=now, due_at=due_at
    )
