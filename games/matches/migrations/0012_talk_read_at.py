from typing import Any

from django.db import migrations, models


def start_from_what_was_seen(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("matches", "Seat").objects.using(schema_editor.connection.alias)
    seats.exclude(seen_at=None).update(talk_read_at=models.F("seen_at"))


class Migration(migrations.Migration):
    dependencies = [("matches", "0011_showdown_time")]

    operations = [
        migrations.AddField("seat", "talk_read_at", models.DateTimeField(null=True)),
        migrations.RunPython(start_from_what_was_seen, migrations.RunPython.noop),
    ]
