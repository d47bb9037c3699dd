from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("ladders", "0005_move_audit_rows"),
        # It reads these rows.
        ("tournaments", "0004_earlier_rulings"),
    ]

    operations = [migrations.DeleteModel(name="AuditRow")]
