"""Deletes what has served its purpose: the old outbox, idle guests, and whatever has expired."""

import time
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.matches.models import Event, Match
from games.moderation import former_accounts
from games.notifications.models import FORGETTABLE, SETTLED, Message, Notice
from games.rooms import pruning as rooms
from liars.ops import idle_guests

# Longer than an offer stands, or its notice could be made again.
OUTBOX_AGE = timedelta(days=30)
LONGEST_RUN = timedelta(minutes=1)
BATCH = 500


def prune(clock: Callable[[], datetime]) -> None:
    """The kinds take turns, a batch each. What is left when the time is up waits for the next."""
    now = clock()
    jobs = [
        _delete(_old_messages(now - OUTBOX_AGE), "created_at"),
        _delete(_old_notices(now - OUTBOX_AGE), "created_at"),
        _delete(Session.objects.filter(expire_date__lt=now), "expire_date"),
        _delete_expired_counts(now),
        _delete(former_accounts.spent(now), "player"),
        _delete_saved_mail(now - OUTBOX_AGE),
        rooms.prune(now),
        idle_guests.prune(now),
    ]
    while jobs and clock() - now < LONGEST_RUN:
        job, began = jobs.pop(0), time.monotonic()
        if next(job, False):
            jobs.append(job)
            # SQLite has one writer at a time, so this leaves half of that time to play.
            time.sleep(time.monotonic() - began)


def _old_messages(before: datetime) -> QuerySet[Message]:
    """Except a failure that the player's Notices page still shows."""
    tried_later = Message.objects.filter(
        player=OuterRef("player"), channel=OuterRef("channel"), pk__gt=OuterRef("pk")
    ).exclude(attempts=0)
    is_not_shown = Q(problem="") | Q(player=None) | Exists(tried_later)
    return Message.objects.filter(SETTLED, is_not_shown, created_at__lt=before)


def _old_notices(before: datetime) -> QuerySet[Notice]:
    """Except those that could be made again, since the row is what makes a notice once."""
    same_turn = Match.objects.filter(
        pk=OuterRef("match"), turn_version=OuterRef("version"), ended_at=None
    )
    unfollowed = Event.objects.filter(match=OuterRef("match"), due_at__isnull=False)
    on_its_way = Message.notices.through.objects.filter(
        notice=OuterRef("pk"), message__due_at__isnull=False
    )
    old = Notice.objects.filter(FORGETTABLE, created_at__lt=before)
    return old.filter(~Exists(same_turn), ~Exists(unfollowed), ~Exists(on_its_way))


def _delete(rows: QuerySet[Any], age: str) -> Iterator[bool]:
    """Oldest first, along the index on `age`, so that rows which stay are passed over once."""
    rest = rows
    while batch := list(rest.order_by(age).values_list("pk", age)[:BATCH]):
        rows.model.objects.filter(pk__in=[key for key, _ in batch]).delete()
        rest = rows.filter(**{f"{age}__gte": batch[-1][1]})
        yield len(batch) == BATCH


def _delete_expired_counts(now: datetime) -> Iterator[bool]:
    """Django's cache does so only once it is full, and it counts its rows at every write."""
    expired = "FROM throttle_cache WHERE expires < %s"
    moment = connection.ops.adapt_datetimefield_value(now)
    while True:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT cache_key {expired} LIMIT {BATCH}", [moment])
            keys = [key for (key,) in cursor.fetchall()]
            if keys:
                marks = ", ".join(["%s"] * len(keys))
                cursor.execute(f"DELETE {expired} AND cache_key IN ({marks})", [moment, *keys])
        yield len(keys) == BATCH


def _delete_saved_mail(before: datetime) -> Iterator[bool]:
    """A file's name starts with its message's date."""
    saved = settings.MAIL_DIR.glob(f"{'[0-9]' * 8}-{'[0-9]' * 6}-*.eml")
    old = (path for path in saved if path.name < f"{before:%Y%m%d-%H%M%S}")
    for count, path in enumerate(old, 1):
        path.unlink(missing_ok=True)
        if count % BATCH == 0:
            yield True
