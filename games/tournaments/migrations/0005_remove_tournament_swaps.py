from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_earlier_rulings")]

    operations = [migrations.RemoveField(model_name="tournament", name="swaps")]
