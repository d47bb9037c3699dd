"""Tells sockets and workers that something changed. Either may miss it, and both catch up."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from celery import current_app
from django.db import transaction

from accounts import clubs
from accounts.models import Player
from games.matches.models import Event, Match, Seat
from liars.lib import broadcast, redis_link, sql
from liars.lib.rechecks import RECHECK

LOBBY_GROUP = "lobby"
# How long a task that was woken gets before the sweep takes it for lost.
TASK_GRACE = timedelta(seconds=3)


def match_group(match_id: str) -> str:
    return f"match.{match_id}"


def party_group(party_id: int) -> str:
    return f"party.{party_id}"


def player_group(player_id: int) -> str:
    return f"player.{player_id}"


def tournament_group(slug: str) -> str:
    return f"tournament.{slug}"


class Reply(NamedTuple):
    """A move that a player made in person, and how long it took, if it began a turn."""

    player: Player
    seconds: int | None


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
    event = Event(
        match_id=match.pk,
        version=match.version,
        kind=kind,
        seat=seat,
        at=now,
        due_at=now if can_wait else now + TASK_GRACE,
        replier_id=reply.player.pk if reply else None,
        reply_seconds=reply.seconds if reply else None,
    )
    sql.insert(event)
    groups = [player_group(each.player_id) for each in seats if each.player_id]
    is_lobby_news = not match.private and (match.version <= 1 or match.ended_at)
    # Anybody can hear the lobby, and a hint names its match.
    if is_lobby_news and clubs.may_see(match.club, None):
        groups.append(LOBBY_GROUP)
    hint(match.pk, "play" if match.version else "seats", groups)
    if match.party_id and (kind == Event.Kind.START or match.ended_at):
        hint_party(match.party_id, "matches")
    if not can_wait:
        wake("games.jobs.tasks.follow_event", event.pk)


def hint(match_id: str, kind: str, other_groups: Iterable[str] = ()) -> None:
    """After the commit, tells the match's watchers what kind of thing changed. No more."""
    _send_hint([match_group(match_id), *other_groups], match_id, kind)


def hint_party(party_id: int, kind: str) -> None:
    """After the commit, tells the party's open pages and tables what kind of thing changed."""
    _send_hint([party_group(party_id)], "", kind)


def hint_searches(player_ids: Iterable[int]) -> None:
    """After the commit, tells the lobby, and these players, that their searches have changed."""
    _send_hint([LOBBY_GROUP, *map(player_group, player_ids)], "", "searches")


def hint_tournament(slug: str) -> None:
    """After the commit, tells its watchers that something changed."""
    _send_hint([tournament_group(slug)], "", "tournament")


def recheck_sockets(player_id: int) -> None:
    """After the commit, has each of the player's sockets check that it may stay open."""
    _send_hint([player_group(player_id)], "", RECHECK)


def wake(task: str, *args: object) -> None:
    """After the commit, sends a task whose work the sweep would also find."""
    transaction.on_commit(partial(_send_task, task, args))


def _send_task(task: str, args: tuple[object, ...]) -> None:
    redis_link.attempt(partial(current_app.send_task, task, args))


def _send_hint(groups: list[str], match_id: str, kind: str) -> None:
    transaction.on_commit(partial(broadcast.send, groups, {"match": match_id, "kind": kind}))
