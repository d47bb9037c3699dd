from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0002_clubs"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="open_rounds",
            field=models.PositiveSmallIntegerField(
                help_text="None to suit the pace.", null=True, verbose_name="rounds at once"
            ),
        ),
    ]
