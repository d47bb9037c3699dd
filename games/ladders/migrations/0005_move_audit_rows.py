"""Moves the ladders' log into the audit log, with players' keys in place of members'."""

from typing import Any

from django.db import migrations


def move_rows(apps: Any, schema_editor: Any) -> None:
    entry = apps.get_model("accounts", "AuditEntry")
    players = dict(apps.get_model("ladders", "Member").objects.values_list("pk", "player"))

    def by_player(places: dict[str, int]) -> dict[int, int]:
        return {players[int(member)]: place for member, place in places.items()}

    def converted(row: Any) -> Any:
        return entry(
            subject_type="ladders.ladder",
            subject_key=str(row.ladder_id),
            match_id=row.result_id or "",
            at=row.at,
            by_id=row.by_id,
            act=row.act,
            people=[players[row.member_id]] if row.member_id else [],
            before=by_player(row.before) if row.result_id else row.before,
            after=by_player(row.after) if row.result_id else row.after,
            reason=row.reason,
        )

    rows = apps.get_model("ladders", "AuditRow").objects.order_by("pk")
    entry.objects.bulk_create(map(converted, rows.iterator()), batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_audit_entry"),
        ("ladders", "0004_official_results"),
        # It reads these rows, and adds some.
        ("tournaments", "0004_earlier_rulings"),
    ]

    operations = [migrations.RunPython(move_rows, migrations.RunPython.noop)]
