"""Offers one of the site's own actions on the rows of a list."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVarTuple

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django_stubs_ext import StrPromise

from accounts.admin.pages import RulingPage, who_and_why
from accounts.models import Player
from games.rules.errors import Refusal

Subject = TypeVarTuple("Subject")  # Not translated: a type.


def its_key(row: Model) -> tuple[Any]:
    return (row.pk,)


def itself(row: Model) -> tuple[Any]:
    return (row,)


def ruling(
    rule: Callable[[*Subject, Player, str, datetime], None],
    description: StrPromise,
    subject_of: Callable[[Any], tuple[*Subject]],
) -> Any:
    """Each row is a transaction of its own, so one that is refused holds up no other."""

    @admin.action(description=description, permissions=["rule"])
    def action(page: RulingPage[Any], request: HttpRequest, rows: QuerySet[Any]) -> None:
        if (grounds := who_and_why(request)) is None:
            return
        official, reason = grounds
        for row in rows:
            try:
                rule(*subject_of(row), official, reason, timezone.now())
                messages.success(request, _("%(row)s: done.") % {"row": row})
            except Refusal as refusal:
                messages.error(request, f"{row}: {refusal}")

    action.__name__ = rule.__name__
    return action
