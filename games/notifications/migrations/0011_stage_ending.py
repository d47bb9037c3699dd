from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0010_owners_of_stored_notices"),
    ]

    operations = [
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
