"""Offers one of the site's own actions on the rows of a list."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVarTuple

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.admin.pages import RulingPage, admin_of
from accounts.models import Player
from games.matches.reasons import checked_reason
from games.rules.errors import Refusal

Subject = TypeVarTuple("Subject")


def its_key(row: Model) -> tuple[Any]:
    return (row.pk,)


def ruling(
    rule: Callable[[*Subject, Player, str, datetime], None],
    description: str,
    subject_of: Callable[[Any], tuple[*Subject]],
) -> Any:
    """Each row is a transaction of its own, so one that is refused holds up no other."""

    @admin.action(description=description, permissions=["rule"])
    def action(page: RulingPage[Any], request: HttpRequest, rows: QuerySet[Any]) -> None:
        official = admin_of(request)
        assert official is not None
        try:
            reason = checked_reason(request.POST.get("reason", ""))
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return
        for row in rows:
            try:
                rule(*subject_of(row), official, reason, timezone.now())
                messages.success(request, f"{row}: done.")
            except Refusal as refusal:
                messages.error(request, f"{row}: {refusal}")

    action.__name__ = rule.__name__
    return action
