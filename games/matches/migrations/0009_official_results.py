from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0008_rehearsals_and_lineage"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="ruling",
            field=models.CharField(
                blank=True,
                choices=[
                    ("adjudicated", "Adjudicated"),
                    ("awarded", "Awarded"),
                    ("corrected", "Corrected"),
                    ("forfeit", "Forfeit"),
                    ("void", "Void"),
                ],
                max_length=12,
                verbose_name="ruling",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="stage_deadline",
            field=models.DateTimeField(null=True, verbose_name="the stage’s deadline"),
        ),
        migrations.AddField(
            model_name="match",
            name="tournament_name",
            field=models.CharField(blank=True, max_length=80, verbose_name="tournament"),
        ),
        migrations.AddField(
            model_name="seat",
            name="place_as_played",
            field=models.PositiveSmallIntegerField(null=True, verbose_name="place as played"),
        ),
    ]
