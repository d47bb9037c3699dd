import datetime

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0010_ended_offers_and_excused_time"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="turn_showdown",
            field=models.DurationField(default=datetime.timedelta(0)),
        ),
        migrations.AlterField(
            model_name="clockcredit",
            name="reason",
            field=models.CharField(
                choices=[
                    ("outage", "Outage"),
                    ("site_pause", "Site pause"),
                    ("official_pause", "Official pause"),
                    ("pause", "Agreed pause"),
                    ("vacation", "Vacation"),
                    ("automatic_vacation", "Automatic vacation"),
                    ("gift", "Gift of time"),
                    ("quiet_hours", "Quiet hours"),
                    ("weekend", "Weekend"),
                    ("showdown", "Showdown"),
                ],
                max_length=20,
                verbose_name="reason",
            ),
        ),
    ]
