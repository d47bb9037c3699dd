from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_move_log_lines")]

    operations = [
        migrations.RemoveField(model_name="bout", name="owed_ruling"),
        migrations.RenameField(model_name="bout", old_name="owed_entry", new_name="owed_ruling"),
        migrations.DeleteModel(name="LogLine"),
    ]
