"""Posts a party's play, or a club's announcements, to its channel in Discord or Slack.

A group has at most one message waiting, which is worded only when it goes. So however fast the
play, one post carries all that has happened since the last. The webhook's row is the lock.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.models import Player
from games.matches.models import Event, Match
from games.notifications import club_news, hosts, party_news
from games.notifications.models import Channel, Group, GroupWebhook, Message
from games.notifications.senders import webhook as sender
from games.notifications.senders.errors import Gone

BETWEEN_POSTS = timedelta(minutes=3)
# For a deal, a result or an announcement. Longer than a post can take, so that none is claimed
# while it is sent.
SOONEST = timedelta(seconds=30)
# The players see a showdown before the channel does.
SUSPENSE = timedelta(seconds=10)


class WebhookState(NamedTuple):
    # Such as "discord.com", or empty if none is set. The rest of the address is a secret.
    service: str
    # Why the last post to be tried did not arrive, if it did not.
    problem: str


def address_of(group: Group) -> str:
    webhooks = GroupWebhook.objects.filter(**group._asdict())
    return webhooks.values_list("url", flat=True).first() or ""


def state_of(group: Group) -> WebhookState:
    tried = _messages(group).filter(attempts__gt=0).order_by("pk")
    problem = tried.values_list("problem", flat=True).last()
    return WebhookState(urlsplit(address_of(group)).hostname or "", problem or "")


@transaction.atomic
def set_address(group: Group, url: str, by: Player, now: datetime) -> None:
    """The channel is greeted, which shows that the address works."""
    hosts.check(url, settings.WEBHOOK_HOSTS)
    fresh = {"url": url, "set_by": by, "set_at": now, "told": None}
    GroupWebhook.objects.update_or_create(**group._asdict(), defaults=fresh)
    messages = _messages(group)
    messages.update(problem="")
    # A message that is waiting may be in flight, or follow a post that has only just gone.
    if not messages.exclude(due_at=None).update(attempts=0, due_at=now + SOONEST):
        is_too_soon = messages.filter(created_at__gt=now - SOONEST).exists()
        _queue(group, now + SOONEST if is_too_soon else now, now)


def remove(group: Group) -> None:
    GroupWebhook.objects.filter(**group._asdict()).delete()
    _messages(group).update(problem="")


def note_change(match: Match, kind: str, now: datetime) -> None:
    """For each event of a party's match."""
    gap = SOONEST if kind == Event.Kind.START or match.ended_at else BETWEEN_POSTS
    note_news(Group(party_id=match.party_id), now, gap)


@transaction.atomic
def note_news(group: Group, now: datetime, gap: timedelta = SOONEST) -> None:
    """`gap` is the least time since the last post."""
    if (webhook := _locked(group).first()) is None:
        return
    due_at = max(now + SUSPENSE, webhook.tried_at + gap if webhook.tried_at else now)
    waiting = _messages(group).exclude(due_at=None)
    if waiting.exists():
        # One that has failed keeps the wait that the service asked for.
        waiting.filter(attempts=0, due_at__gt=due_at).update(due_at=due_at)
    else:
        _queue(group, due_at, now)


def prepare(group: Group, now: datetime) -> Callable[[], None] | None:
    """None if there is no news. The caller then settles the message, in the same transaction."""
    if (webhook := _locked(group).first()) is None:
        return None
    if webhook.club is None:
        letter, progress = party_news.since_last_post(webhook, now)
    elif clubs.may_see(webhook.club, webhook.set_by):
        letter, progress = club_news.since_last_post(webhook, webhook.club, now)
    else:
        # The channel may be their own, and they should not go on hearing of the club through it.
        raise Gone(_("The organiser who connected it has left the club."), webhook.url)
    if letter is None:
        return None
    webhook.telling, webhook.tried_at = progress, now
    webhook.save(update_fields=["telling", "tried_at"])
    return sender.post(webhook.url, letter)


def note_sent(group: Group, now: datetime) -> None:
    """Another message follows, for whatever happened while this one was in flight."""
    if webhook := _locked(group).first():
        if webhook.tried_at and webhook.tried_at >= webhook.set_at:
            webhook.told = webhook.telling
            webhook.save(update_fields=["told"])
        _queue(group, now + (SOONEST if group.club_id else BETWEEN_POSTS), now)


def _locked(group: Group) -> QuerySet[GroupWebhook]:
    return GroupWebhook.objects.select_for_update().filter(**group._asdict())


def _messages(group: Group) -> QuerySet[Message]:
    return Message.objects.filter(**group._asdict())


def _queue(group: Group, due_at: datetime, now: datetime) -> None:
    Message.objects.create(
        channel=Channel.WEBHOOK, created_at=now, due_at=due_at, **group._asdict()
    )
