import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0008_labels"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="account",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="reason",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="notice",
            name="sender",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="preferences",
            name="stops_unconfirmed_mail",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("account", "Account"),
                    ("test", "Test"),
                    ("challenge", "Challenge"),
                    ("declined", "Declined"),
                    ("offer", "Offer"),
                    ("offer_ended", "Offer ended"),
                    ("paused", "Still paused"),
                    ("started", "Started"),
                    ("your_turn", "Your turn"),
                    ("low_time", "Low time"),
                    ("resuming", "Resuming"),
                    ("timeout", "Timeout"),
                    ("ended", "Ended"),
                    ("rated", "Rated"),
                    ("ladder", "Ladder"),
                    ("tournament", "Tournament"),
                    ("nudge", "Nudge"),
                    ("mention", "Mention"),
                    ("vacation", "Vacation"),
                    ("penalty", "Penalty"),
                    ("report", "Report"),
                    ("daily_list", "Daily list"),
                ],
                max_length=20,
                verbose_name="kind",
            ),
        ),
    ]
