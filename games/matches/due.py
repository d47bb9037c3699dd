from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet


@transaction.atomic
def claim(rows: QuerySet[Any], now: datetime, lease: timedelta, limit: int) -> list[Any]:
    """The keys of some due rows, postponed by the lease.

    Other workers then pass them over, and a row whose work raises or dies comes back later
    without blocking the rest.
    """
    due = rows.filter(due_at__lte=now).order_by("due_at")
    locked = due.select_for_update(skip_locked=True, no_key=True)
    keys = list(locked.values_list("pk", flat=True)[:limit])
    if keys:
        rows.filter(pk__in=keys).update(due_at=now + lease)
    return keys
