"""What a player wants to be told, and where."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time
from functools import partial

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from accounts.queries import verified_address
from games.notifications import actions, hosts
from games.notifications.models import Channel, Device, Message, Notice, Preferences, Topic, new_key

# A warning cannot wait, and the daily list is a digest already.
DIGESTIBLE = [topic for topic in Topic if topic not in (Topic.LOW_TIME, Topic.DAILY_LIST)]


def topics_for(player: Player) -> list[Topic]:
    return [topic for topic in Topic if topic != Topic.REPORT or player.moderates]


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
    """Whoever reads an unconfirmed address stops what comes to it, and changes no choice."""
    preferences = locked_preferences(player)
    if verified_address(player):
        preferences.chosen_channels = {
            topic: [each for each in preferences.channels(topic) if each != Channel.EMAIL]
            for topic in Topic
        }
    else:
        preferences.stops_unconfirmed_mail = True
    preferences.save()


def disown_earlier_mail(player: Player) -> None:
    """For when an address is confirmed. Earlier mail may have gone to somebody else."""
    renewed = {"unsubscribe_key": new_key(), "stops_unconfirmed_mail": False}
    Preferences.objects.filter(player=player).update(**renewed)


def latest_problem(player: Player, channel: Channel) -> str:
    """Why the last message to be tried did not arrive, if it did not."""
    tried = Message.objects.filter(player=player, channel=channel, attempts__gt=0)
    return tried.order_by("pk").values_list("problem", flat=True).last() or ""


def forget(player: Player) -> None:
    """Everything that the outbox holds for the player, at any address that they have had."""
    locked_preferences(player)
    own = Notice.objects.filter(account=player)
    addresses = {player.email, *own.values_list("address", flat=True)}
    # An unconfirmed address may be somebody else's, whose mail stays.
    owned = EmailAddress.objects.filter(verified=True).exclude(user=player).values("email")
    invitations = Notice.objects.filter(player=None, account=None, address__in=addresses)
    account_mail = own | invitations.exclude(address__in=owned)
    messages = Message.objects.filter(Q(player=player) | Q(notices__in=account_mail))
    transaction.on_commit(partial(_delete_saved_mail, set(messages.values_list("pk", flat=True))))
    messages.delete()
    account_mail.delete()
    for model in (Notice, Device, Preferences):
        model.objects.filter(player=player).delete()


def _delete_saved_mail(messages: set[int]) -> None:
    """A file's name ends with its message's key."""
    endings = tuple(f"-{key}.eml" for key in messages)
    for path in settings.MAIL_DIR.glob("*.eml"):
        if path.name.endswith(endings):
            path.unlink(missing_ok=True)
