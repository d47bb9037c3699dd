"""Writes and reads the audit log, which officials, ladders and tournaments share."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Model
from django.utils import timezone

from accounts.models import AuditEntry, Player

Act = AuditEntry.Act
# No user's text can hold a NUL.
_MENTION = re.compile("\0([0-9]+)\0")


class NamedEntry(NamedTuple):
    """An entry, with the names that its `people` have today."""

    row: AuditEntry
    names: list[str]

    @property
    def text(self) -> str:
        return self.row.text.format(*self.names)


def mention(player_id: int) -> str:
    """Stands for a player's name in a text to be recorded, wherever a translation puts it."""
    return f"\0{player_id}\0"


def new_entry(
    subject: Model, act: Act, by: Player | None, at: datetime, text: str = "", **details: Any
) -> AuditEntry:
    """An entry that is not saved yet. `details` are its other fields."""
    details.setdefault("people", [int(key) for key in _MENTION.findall(text)])
    return AuditEntry(
        subject_type=subject._meta.label_lower,
        subject_key=str(subject.pk),
        act=act,
        by=by,
        at=at,
        text=_MENTION.sub("{}", text.replace("{", "{{").replace("}", "}}")),
        **details,
    )


def record(
    subject: Model, act: Act, by: Player | None, at: datetime, text: str = "", **details: Any
) -> AuditEntry:
    entry = new_entry(subject, act, by, at, text, **details)
    entry.save()
    return entry


def record_change(by: Player, subject: Model, change: str, reason: str) -> None:
    """Adds to the subject's history in the admin site. `change` says what was there before."""
    record(subject, Act.OFFICIAL, by, timezone.now(), change, reason=reason)


def with_names(entries: Iterable[AuditEntry]) -> list[NamedEntry]:
    rows = list(entries)
    people = Player.objects.in_bulk({key for row in rows for key in row.people})
    return [NamedEntry(row, [people[key].name for key in row.people]) for row in rows]


def with_subjects(entries: Iterable[AuditEntry]) -> list[tuple[AuditEntry, Any]]:
    """Each entry with the row that it is about, or with None if that row is gone."""
    rows, keys = list(entries), defaultdict(set)
    for row in rows:
        keys[row.subject_type].add(row.subject_key)
    subjects = {
        (label, str(subject.pk)): subject
        for model in apps.get_models()
        if (label := model._meta.label_lower) in keys
        for subject in model.objects.filter(pk__in=keys[label])  # type: ignore[attr-defined]
    }
    return [(row, subjects.get((row.subject_type, row.subject_key))) for row in rows]
