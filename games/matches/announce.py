"""Tells sockets and workers that something changed. Either may miss it, and both catch up."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from celery import current_app
from channels.layers import get_channel_layer
from django.db import transaction

from accounts.models import Player
from games.matches.models import Event, Match, Seat
from liars.lib import redis_link

LOBBY_GROUP = "lobby"
# How long a task that was woken gets before the sweep takes it for lost.
TASK_GRACE = timedelta(seconds=3)


def match_group(match_id: str) -> str:
    return f"match.{match_id}"


def player_group(player_id: int) -> str:
    return f"player.{player_id}"


def tournament_group(slug: str) -> str:
    return f"tournament.{slug}"


class Reply(NamedTuple):
    """A move that a player made in person, and how long it took to come."""

    player: Player
    seconds: int


def record_event(
    match: Match,
    seats: Iterable[Seat],
    kind: Event.Kind,
    now: datetime,
    seat: int | None = None,
    reply: Reply | None = None,
    can_wait: bool = False,
) -> None:
    """An event that can wait is left to the sweep, since a task costs as much as a move."""
    event = Event.objects.create(
        match_id=match.pk,
        version=match.version,
        kind=kind,
        seat=seat,
        at=now,
        due_at=now if can_wait else now + TASK_GRACE,
        replier_id=reply.player.pk if reply else None,
        reply_seconds=reply.seconds if reply else None,
    )
    groups = [player_group(each.player_id) for each in seats if each.player_id]
    if not match.private and (match.version <= 1 or match.ended_at):
        groups.append(LOBBY_GROUP)
    hint(match.pk, "play" if match.version else "seats", groups)
    if not can_wait:
        wake("games.jobs.tasks.follow_event", event.pk)


def hint(match_id: str, kind: str, other_groups: Iterable[str] = ()) -> None:
    """After the commit, tells the match's watchers what kind of thing changed. No more."""
    handlers = {match_group(match_id): "table.hint"} | dict.fromkeys(other_groups, "hint")
    transaction.on_commit(partial(_send_hints, handlers, match_id, kind))


def hint_tournament(slug: str) -> None:
    """After the commit, tells its watchers that something changed."""
    transaction.on_commit(partial(_send_hints, {tournament_group(slug): "hint"}, "", "tournament"))


def recheck_sockets(player_id: int) -> None:
    """After the commit, has each of the player's sockets check that it may stay open."""
    transaction.on_commit(partial(_send_hints, {player_group(player_id): "recheck"}, "", ""))


def wake(task: str, *args: object) -> None:
    """After the commit, sends a task whose work the sweep would also find."""
    transaction.on_commit(partial(_send_task, task, args))


def _send_task(task: str, args: tuple[object, ...]) -> None:
    redis_link.attempt(partial(current_app.send_task, task, args))


def _send_hints(handlers: dict[str, str], match_id: str, kind: str) -> None:
    layer: Any = get_channel_layer()
    messages = {
        group: {"type": handler, "match": match_id, "kind": kind}
        for group, handler in handlers.items()
    }
    layer.send_to_groups(messages)
