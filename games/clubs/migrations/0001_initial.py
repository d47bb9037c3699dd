import django.db.models.deletion
from django.db import migrations, models

import games.notifications.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0011_clubs"),
        ("tournaments", "0010_clubs"),
    ]

    operations = [
        migrations.CreateModel(
            name="CalendarKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=games.notifications.models.new_key, max_length=32, unique=True
                    ),
                ),
                ("created_at", models.DateTimeField(verbose_name="created at")),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.clubmember",
                        verbose_name="club member",
                    ),
                ),
            ],
            options={
                "verbose_name": "calendar address",
                "verbose_name_plural": "calendar addresses",
            },
        ),
        migrations.CreateModel(
            name="Repeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_at", models.DateTimeField(null=True, verbose_name="next due at")),
                ("name", models.CharField(max_length=55, verbose_name="name")),
                (
                    "call",
                    models.CharField(
                        choices=[
                            ("invite", "Invite them all"),
                            ("enter", "Enter them all"),
                            ("nobody", "Leave them to enter by themselves"),
                        ],
                        max_length=10,
                        verbose_name="members",
                    ),
                ),
                ("is_stopped", models.BooleanField(default=False, verbose_name="stopped")),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=0, help_text="Grows with every change.", verbose_name="version"
                    ),
                ),
                (
                    "period",
                    models.CharField(
                        choices=[("week", "Every week"), ("month", "Every month")],
                        max_length=10,
                        verbose_name="repeats",
                    ),
                ),
                ("time_zone", models.CharField(max_length=64, verbose_name="time zone")),
                (
                    "counted_from",
                    models.DateTimeField(
                        help_text="Every start has its day and its local time.",
                        verbose_name="counted from",
                    ),
                ),
                (
                    "next_at",
                    models.DateTimeField(
                        help_text="Of the first one that has not been made.",
                        verbose_name="next start",
                    ),
                ),
                (
                    "latest_is_called",
                    models.BooleanField(default=True, verbose_name="members called"),
                ),
                ("seen_version", models.PositiveIntegerField(default=0)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="repeats",
                        to="accounts.club",
                        verbose_name="club",
                    ),
                ),
                (
                    "latest",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.tournament",
                        verbose_name="latest",
                    ),
                ),
            ],
            options={
                "verbose_name": "repeating tournament",
                "verbose_name_plural": "repeating tournaments",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(verbose_name="number")),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="edition",
                        to="tournaments.tournament",
                        verbose_name="tournament",
                    ),
                ),
                (
                    "repeat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="editions",
                        to="clubs.repeat",
                        verbose_name="repeating tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "edition",
                "verbose_name_plural": "editions",
            },
        ),
        migrations.AddIndex(
            model_name="repeat",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="repeat_due"
            ),
        ),
        migrations.AddIndex(
            model_name="repeat",
            index=models.Index(
                condition=models.Q(is_stopped=False) | models.Q(latest_is_called=False),
                fields=["latest"],
                name="repeat_work_ahead",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(fields=("repeat", "number"), name="edition_once"),
        ),
    ]
