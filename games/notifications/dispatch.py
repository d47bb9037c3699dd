"""Gathers each player's due notices into one message for each of their addresses."""

import logging
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q

from accounts.models import Player
from accounts.queries import verified_address
from games.matches import due
from games.notifications import actions, timing
from games.notifications.facts import Fact, fact_of
from games.notifications.models import Channel, Device, Fate, Message, Notice, Preferences, Topic
from games.notifications.preferences import locked_preferences

logger = logging.getLogger(__name__)

# A notice that is due this soon joins a message that is going anyway.
TOGETHER = timedelta(minutes=2)
_LEASE = timedelta(seconds=30)
_BATCH = 50
# Most notices are untrue by the time that they fall due, and one query finds these ones.
_OVERTAKEN = Q(
    kind__in=[Notice.Kind.YOUR_TURN, Notice.Kind.LOW_TIME], version__lt=F("match__turn_version")
) | Q(kind=Notice.Kind.STARTED, match__ended_at__isnull=False)


def dispatch_some(now: datetime, site_is_up: bool) -> bool:
    """False if nothing was due. While the site is down, no link works and no deadline is known."""
    ready = Notice.objects.all() if site_is_up else Notice.objects.filter(player=None)
    claimed = Notice.objects.filter(pk__in=due.claim(ready, now, _LEASE, _BATCH))
    for notice in claimed.filter(player=None).order_by("pk"):
        with transaction.atomic():
            # Due as it was written, so that the newest link to an address also arrives last.
            _post(Message(channel=Channel.EMAIL), [notice], notice.created_at)
            Notice.objects.filter(pk=notice.pk).update(fate=Fate.SENT, due_at=None)
    claimed.filter(_OVERTAKEN).update(fate=Fate.DROPPED, due_at=None)
    for player in Player.objects.filter(pk__in=claimed.exclude(due_at=None).values("player")):
        try:
            _dispatch(player, now)
        except Exception:
            logger.exception("The notices of player %s failed, and are postponed.", player.pk)
    return claimed.exists()


def wanted_by(channel: str, preferences: Preferences, facts: Sequence[Fact]) -> list[Fact]:
    """An address that is not verified may be a stranger's, so it gets invitations only."""
    wanted = [fact for fact in facts if channel in preferences.channels(fact.notice.topic)]
    if channel == Channel.EMAIL and not verified_address(preferences.player):
        challenges = [fact for fact in wanted if fact.notice.kind == Notice.Kind.CHALLENGE]
        return [] if preferences.stops_unconfirmed_mail else challenges
    return wanted


@transaction.atomic
def _dispatch(player: Player, now: datetime) -> None:
    preferences = locked_preferences(player)
    notices = list(Notice.objects.filter(player=player, due_at__lte=now + TOGETHER).order_by("pk"))
    facts = {notice: fact_of(notice, player, now) for notice in notices}
    times = {n: timing.time_for(fact, preferences, now) for n, fact in facts.items() if fact}
    true = [fact for fact in facts.values() if fact]
    addresses = [
        (each, wanted_by(each.channel, preferences, true)) for each in _addresses(preferences)
    ]

    posted: set[Notice] = set()
    for _, wanted in addresses:
        if any(times[fact.notice] <= now for fact in wanted):
            posted.update(f.notice for f in wanted if times[f.notice] <= now + TOGETHER)
    for message, wanted in addresses:
        if carried := [fact.notice for fact in wanted if fact.notice in posted]:
            _post(message, carried, now)

    for notice, fact in facts.items():
        if fact and notice in posted:
            notice.fate, notice.due_at = Fate.SENT, None
            notice.deadline = notice.deadline or (fact.table.deadline if fact.table else None)
        elif fact and times[notice] > now:
            notice.due_at = times[notice]
        else:
            notice.fate, notice.due_at = Fate.DROPPED, None
    Notice.objects.bulk_update(notices, ["fate", "due_at", "deadline"])
    if player.is_active and preferences.channels(Topic.DAILY_LIST):
        actions.keep_daily_list_coming(player, now + TOGETHER)


def _addresses(preferences: Preferences) -> Iterator[Message]:
    """An unsaved message for each."""
    player = preferences.player
    if player.email or player.guest_address:
        yield Message(player=player, channel=Channel.EMAIL)
    for device in Device.objects.filter(player=player):
        yield Message(player=player, channel=Channel.PUSH, device=device)
    if preferences.webhook_url:
        yield Message(player=player, channel=Channel.WEBHOOK)


def _post(message: Message, notices: Sequence[Notice], now: datetime) -> None:
    message.created_at = message.due_at = now
    message.save()
    message.notices.add(*notices)
