"""The site's name, texts and switch. Each process keeps a copy, so that no request queries them.

A web process refreshes its copy with each heartbeat, and a worker before it sends notices.
"""

import threading
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import Player, SiteSettings
from liars.lib.rechecks import recheck_every_socket

# Too long for a line of the history. The entry's `before` and `after` hold them.
_LONG_TEXTS = ("welcome", "terms")
# Or a slow reader could put an older row in the place of a newer one.
_reading = threading.Lock()
_copy: SiteSettings | None = None


def refresh() -> SiteSettings:
    global _copy
    with _reading:
        _copy = SiteSettings.objects.first() or SiteSettings()
        return _copy


def current() -> SiteSettings:
    return _copy or refresh()


def last_known() -> SiteSettings:
    """For pages, some of which are drawn while the database is down."""
    return _copy or SiteSettings()


def name() -> str:
    return current().name


def change(values: Mapping[str, Any], by: Player, reason: str) -> None:
    with transaction.atomic():
        row, _is_new = SiteSettings.objects.select_for_update().get_or_create(pk=1)
        after = {field: new for field, new in values.items() if getattr(row, field) != new}
        before = {field: getattr(row, field) for field in after}
        if after:
            SiteSettings.objects.update(**after)
            text = ", ".join(_in_words(field, before[field], after[field]) for field in after)
            details = {"before": before, "after": after, "reason": reason}
            audit.record(row, audit.Act.OFFICIAL, by, timezone.now(), text, **details)
        if after.get("requires_sign_in"):
            recheck_every_socket()
    refresh()


def _in_words(field: str, before: object, after: object) -> str:
    if field in _LONG_TEXTS:
        return _("%(field)s: rewritten") % {"field": field}
    return f"{field}: {before} → {after}"
