"""Has sockets check again when a sign-in may have ended.

`accounts` cannot call into `games`, so these receive Django's own signals.
"""

from collections.abc import Collection
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.http import HttpRequest

from accounts.models import AuditEntry, Player
from games.matches.announce import recheck_sockets


def connect() -> None:
    user_logged_out.connect(_logged_out)
    post_save.connect(_saved, sender=Player)
    post_save.connect(_audited, sender=AuditEntry)


def _logged_out(request: HttpRequest, user: Player | None, **more: Any) -> None:
    if user:
        # Django would delete it only after this, when a socket may already have looked.
        request.session.delete()
        recheck_sockets(user.pk)


def _saved(
    instance: Player, created: bool, update_fields: Collection[str] | None, **more: Any
) -> None:
    """A new password, however it was set, or a deleted account."""
    if not created and (update_fields is None or {"password", "is_active"} & {*update_fields}):
        recheck_sockets(instance.pk)


def _audited(instance: AuditEntry, raw: bool, **more: Any) -> None:
    """Whatever an official does to a player, such as a suspension or a deactivation."""
    if not raw and instance.subject_type == Player._meta.label_lower:
        recheck_sockets(int(instance.subject_key))
