from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladders", "0003_labels"),
    ]

    operations = [
        migrations.AlterField(
            model_name="auditrow",
            name="act",
            field=models.CharField(
                choices=[
                    ("create", "created the ladder"),
                    ("settings", "changed the settings"),
                    ("invite", "invited"),
                    ("remove", "removed"),
                    ("void", "voided the result"),
                    ("correct", "corrected the result"),
                    ("award", "awarded the match"),
                    ("call_off", "called the match off"),
                    ("end_season", "ended the season"),
                ],
                max_length=10,
                verbose_name="act",
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="place",
            field=models.PositiveSmallIntegerField(
                help_text="The match’s own.", null=True, verbose_name="place"
            ),
        ),
    ]
