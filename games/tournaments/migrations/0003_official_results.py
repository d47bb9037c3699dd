from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_labels"),
    ]

    operations = [
        migrations.AddField(
            model_name="bout",
            name="owed_places_are_rated",
            field=models.BooleanField(default=True, verbose_name="owed places are rated"),
        ),
        migrations.AddField(
            model_name="pairing",
            name="is_swapped",
            field=models.BooleanField(
                default=False, help_text="An organiser chose its players.", verbose_name="swapped"
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="has_lost_swaps",
            field=models.BooleanField(
                default=False,
                help_text="When the stage under review was paired again.",
                verbose_name="lost swaps",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="stages_suit_field",
            field=models.BooleanField(
                default=False,
                help_text="The start set their number.",
                verbose_name="stages suit the field",
            ),
        ),
        migrations.AlterField(
            model_name="side",
            name="stalled",
            field=models.BooleanField(
                default=False, help_text="Too slow, and so put behind.", verbose_name="stalled"
            ),
        ),
    ]
