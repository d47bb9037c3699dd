import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from liars.lib.migration_operations import Relabel


class Migration(migrations.Migration):
    dependencies = [
        ("ladders", "0002_site_ladders"),
        ("matches", "0007_labels"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        Relabel(
            state_operations=[
                migrations.AlterModelOptions(
                    name="auditrow",
                    options={
                        "ordering": ["pk"],
                        "verbose_name": "audit row",
                        "verbose_name_plural": "audit rows",
                    },
                ),
                migrations.AlterModelOptions(
                    name="entry",
                    options={
                        "verbose_name": "ledger entry",
                        "verbose_name_plural": "ledger entries",
                    },
                ),
                migrations.AlterModelOptions(
                    name="finalstanding",
                    options={
                        "verbose_name": "final standing",
                        "verbose_name_plural": "final standings",
                    },
                ),
                migrations.AlterModelOptions(
                    name="ladder",
                    options={"verbose_name": "ladder", "verbose_name_plural": "ladders"},
                ),
                migrations.AlterModelOptions(
                    name="member",
                    options={"verbose_name": "member", "verbose_name_plural": "members"},
                ),
                migrations.AlterModelOptions(
                    name="ratedmatch",
                    options={"verbose_name": "rated match", "verbose_name_plural": "rated matches"},
                ),
                migrations.AlterModelOptions(
                    name="season",
                    options={"verbose_name": "season", "verbose_name_plural": "seasons"},
                ),
                migrations.AlterModelOptions(
                    name="seek",
                    options={"verbose_name": "seek", "verbose_name_plural": "seeks"},
                ),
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
                        ],
                        max_length=10,
                        verbose_name="act",
                    ),
                ),
                migrations.AlterField(
                    model_name="auditrow",
                    name="after",
                    field=models.JSONField(verbose_name="after"),
                ),
                migrations.AlterField(
                    model_name="auditrow",
                    name="at",
                    field=models.DateTimeField(verbose_name="time"),
                ),
                migrations.AlterField(
                    model_name="auditrow",
                    name="before",
                    field=models.JSONField(verbose_name="before"),
                ),
                migrations.AlterField(
                    model_name="auditrow",
                    name="by",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="done by",
                    ),
                ),
                migrations.AlterField(
                    model_name="auditrow",
                    name="ladder",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="audit_rows",
                        to="ladders.ladder",
                        verbose_name="ladder",
                    ),
                ),
                migrations.AlterField(
                    model_name="auditrow",
                    name="member",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="ladders.member",
                        verbose_name="member",
                    ),
                ),
                migrations.AlterField(
                    model_name="auditrow",
                    name="reason",
                    field=models.CharField(blank=True, max_length=200, verbose_name="reason"),
                ),
                migrations.AlterField(
                    model_name="auditrow",
                    name="result",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rulings",
                        to="ladders.ratedmatch",
                        verbose_name="result",
                    ),
                ),
                migrations.AlterField(
                    model_name="entry",
                    name="at",
                    field=models.DateTimeField(verbose_name="time"),
                ),
                migrations.AlterField(
                    model_name="entry",
                    name="before",
                    field=models.FloatField(verbose_name="before"),
                ),
                migrations.AlterField(
                    model_name="entry",
                    name="change",
                    field=models.FloatField(verbose_name="change"),
                ),
                migrations.AlterField(
                    model_name="entry",
                    name="k",
                    field=models.PositiveSmallIntegerField(
                        help_text="0 for a reset, or a void result.", verbose_name="K-factor"
                    ),
                ),
                migrations.AlterField(
                    model_name="entry",
                    name="ladder",
                    field=models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="ladders.ladder",
                        verbose_name="ladder",
                    ),
                ),
                migrations.AlterField(
                    model_name="entry",
                    name="member",
                    field=models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="ladders.member",
                        verbose_name="member",
                    ),
                ),
                migrations.AlterField(
                    model_name="entry",
                    name="place",
                    field=models.PositiveSmallIntegerField(
                        help_text="As played, or as corrected.", null=True, verbose_name="place"
                    ),
                ),
                migrations.AlterField(
                    model_name="entry",
                    name="position",
                    field=models.PositiveIntegerField(verbose_name="position"),
                ),
                migrations.AlterField(
                    model_name="entry",
                    name="result",
                    field=models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="ladders.ratedmatch",
                        verbose_name="result",
                    ),
                ),
                migrations.AlterField(
                    model_name="entry",
                    name="season",
                    field=models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="ladders.season",
                        verbose_name="season",
                    ),
                ),
                migrations.AlterField(
                    model_name="finalstanding",
                    name="draws",
                    field=models.PositiveIntegerField(verbose_name="draws"),
                ),
                migrations.AlterField(
                    model_name="finalstanding",
                    name="losses",
                    field=models.PositiveIntegerField(verbose_name="losses"),
                ),
                migrations.AlterField(
                    model_name="finalstanding",
                    name="matches",
                    field=models.PositiveIntegerField(verbose_name="matches"),
                ),
                migrations.AlterField(
                    model_name="finalstanding",
                    name="member",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="ladders.member",
                        verbose_name="member",
                    ),
                ),
                migrations.AlterField(
                    model_name="finalstanding",
                    name="rank",
                    field=models.PositiveIntegerField(verbose_name="rank"),
                ),
                migrations.AlterField(
                    model_name="finalstanding",
                    name="rating",
                    field=models.FloatField(verbose_name="rating"),
                ),
                migrations.AlterField(
                    model_name="finalstanding",
                    name="season",
                    field=models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to="ladders.season",
                        verbose_name="season",
                    ),
                ),
                migrations.AlterField(
                    model_name="finalstanding",
                    name="wins",
                    field=models.PositiveIntegerField(verbose_name="wins"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="about",
                    field=models.CharField(blank=True, max_length=1000, verbose_name="description"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="by_invitation",
                    field=models.BooleanField(default=False, verbose_name="by invitation"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="drawn_only",
                    field=models.BooleanField(default=False, verbose_name="drawn only"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="due_at",
                    field=models.DateTimeField(null=True, verbose_name="next due at"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="game",
                    field=models.CharField(max_length=20, verbose_name="game"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="idle_days",
                    field=models.PositiveSmallIntegerField(default=90, verbose_name="idle days"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="is_closed",
                    field=models.BooleanField(default=False, verbose_name="closed"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="ledger_length",
                    field=models.PositiveIntegerField(default=0, verbose_name="ledger length"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="name",
                    field=models.CharField(max_length=60, verbose_name="name"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="open_challenges",
                    field=models.PositiveSmallIntegerField(
                        default=10, verbose_name="open challenges"
                    ),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="organiser",
                    field=models.ForeignKey(
                        help_text="None for the site's own.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="organiser",
                    ),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="reach",
                    field=models.PositiveSmallIntegerField(
                        help_text="Places. None for any.", null=True, verbose_name="reach"
                    ),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="replayed_revision",
                    field=models.PositiveIntegerField(default=0, verbose_name="replayed revision"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="rest_days",
                    field=models.PositiveSmallIntegerField(default=0, verbose_name="rest days"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="revision",
                    field=models.PositiveIntegerField(default=0, verbose_name="revision"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="rules",
                    field=models.JSONField(default=dict, verbose_name="rules"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="season_ends_at",
                    field=models.DateTimeField(null=True, verbose_name="season ends at"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="season_number",
                    field=models.PositiveSmallIntegerField(default=1, verbose_name="season number"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="season_pull",
                    field=models.PositiveSmallIntegerField(
                        default=50, help_text="Per cent.", verbose_name="season pull"
                    ),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="seat_count",
                    field=models.PositiveSmallIntegerField(null=True, verbose_name="seats"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="seconds_per_move",
                    field=models.PositiveIntegerField(null=True, verbose_name="seconds per move"),
                ),
                migrations.AlterField(
                    model_name="ladder",
                    name="slug",
                    field=models.CharField(
                        max_length=40, unique=True, verbose_name="name in its address"
                    ),
                ),
                migrations.AlterField(
                    model_name="member",
                    name="draws",
                    field=models.PositiveIntegerField(default=0, verbose_name="draws"),
                ),
                migrations.AlterField(
                    model_name="member",
                    name="ladder",
                    field=models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="ladders.ladder",
                        verbose_name="ladder",
                    ),
                ),
                migrations.AlterField(
                    model_name="member",
                    name="last_played_at",
                    field=models.DateTimeField(null=True, verbose_name="last played at"),
                ),
                migrations.AlterField(
                    model_name="member",
                    name="listed",
                    field=models.BooleanField(default=False, verbose_name="listed"),
                ),
                migrations.AlterField(
                    model_name="member",
                    name="losses",
                    field=models.PositiveIntegerField(default=0, verbose_name="losses"),
                ),
                migrations.AlterField(
                    model_name="member",
                    name="matches",
                    field=models.PositiveIntegerField(default=0, verbose_name="matches"),
                ),
                migrations.AlterField(
                    model_name="member",
                    name="player",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                migrations.AlterField(
                    model_name="member",
                    name="rating",
                    field=models.FloatField(default=1500.0, verbose_name="rating"),
                ),
                migrations.AlterField(
                    model_name="member",
                    name="status",
                    field=models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("joined", "Joined"),
                            ("left", "Left"),
                            ("removed", "Removed"),
                        ],
                        default="joined",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                migrations.AlterField(
                    model_name="member",
                    name="wins",
                    field=models.PositiveIntegerField(default=0, verbose_name="wins"),
                ),
                migrations.AlterField(
                    model_name="ratedmatch",
                    name="ladder",
                    field=models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="ladders.ladder",
                        verbose_name="ladder",
                    ),
                ),
                migrations.AlterField(
                    model_name="ratedmatch",
                    name="match",
                    field=models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating",
                        serialize=False,
                        to="matches.match",
                        verbose_name="match",
                    ),
                ),
                migrations.AlterField(
                    model_name="ratedmatch",
                    name="position",
                    field=models.PositiveIntegerField(
                        help_text="In the ledger.", null=True, verbose_name="position"
                    ),
                ),
                migrations.AlterField(
                    model_name="ratedmatch",
                    name="state",
                    field=models.CharField(
                        choices=[
                            ("unsettled", "Unsettled"),
                            ("counted", "Counted"),
                            ("void", "Void"),
                            ("unplayed", "Unplayed"),
                        ],
                        default="unsettled",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                migrations.AlterField(
                    model_name="season",
                    name="ended_at",
                    field=models.DateTimeField(verbose_name="ended at"),
                ),
                migrations.AlterField(
                    model_name="season",
                    name="ladder",
                    field=models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="ladders.ladder",
                        verbose_name="ladder",
                    ),
                ),
                migrations.AlterField(
                    model_name="season",
                    name="number",
                    field=models.PositiveSmallIntegerField(verbose_name="number"),
                ),
                migrations.AlterField(
                    model_name="season",
                    name="position",
                    field=models.PositiveIntegerField(
                        help_text="Of its reset, in the ledger.", verbose_name="position"
                    ),
                ),
                migrations.AlterField(
                    model_name="season",
                    name="pull",
                    field=models.PositiveSmallIntegerField(
                        help_text="Per cent.", verbose_name="pull"
                    ),
                ),
                migrations.AlterField(
                    model_name="seek",
                    name="is_stopped",
                    field=models.BooleanField(
                        default=False, help_text="By two timeouts running.", verbose_name="stopped"
                    ),
                ),
                migrations.AlterField(
                    model_name="seek",
                    name="made_at",
                    field=models.DateTimeField(verbose_name="made at"),
                ),
                migrations.AlterField(
                    model_name="seek",
                    name="member",
                    field=models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="seek",
                        serialize=False,
                        to="ladders.member",
                        verbose_name="member",
                    ),
                ),
                migrations.AlterField(
                    model_name="seek",
                    name="seat_count",
                    field=models.PositiveSmallIntegerField(verbose_name="seats"),
                ),
                migrations.AlterField(
                    model_name="seek",
                    name="seconds_per_move",
                    field=models.PositiveIntegerField(verbose_name="seconds per move"),
                ),
                migrations.AlterField(
                    model_name="seek",
                    name="waiting_since",
                    field=models.DateTimeField(null=True, verbose_name="waiting since"),
                ),
                migrations.AlterField(
                    model_name="seek",
                    name="wanted",
                    field=models.PositiveSmallIntegerField(verbose_name="wanted"),
                ),
            ]
        )
    ]
