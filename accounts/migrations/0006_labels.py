import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from liars.lib.migration_operations import Relabel


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_sign_up_invitations"),
    ]

    operations = [
        Relabel(
            state_operations=[
                migrations.AlterModelOptions(
                    name="apitoken",
                    options={
                        "ordering": ["pk"],
                        "verbose_name": "API token",
                        "verbose_name_plural": "API tokens",
                    },
                ),
                migrations.AlterModelOptions(
                    name="player",
                    options={"verbose_name": "player", "verbose_name_plural": "players"},
                ),
                migrations.AlterModelOptions(
                    name="relation",
                    options={"verbose_name": "relation", "verbose_name_plural": "relations"},
                ),
                migrations.AlterModelOptions(
                    name="signupinvitation",
                    options={
                        "verbose_name": "sign-up invitation",
                        "verbose_name_plural": "sign-up invitations",
                    },
                ),
                migrations.AlterField(
                    model_name="apitoken",
                    name="created_at",
                    field=models.DateTimeField(verbose_name="created at"),
                ),
                migrations.AlterField(
                    model_name="apitoken",
                    name="label",
                    field=models.CharField(max_length=60, verbose_name="label"),
                ),
                migrations.AlterField(
                    model_name="apitoken",
                    name="player",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                migrations.AlterField(
                    model_name="player",
                    name="automatic_forced_moves",
                    field=models.BooleanField(default=False, verbose_name="automatic forced moves"),
                ),
                migrations.AlterField(
                    model_name="player",
                    name="automatic_vacation",
                    field=models.BooleanField(default=False, verbose_name="automatic vacation"),
                ),
                migrations.AlterField(
                    model_name="player",
                    name="quiet_from",
                    field=models.TimeField(blank=True, null=True, verbose_name="quiet from"),
                ),
                migrations.AlterField(
                    model_name="player",
                    name="quiet_until",
                    field=models.TimeField(blank=True, null=True, verbose_name="quiet until"),
                ),
                migrations.AlterField(
                    model_name="player",
                    name="suspended_until",
                    field=models.DateTimeField(
                        blank=True, null=True, verbose_name="suspended until"
                    ),
                ),
                migrations.AlterField(
                    model_name="player",
                    name="time_zone",
                    field=models.CharField(default="UTC", max_length=64, verbose_name="time zone"),
                ),
                migrations.AlterField(
                    model_name="relation",
                    name="kind",
                    field=models.CharField(
                        choices=[("follow", "Follow"), ("mute", "Mute"), ("block", "Block")],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                migrations.AlterField(
                    model_name="relation",
                    name="other",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="other player",
                    ),
                ),
                migrations.AlterField(
                    model_name="relation",
                    name="player",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="relations",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                migrations.AlterField(
                    model_name="signupinvitation",
                    name="created_at",
                    field=models.DateTimeField(verbose_name="created at"),
                ),
                migrations.AlterField(
                    model_name="signupinvitation",
                    name="expires_at",
                    field=models.DateTimeField(verbose_name="expires at"),
                ),
                migrations.AlterField(
                    model_name="signupinvitation",
                    name="made_by",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="made by",
                    ),
                ),
                migrations.AlterField(
                    model_name="signupinvitation",
                    name="note",
                    field=models.CharField(blank=True, max_length=200, verbose_name="note"),
                ),
                migrations.AlterField(
                    model_name="signupinvitation",
                    name="used_by",
                    field=models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="used by",
                    ),
                ),
            ]
        )
    ]
