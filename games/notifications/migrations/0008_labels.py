import datetime

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from liars.lib.migration_operations import Relabel


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_labels"),
        ("notifications", "0007_ages"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        Relabel(
            state_operations=[
                migrations.AlterModelOptions(
                    name="device",
                    options={
                        "ordering": ["pk"],
                        "verbose_name": "device",
                        "verbose_name_plural": "devices",
                    },
                ),
                migrations.AlterModelOptions(
                    name="message",
                    options={"verbose_name": "message", "verbose_name_plural": "messages"},
                ),
                migrations.AlterModelOptions(
                    name="notice",
                    options={"verbose_name": "notice", "verbose_name_plural": "notices"},
                ),
                migrations.AlterModelOptions(
                    name="preferences",
                    options={"verbose_name": "preferences", "verbose_name_plural": "preferences"},
                ),
                migrations.AlterModelOptions(
                    name="pushkey",
                    options={"verbose_name": "push key", "verbose_name_plural": "push keys"},
                ),
                migrations.AlterField(
                    model_name="device",
                    name="created_at",
                    field=models.DateTimeField(verbose_name="created at"),
                ),
                migrations.AlterField(
                    model_name="device",
                    name="player",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="devices",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                migrations.AlterField(
                    model_name="message",
                    name="attempts",
                    field=models.PositiveSmallIntegerField(default=0, verbose_name="attempts"),
                ),
                migrations.AlterField(
                    model_name="message",
                    name="channel",
                    field=models.CharField(
                        choices=[("email", "Email"), ("push", "Push"), ("webhook", "Webhook")],
                        max_length=10,
                        verbose_name="channel",
                    ),
                ),
                migrations.AlterField(
                    model_name="message",
                    name="created_at",
                    field=models.DateTimeField(verbose_name="created at"),
                ),
                migrations.AlterField(
                    model_name="message",
                    name="device",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="notifications.device",
                        verbose_name="device",
                    ),
                ),
                migrations.AlterField(
                    model_name="message",
                    name="due_at",
                    field=models.DateTimeField(null=True, verbose_name="next due at"),
                ),
                migrations.AlterField(
                    model_name="message",
                    name="fate",
                    field=models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sent", "Sent"),
                            ("dropped", "Dropped"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=10,
                        verbose_name="fate",
                    ),
                ),
                migrations.AlterField(
                    model_name="message",
                    name="notices",
                    field=models.ManyToManyField(
                        related_name="+", to="notifications.notice", verbose_name="notices"
                    ),
                ),
                migrations.AlterField(
                    model_name="message",
                    name="player",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                migrations.AlterField(
                    model_name="message",
                    name="problem",
                    field=models.CharField(blank=True, max_length=200, verbose_name="problem"),
                ),
                migrations.AlterField(
                    model_name="notice",
                    name="address",
                    field=models.EmailField(blank=True, max_length=254, verbose_name="address"),
                ),
                migrations.AlterField(
                    model_name="notice",
                    name="created_at",
                    field=models.DateTimeField(
                        help_text="When the thing happened.", verbose_name="created at"
                    ),
                ),
                migrations.AlterField(
                    model_name="notice",
                    name="deadline",
                    field=models.DateTimeField(
                        help_text="The match's, when the notice went.",
                        null=True,
                        verbose_name="deadline",
                    ),
                ),
                migrations.AlterField(
                    model_name="notice",
                    name="due_at",
                    field=models.DateTimeField(null=True, verbose_name="next due at"),
                ),
                migrations.AlterField(
                    model_name="notice",
                    name="fate",
                    field=models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sent", "Sent"),
                            ("dropped", "Dropped"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=10,
                        verbose_name="fate",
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
                            ("started", "Started"),
                            ("your_turn", "Your turn"),
                            ("low_time", "Low time"),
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
                            ("daily_list", "Daily list"),
                        ],
                        max_length=20,
                        verbose_name="kind",
                    ),
                ),
                migrations.AlterField(
                    model_name="notice",
                    name="match",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="matches.match",
                        verbose_name="match",
                    ),
                ),
                migrations.AlterField(
                    model_name="notice",
                    name="occasion",
                    field=models.CharField(
                        blank=True,
                        help_text="Makes it once.",
                        max_length=60,
                        verbose_name="occasion",
                    ),
                ),
                migrations.AlterField(
                    model_name="notice",
                    name="player",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                migrations.AlterField(
                    model_name="notice",
                    name="subject",
                    field=models.TextField(blank=True, verbose_name="subject"),
                ),
                migrations.AlterField(
                    model_name="notice",
                    name="version",
                    field=models.PositiveIntegerField(null=True, verbose_name="version"),
                ),
                migrations.AlterField(
                    model_name="preferences",
                    name="chosen_channels",
                    field=models.JSONField(
                        default=dict,
                        help_text="By topic, where not the default.",
                        verbose_name="chosen channels",
                    ),
                ),
                migrations.AlterField(
                    model_name="preferences",
                    name="digest_time",
                    field=models.TimeField(default=datetime.time(8, 0), verbose_name="digest time"),
                ),
                migrations.AlterField(
                    model_name="preferences",
                    name="digest_topics",
                    field=models.JSONField(default=list, verbose_name="digest topics"),
                ),
                migrations.AlterField(
                    model_name="preferences",
                    name="player",
                    field=models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ]
        )
    ]
