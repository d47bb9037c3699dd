from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("ladders", "0005_move_audit_rows"),
    ]

    operations = [migrations.DeleteModel(name="AuditRow")]
