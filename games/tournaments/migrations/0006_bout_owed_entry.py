from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_audit_entry"),
        ("tournaments", "0005_remove_tournament_swaps"),
    ]

    operations = [
        migrations.AddField(
            model_name="bout",
            name="owed_entry",
            field=models.ForeignKey(
                null=True,
                on_delete=models.SET_NULL,
                related_name="+",
                to="accounts.auditentry",
                verbose_name="owed ruling",
            ),
        ),
    ]
