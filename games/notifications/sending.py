"""Sends the outbox at least once: lease a message, send it, and only then mark it.

Sends run side by side, a few for each channel and one for each player or address, so that one that
hangs holds up nobody else and none overtakes another. Only the calling thread touches the database.
"""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import datetime, timedelta

from accounts import site
from games.matches import due, heartbeat
from games.notifications import attempts
from games.notifications.dispatch import dispatch_some
from games.notifications.models import Channel, Message

# Longer than a conversation with a slow mail server, in which each step may take 20 seconds.
LEASE = timedelta(minutes=5)
AT_ONCE = {Channel.EMAIL: 4, Channel.PUSH: 16, Channel.WEBHOOK: 16}
_LOOK_AGAIN_SECONDS = 0.5


def send_due(clock: Callable[[], datetime]) -> None:
    flying: dict[Future[None], Message] = {}
    with ThreadPoolExecutor(sum(AT_ONCE.values()), "sender") as pool:
        # Asked each time round, since a restore may replace the site under a running worker.
        while not heartbeat.is_rehearsal():
            site_is_up = heartbeat.up_until(clock()) is not None
            is_busy = dispatch_some(clock(), site_is_up)
            for channel in _channels_with_work(clock()):
                while message := _claim(channel, list(flying.values()), site_is_up, clock()):
                    is_busy = True
                    if send := _begin(message, clock()):
                        flying[pool.submit(send)] = message
            if not (flying or is_busy):
                return
            done, _ = wait(flying, 0 if is_busy else _LOOK_AGAIN_SECONDS, FIRST_COMPLETED)
            for future in done:
                attempts.finish(flying.pop(future), future.exception(), clock())


def _channels_with_work(now: datetime) -> list[Channel]:
    waiting = Message.objects.filter(due_at__lte=now).order_by()
    found = set(waiting.values_list("channel", flat=True).distinct())
    return [channel for channel in Channel if channel in found]


def _claim(
    channel: Channel, flying: list[Message], site_is_up: bool, now: datetime
) -> Message | None:
    on_channel = [message for message in flying if message.channel == channel]
    if len(on_channel) >= AT_ONCE[channel]:
        return None
    ready = Message.objects.filter(channel=channel).exclude(pk__in=[each.pk for each in on_channel])
    ready = ready.exclude(player__in=[each.player_id for each in on_channel if each.player_id])
    account_mail = [each.pk for each in on_channel if not (each.player_id or each.group)]
    if account_mail:
        busy = Message.objects.filter(pk__in=account_mail).values("notices__address")
        ready = ready.exclude(notices__address__in=busy)
    if not site_is_up:
        ready = ready.filter(player=None, party=None, club=None)
    if not (keys := due.claim(ready, now, LEASE, limit=1)):
        return None
    return Message.objects.filter(pk__in=keys).select_related("player", "device").first()


def _begin(message: Message, now: datetime) -> Callable[[], None] | None:
    try:
        site.refresh()
        return attempts.begin(message, now)
    except Exception as error:
        attempts.finish(message, error, now)
        return None
