from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_delete_log_line")]

    operations = [
        migrations.RemoveIndex(model_name="bout", name="bout_live"),
        migrations.RenameModel(old_name="Bout", new_name="PairingMatch"),
        migrations.RenameField(model_name="noshow", old_name="bout", new_name="pairing_match"),
        migrations.AlterModelOptions(
            name="pairingmatch",
            options={
                "ordering": ["pk"],
                "verbose_name": "pairing match",
                "verbose_name_plural": "pairing matches",
            },
        ),
        migrations.AlterField(
            model_name="noshow",
            name="pairing_match",
            field=models.ForeignKey(
                on_delete=models.CASCADE,
                related_name="+",
                to="tournaments.pairingmatch",
                verbose_name="pairing match",
            ),
        ),
        migrations.AlterField(
            model_name="pairingmatch",
            name="match",
            field=models.OneToOneField(
                on_delete=models.CASCADE,
                related_name="pairing_match",
                to="matches.match",
                verbose_name="match",
            ),
        ),
        migrations.AlterField(
            model_name="pairingmatch",
            name="pairing",
            field=models.ForeignKey(
                null=True,
                on_delete=models.SET_NULL,
                related_name="pairing_matches",
                to="tournaments.pairing",
                verbose_name="pairing",
            ),
        ),
        migrations.AlterField(
            model_name="pairingmatch",
            name="tournament",
            field=models.ForeignKey(
                on_delete=models.CASCADE,
                related_name="pairing_matches",
                to="tournaments.tournament",
                verbose_name="tournament",
            ),
        ),
        migrations.AddIndex(
            model_name="pairingmatch",
            index=models.Index(
                condition=models.Q(("is_live", True)),
                fields=["tournament"],
                name="pairing_match_live",
            ),
        ),
    ]
