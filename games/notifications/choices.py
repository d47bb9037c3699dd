"""The few choices that the Notices page offers, and what each means for every topic."""

from collections.abc import Collection, Mapping
from datetime import datetime, time
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from accounts.models import Player
from games.notifications import preferences
from games.notifications.models import Channel, Preferences, Topic


class Choice(NamedTuple):
    label: StrPromise
    topics: frozenset[Topic]


# A tournament asks its players to check in, and nudges them.
_NEEDS_YOU = frozenset(
    {Topic.TURN, Topic.LOW_TIME, Topic.INVITATION, Topic.PENALTY, Topic.TOURNAMENT, Topic.REPORT}
)
_DIGESTIBLE = frozenset(preferences.DIGESTIBLE)

# What one channel carries.
AMOUNTS = {
    "everything": Choice(_("Everything"), frozenset(Topic) - {Topic.DAILY_LIST}),
    "needed": Choice(_("Only what needs me"), _NEEDS_YOU),
    "list": Choice(_("A daily list of my turns"), frozenset({Topic.DAILY_LIST, Topic.LOW_TIME})),
    "nothing": Choice(_("Nothing"), frozenset()),
}
# What waits for the daily digest.
DIGESTS = {
    "nothing": Choice(_("Nothing: tell me at once"), frozenset()),
    "news": Choice(_("News that can wait"), _DIGESTIBLE - _NEEDS_YOU),
    "everything": Choice(_("Everything but time warnings"), _DIGESTIBLE),
}


def topics_by(channel: Channel, chosen: Preferences) -> list[Topic]:
    offered = preferences.topics_for(chosen.player)
    return [topic for topic in offered if channel in chosen.channels(topic)]


def topics_in_digest(chosen: Preferences) -> list[Topic]:
    offered = preferences.topics_for(chosen.player)
    return [topic for topic in offered if topic in chosen.digest_topics]


def key_of(topics: Collection[Topic], choices: Mapping[str, Choice], player: Player) -> str | None:
    """None for a mixture that no choice gives, which stays until the player chooses again."""
    offered = set(preferences.topics_for(player))
    matching = (key for key, each in choices.items() if each.topics & offered == set(topics))
    return next(matching, None)


@transaction.atomic
def change(
    player: Player, amounts: Mapping[Channel, str], digest: str, digest_time: time, now: datetime
) -> None:
    """A channel with no amount stays as it is, and so does the digest if that is empty."""
    chosen = preferences.locked_preferences(player)
    channels = dict(chosen.chosen_channels)
    if amounts:
        channels = {topic.value: _channels_for(topic, amounts, chosen) for topic in Topic}
    waiting = sorted(DIGESTS[digest].topics) if digest else chosen.digest_topics
    preferences.choose(player, channels, waiting, digest_time, now)


def _channels_for(topic: Topic, amounts: Mapping[Channel, str], chosen: Preferences) -> list[str]:
    kept = [channel for channel in chosen.channels(topic) if channel not in amounts]
    return kept + [channel for channel, key in amounts.items() if topic in AMOUNTS[key].topics]
