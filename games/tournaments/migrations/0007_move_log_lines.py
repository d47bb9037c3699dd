"""Moves the tournaments' log into the audit log."""

from typing import Any

from django.db import migrations


def move_lines(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("accounts", "AuditEntry").objects
    owing = apps.get_model("tournaments", "Bout").objects.exclude(owed_ruling=None)
    owed = set(owing.values_list("owed_ruling", flat=True))
    for line in apps.get_model("tournaments", "LogLine").objects.order_by("pk").iterator():
        entry = entries.create(
            subject_type="tournaments.tournament",
            subject_key=str(line.tournament_id),
            at=line.at,
            by_id=line.by_id,
            act="announce" if line.is_announcement else "note",
            text=line.text,
            people=line.people,
            reason=line.reason,
            is_own=line.is_own,
        )
        if line.pk in owed:
            owing.filter(owed_ruling=line).update(owed_entry=entry)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_bout_owed_entry")]

    operations = [migrations.RunPython(move_lines, migrations.RunPython.noop)]
