import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from liars.lib.migration_operations import Relabel


class Migration(migrations.Migration):
    dependencies = [
        ("ladders", "0003_labels"),
        ("matches", "0007_labels"),
        ("tournaments", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        Relabel(
            state_operations=[
                migrations.AlterModelOptions(
                    name="bout",
                    options={
                        "ordering": ["pk"],
                        "verbose_name": "bout",
                        "verbose_name_plural": "bouts",
                    },
                ),
                migrations.AlterModelOptions(
                    name="entrant",
                    options={
                        "ordering": ["entered_at", "pk"],
                        "verbose_name": "entrant",
                        "verbose_name_plural": "entrants",
                    },
                ),
                migrations.AlterModelOptions(
                    name="invitation",
                    options={
                        "ordering": ["pk"],
                        "verbose_name": "invitation",
                        "verbose_name_plural": "invitations",
                    },
                ),
                migrations.AlterModelOptions(
                    name="logline",
                    options={"verbose_name": "log line", "verbose_name_plural": "log lines"},
                ),
                migrations.AlterModelOptions(
                    name="noshow",
                    options={"verbose_name": "no-show", "verbose_name_plural": "no-shows"},
                ),
                migrations.AlterModelOptions(
                    name="pairing",
                    options={"verbose_name": "pairing", "verbose_name_plural": "pairings"},
                ),
                migrations.AlterModelOptions(
                    name="side",
                    options={
                        "ordering": ["pk"],
                        "verbose_name": "side",
                        "verbose_name_plural": "sides",
                    },
                ),
                migrations.AlterModelOptions(
                    name="stage",
                    options={
                        "ordering": ["number"],
                        "verbose_name": "stage",
                        "verbose_name_plural": "stages",
                    },
                ),
                migrations.AlterModelOptions(
                    name="tournament",
                    options={"verbose_name": "tournament", "verbose_name_plural": "tournaments"},
                ),
                migrations.AlterField(
                    model_name="bout",
                    name="counts",
                    field=models.BooleanField(
                        default=True,
                        help_text="Not once restarted or struck out.",
                        verbose_name="counts",
                    ),
                ),
                migrations.AlterField(
                    model_name="bout",
                    name="is_live",
                    field=models.BooleanField(
                        default=True,
                        help_text="Until its end has been taken in.",
                        verbose_name="live",
                    ),
                ),
                migrations.AlterField(
                    model_name="bout",
                    name="is_paused",
                    field=models.BooleanField(
                        default=False,
                        help_text="As its table was last told.",
                        verbose_name="paused",
                    ),
                ),
                migrations.AlterField(
                    model_name="bout",
                    name="match",
                    field=models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bout",
                        to="matches.match",
                        verbose_name="match",
                    ),
                ),
                migrations.AlterField(
                    model_name="bout",
                    name="owed_places",
                    field=models.JSONField(default=dict, verbose_name="owed places"),
                ),
                migrations.AlterField(
                    model_name="bout",
                    name="owed_ruling",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.logline",
                        verbose_name="owed ruling",
                    ),
                ),
                migrations.AlterField(
                    model_name="bout",
                    name="pairing",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="bouts",
                        to="tournaments.pairing",
                        verbose_name="pairing",
                    ),
                ),
                migrations.AlterField(
                    model_name="bout",
                    name="tournament",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bouts",
                        to="tournaments.tournament",
                        verbose_name="tournament",
                    ),
                ),
                migrations.AlterField(
                    model_name="bout",
                    name="winner",
                    field=models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="winner",
                    ),
                ),
                migrations.AlterField(
                    model_name="entrant",
                    name="bye_stages",
                    field=models.JSONField(
                        default=list,
                        help_text="Half-point byes that were asked for.",
                        verbose_name="bye stages",
                    ),
                ),
                migrations.AlterField(
                    model_name="entrant",
                    name="entered_at",
                    field=models.DateTimeField(verbose_name="entered at"),
                ),
                migrations.AlterField(
                    model_name="entrant",
                    name="final_place",
                    field=models.PositiveSmallIntegerField(
                        help_text="For trophies.", null=True, verbose_name="final place"
                    ),
                ),
                migrations.AlterField(
                    model_name="entrant",
                    name="has_checked_in",
                    field=models.BooleanField(default=False, verbose_name="checked in"),
                ),
                migrations.AlterField(
                    model_name="entrant",
                    name="is_late",
                    field=models.BooleanField(default=False, verbose_name="late entry"),
                ),
                migrations.AlterField(
                    model_name="entrant",
                    name="player",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                migrations.AlterField(
                    model_name="entrant",
                    name="seed",
                    field=models.PositiveSmallIntegerField(
                        help_text="Set on joining the field.", null=True, verbose_name="seed"
                    ),
                ),
                migrations.AlterField(
                    model_name="entrant",
                    name="status",
                    field=models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("waiting", "On the waiting list"),
                            ("entered", "Entered"),
                            ("absent", "Did not check in"),
                            ("withdrawn", "Withdrawn"),
                            ("disqualified", "Disqualified"),
                        ],
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                migrations.AlterField(
                    model_name="entrant",
                    name="tournament",
                    field=models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="tournaments.tournament",
                        verbose_name="tournament",
                    ),
                ),
                migrations.AlterField(
                    model_name="entrant",
                    name="wanted_seed",
                    field=models.PositiveIntegerField(
                        help_text="The organiser's choice.", null=True, verbose_name="wanted seed"
                    ),
                ),
                migrations.AlterField(
                    model_name="invitation",
                    name="address",
                    field=models.EmailField(db_index=True, max_length=254, verbose_name="address"),
                ),
                migrations.AlterField(
                    model_name="invitation",
                    name="tournament",
                    field=models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="tournaments.tournament",
                        verbose_name="tournament",
                    ),
                ),
                migrations.AlterField(
                    model_name="invitation",
                    name="wanted_seed",
                    field=models.PositiveIntegerField(null=True, verbose_name="wanted seed"),
                ),
                migrations.AlterField(
                    model_name="logline",
                    name="at",
                    field=models.DateTimeField(verbose_name="time"),
                ),
                migrations.AlterField(
                    model_name="logline",
                    name="by",
                    field=models.ForeignKey(
                        help_text="None for the site.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="done by",
                    ),
                ),
                migrations.AlterField(
                    model_name="logline",
                    name="is_announcement",
                    field=models.BooleanField(default=False, verbose_name="announcement"),
                ),
                migrations.AlterField(
                    model_name="logline",
                    name="is_own",
                    field=models.BooleanField(
                        default=False,
                        help_text="It bears on the organiser's own play.",
                        verbose_name="organiser’s own play",
                    ),
                ),
                migrations.AlterField(
                    model_name="logline",
                    name="people",
                    field=models.JSONField(default=list, verbose_name="people"),
                ),
                migrations.AlterField(
                    model_name="logline",
                    name="reason",
                    field=models.CharField(blank=True, max_length=200, verbose_name="reason"),
                ),
                migrations.AlterField(
                    model_name="logline",
                    name="text",
                    field=models.TextField(
                        help_text="With {} for each of `people`.", verbose_name="text"
                    ),
                ),
                migrations.AlterField(
                    model_name="logline",
                    name="tournament",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="tournaments.tournament",
                        verbose_name="tournament",
                    ),
                ),
                migrations.AlterField(
                    model_name="noshow",
                    name="at",
                    field=models.DateTimeField(verbose_name="time"),
                ),
                migrations.AlterField(
                    model_name="noshow",
                    name="bout",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.bout",
                        verbose_name="bout",
                    ),
                ),
                migrations.AlterField(
                    model_name="noshow",
                    name="entrant",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="no_shows",
                        to="tournaments.entrant",
                        verbose_name="entrant",
                    ),
                ),
                migrations.AlterField(
                    model_name="pairing",
                    name="bye",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("full", "Full bye"),
                            ("requested", "Requested bye"),
                            ("rest", "Rest"),
                        ],
                        max_length=10,
                        verbose_name="bye",
                    ),
                ),
                migrations.AlterField(
                    model_name="pairing",
                    name="deadline",
                    field=models.DateTimeField(null=True, verbose_name="deadline"),
                ),
                migrations.AlterField(
                    model_name="pairing",
                    name="decision",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("bye", "Bye"),
                            ("played", "Played"),
                            ("forfeit", "Forfeit"),
                            ("adjudicated", "Adjudicated"),
                            ("awarded", "Awarded"),
                            ("corrected", "Corrected"),
                        ],
                        max_length=12,
                        verbose_name="decision",
                    ),
                ),
                migrations.AlterField(
                    model_name="pairing",
                    name="has_own_ruling",
                    field=models.BooleanField(
                        default=False,
                        help_text="By one of its players.",
                        verbose_name="ruled on by a player",
                    ),
                ),
                migrations.AlterField(
                    model_name="pairing",
                    name="number",
                    field=models.PositiveSmallIntegerField(verbose_name="number"),
                ),
                migrations.AlterField(
                    model_name="pairing",
                    name="slot",
                    field=models.CharField(blank=True, max_length=10, verbose_name="slot"),
                ),
                migrations.AlterField(
                    model_name="pairing",
                    name="stage",
                    field=models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="tournaments.stage",
                        verbose_name="stage",
                    ),
                ),
                migrations.AlterField(
                    model_name="pairing",
                    name="tournament",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="tournaments.tournament",
                        verbose_name="tournament",
                    ),
                ),
                migrations.AlterField(
                    model_name="side",
                    name="forfeited",
                    field=models.BooleanField(default=False, verbose_name="forfeited"),
                ),
                migrations.AlterField(
                    model_name="side",
                    name="pairing",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="tournaments.pairing",
                        verbose_name="pairing",
                    ),
                ),
                migrations.AlterField(
                    model_name="side",
                    name="place",
                    field=models.PositiveSmallIntegerField(null=True, verbose_name="place"),
                ),
                migrations.AlterField(
                    model_name="side",
                    name="player",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                migrations.AlterField(
                    model_name="side",
                    name="stage",
                    field=models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.stage",
                        verbose_name="stage",
                    ),
                ),
                migrations.AlterField(
                    model_name="side",
                    name="stalled",
                    field=models.BooleanField(
                        default=False,
                        help_text="And so was adjudicated last.",
                        verbose_name="stalled",
                    ),
                ),
                migrations.AlterField(
                    model_name="stage",
                    name="number",
                    field=models.PositiveSmallIntegerField(verbose_name="number"),
                ),
                migrations.AlterField(
                    model_name="stage",
                    name="published_at",
                    field=models.DateTimeField(
                        help_text="None while it is under review.",
                        null=True,
                        verbose_name="published at",
                    ),
                ),
                migrations.AlterField(
                    model_name="stage",
                    name="tournament",
                    field=models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stages",
                        to="tournaments.tournament",
                        verbose_name="tournament",
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="about",
                    field=models.CharField(blank=True, max_length=2000, verbose_name="description"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="all_at_once",
                    field=models.BooleanField(default=False, verbose_name="all at once"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="allows_vacation",
                    field=models.BooleanField(default=True, verbose_name="allows vacation"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="best_of",
                    field=models.PositiveSmallIntegerField(default=1, verbose_name="best of"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="by_invitation",
                    field=models.BooleanField(default=False, verbose_name="by invitation"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="cap",
                    field=models.PositiveSmallIntegerField(null=True, verbose_name="cap"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="check_in_hours",
                    field=models.PositiveSmallIntegerField(
                        null=True, verbose_name="hours of check-in"
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="check_in_is_called",
                    field=models.BooleanField(default=False, verbose_name="check-in called"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="co_organisers",
                    field=models.ManyToManyField(
                        related_name="co_organised",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="co-organisers",
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="created_at",
                    field=models.DateTimeField(verbose_name="created at"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="credited_until",
                    field=models.DateTimeField(
                        help_text="Deadlines have been put off for the site's outages until then.",
                        null=True,
                        verbose_name="credited until",
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="cycles",
                    field=models.PositiveSmallIntegerField(default=1, verbose_name="cycles"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="due_at",
                    field=models.DateTimeField(null=True, verbose_name="next due at"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="ended_at",
                    field=models.DateTimeField(null=True, verbose_name="ended at"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="format",
                    field=models.CharField(
                        choices=[
                            ("round_robin", "Round robin"),
                            ("swiss", "Swiss"),
                            ("knockout", "Knockout"),
                            ("double_knockout", "Double knockout"),
                        ],
                        max_length=20,
                        verbose_name="format",
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="game",
                    field=models.CharField(max_length=20, verbose_name="game"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="half_point_byes",
                    field=models.PositiveSmallIntegerField(
                        default=0, help_text="For each player.", verbose_name="half-point byes"
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="highest_rating",
                    field=models.PositiveSmallIntegerField(
                        null=True, verbose_name="highest rating"
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="ladder",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ladders.ladder",
                        verbose_name="ladder",
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="lowest_rating",
                    field=models.PositiveSmallIntegerField(null=True, verbose_name="lowest rating"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="most_no_shows",
                    field=models.PositiveSmallIntegerField(
                        default=2, null=True, verbose_name="most no-shows"
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="name",
                    field=models.CharField(max_length=80, verbose_name="name"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="organiser",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="organiser",
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="paused_at",
                    field=models.DateTimeField(null=True, verbose_name="paused at"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="reviews_pairings",
                    field=models.BooleanField(default=False, verbose_name="reviews pairings"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="rules",
                    field=models.JSONField(default=dict, verbose_name="rules"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="seconds_per_move",
                    field=models.PositiveIntegerField(
                        default=86400, verbose_name="seconds per move"
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="slug",
                    field=models.CharField(
                        max_length=40, unique=True, verbose_name="name in its address"
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="stage_count",
                    field=models.PositiveSmallIntegerField(
                        help_text="Of a Swiss.", null=True, verbose_name="stages"
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="stage_seconds",
                    field=models.PositiveIntegerField(
                        help_text="Until a stage's deadline.",
                        null=True,
                        verbose_name="seconds per stage",
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="started_at",
                    field=models.DateTimeField(null=True, verbose_name="started at"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="starts_at",
                    field=models.DateTimeField(null=True, verbose_name="starts at"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="status",
                    field=models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="swaps",
                    field=models.CharField(
                        blank=True,
                        choices=[("made", "Made"), ("undone", "Undone")],
                        help_text="In the stage under review.",
                        max_length=10,
                        verbose_name="swaps",
                    ),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="table_size",
                    field=models.PositiveSmallIntegerField(default=2, verbose_name="table size"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="tiebreaks",
                    field=models.JSONField(default=list, verbose_name="tie-breaks"),
                ),
                migrations.AlterField(
                    model_name="tournament",
                    name="version",
                    field=models.PositiveIntegerField(
                        default=0, help_text="Grows with every change.", verbose_name="version"
                    ),
                ),
            ]
        )
    ]
