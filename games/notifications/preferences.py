"""What a player wants to be told, and where."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from accounts.queries import addresses_of
from games.notifications import actions, hosts
from games.notifications.models import Channel, Device, Message, Notice, Preferences, Topic

# A warning cannot wait, and the daily list is a digest already.
DIGESTIBLE = [topic for topic in Topic if topic not in (Topic.LOW_TIME, Topic.DAILY_LIST)]


def preferences_of(player: Player) -> Preferences:
    preferences, _ = Preferences.objects.get_or_create(player=player)
    preferences.player = player
    return preferences


def locked_preferences(player: Player) -> Preferences:
    """The lock is also the one on the player's notices."""
    preferences, _ = Preferences.objects.select_for_update().get_or_create(player=player)
    preferences.player = player
    return preferences


@transaction.atomic
def choose(
    player: Player,
    channels: Mapping[str, Sequence[str]],
    digest_topics: Sequence[str],
    digest_time: time,
    now: datetime,
) -> None:
    preferences = locked_preferences(player)
    preferences.chosen_channels = dict(channels)
    preferences.digest_topics = [topic for topic in digest_topics if topic in DIGESTIBLE]
    preferences.digest_time = digest_time
    preferences.save()
    if preferences.channels(Topic.DAILY_LIST):
        actions.keep_daily_list_coming(player, now)
    actions.reconsider(player, now)


@transaction.atomic
def set_webhook(player: Player, url: str) -> None:
    """An empty address removes it."""
    if url:
        hosts.check(url, settings.WEBHOOK_HOSTS)
    preferences = locked_preferences(player)
    preferences.webhook_url = url
    preferences.save()
    Message.objects.filter(player=player, channel=Channel.WEBHOOK).update(problem="")


def holder_of(unsubscribe_key: str) -> Player | None:
    found = Preferences.objects.filter(unsubscribe_key=unsubscribe_key).first()
    return found.player if found else None


@transaction.atomic
def stop_email(player: Player) -> None:
    preferences = locked_preferences(player)
    preferences.chosen_channels = {
        topic: [each for each in preferences.channels(topic) if each != Channel.EMAIL]
        for topic in Topic
    }
    preferences.save()


def latest_problem(player: Player, channel: Channel) -> str:
    """Why the last message to be tried did not arrive, if it did not."""
    tried = Message.objects.filter(player=player, channel=channel, attempts__gt=0)
    return tried.order_by("pk").values_list("problem", flat=True).last() or ""


def forget(player: Player) -> None:
    """Everything that the outbox holds for the player, or for any address of theirs."""
    locked_preferences(player)
    account_mail = Notice.objects.filter(player=None, address__in=addresses_of(player))
    Message.objects.filter(Q(player=player) | Q(notices__in=account_mail)).delete()
    account_mail.delete()
    for model in (Notice, Device, Preferences):
        model.objects.filter(player=player).delete()
