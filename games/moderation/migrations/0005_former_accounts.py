import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_labels"),
        ("moderation", "0004_accuse_authors"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerAccount",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                ("name", models.CharField(db_index=True, max_length=64)),
                ("address", models.CharField(blank=True, db_index=True, max_length=64)),
                ("name_and_address", models.CharField(max_length=64)),
            ],
            options={
                "verbose_name": "former account",
                "verbose_name_plural": "former accounts",
            },
        ),
        migrations.RemoveConstraint(
            model_name="report",
            name="report_once",
        ),
        migrations.AddField(
            model_name="report",
            name="about",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="report",
            name="accused",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="accusations",
                to=settings.AUTH_USER_MODEL,
                verbose_name="accused",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="message",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to="matches.chatmessage",
                verbose_name="message",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="verdict",
            field=models.CharField(
                blank=True,
                choices=[("dismissed", "Dismissed"), ("removed", "Upheld")],
                db_index=True,
                max_length=10,
                verbose_name="verdict",
            ),
        ),
        migrations.AddField(
            model_name="formeraccount",
            name="heirs",
            field=models.ManyToManyField(
                related_name="former_accounts", to=settings.AUTH_USER_MODEL
            ),
        ),
    ]
