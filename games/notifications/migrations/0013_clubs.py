import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_clubs"),
        ("matches", "0014_clubs"),
        ("notifications", "0012_room_webhooks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameModel("PartyWebhook", "GroupWebhook"),
        migrations.AlterModelOptions(
            name="groupwebhook",
            options={
                "verbose_name": "room’s or club’s webhook",
                "verbose_name_plural": "rooms’ and clubs’ webhooks",
            },
        ),
        migrations.AddField(
            model_name="groupwebhook",
            name="club",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.club",
                verbose_name="club",
            ),
        ),
        migrations.AddField(
            model_name="groupwebhook",
            name="set_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="set by",
            ),
        ),
        migrations.AddField(
            model_name="message",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.club",
                verbose_name="club",
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.club",
            ),
        ),
        migrations.AlterField(
            model_name="groupwebhook",
            name="party",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="matches.party",
                verbose_name="party",
            ),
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
                    ("stage_ending", "Stage ending"),
                    ("resuming", "Resuming"),
                    ("timeout", "Timeout"),
                    ("ended", "Ended"),
                    ("rated", "Rated"),
                    ("club", "Club"),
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
