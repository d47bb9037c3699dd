"""Moves the admin site's history into the audit log."""

from typing import Any

from django.db import migrations


def move_history(apps: Any, schema_editor: Any) -> None:
    entry, old = apps.get_model("accounts", "AuditEntry"), apps.get_model("admin", "LogEntry")

    def converted(row: Any) -> Any:
        change, _, reason = row.change_message.partition(". Reason: ")
        kind = row.content_type
        return entry(
            subject_type=f"{kind.app_label}.{kind.model}" if kind else "",
            subject_key=row.object_id or "",
            at=row.action_time,
            by_id=row.user_id,
            act="official",
            text=change.replace("{", "{{").replace("}", "}}"),
            reason=reason,
        )

    rows = old.objects.select_related("content_type").order_by("pk")
    entry.objects.bulk_create(map(converted, rows.iterator()), batch_size=500)
    # They hold copies of names, which must not outlive a deleted account.
    old.objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_audit_entry"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [migrations.RunPython(move_history, migrations.RunPython.noop)]
