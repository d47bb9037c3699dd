import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.matches.models.play
from liars.lib.migration_operations import Relabel


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0006_coach"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        Relabel(
            state_operations=[
                migrations.AlterModelOptions(
                    name="bid",
                    options={
                        "ordering": ["position"],
                        "verbose_name": "bid",
                        "verbose_name_plural": "bids",
                    },
                ),
                migrations.AlterModelOptions(
                    name="chatmessage",
                    options={
                        "verbose_name": "chat message",
                        "verbose_name_plural": "chat messages",
                    },
                ),
                migrations.AlterModelOptions(
                    name="clockcredit",
                    options={
                        "verbose_name": "clock credit",
                        "verbose_name_plural": "clocks and pauses",
                    },
                ),
                migrations.AlterModelOptions(
                    name="event",
                    options={"verbose_name": "event", "verbose_name_plural": "events"},
                ),
                migrations.AlterModelOptions(
                    name="heartbeat",
                    options={"verbose_name": "heartbeat", "verbose_name_plural": "heartbeats"},
                ),
                migrations.AlterModelOptions(
                    name="match",
                    options={"verbose_name": "match", "verbose_name_plural": "matches"},
                ),
                migrations.AlterModelOptions(
                    name="offer",
                    options={"verbose_name": "offer", "verbose_name_plural": "offers"},
                ),
                migrations.AlterModelOptions(
                    name="presence",
                    options={"verbose_name": "presence", "verbose_name_plural": "presences"},
                ),
                migrations.AlterModelOptions(
                    name="round",
                    options={
                        "ordering": ["number"],
                        "verbose_name": "round",
                        "verbose_name_plural": "rounds",
                    },
                ),
                migrations.AlterModelOptions(
                    name="seat",
                    options={
                        "ordering": ["number", "pk"],
                        "verbose_name": "seat",
                        "verbose_name_plural": "seats",
                    },
                ),
                migrations.AlterField(
                    model_name="bid",
                    name="code",
                    field=models.CharField(max_length=12, verbose_name="code"),
                ),
                migrations.AlterField(
                    model_name="bid",
                    name="position",
                    field=models.PositiveSmallIntegerField(verbose_name="position"),
                ),
                migrations.AlterField(
                    model_name="bid",
                    name="round",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bids",
                        to="matches.round",
                        verbose_name="round",
                    ),
                ),
                migrations.AlterField(
                    model_name="bid",
                    name="seat",
                    field=models.PositiveSmallIntegerField(verbose_name="seat"),
                ),
                migrations.AlterField(
                    model_name="chatmessage",
                    name="at",
                    field=models.DateTimeField(verbose_name="time"),
                ),
                migrations.AlterField(
                    model_name="chatmessage",
                    name="author",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="author",
                    ),
                ),
                migrations.AlterField(
                    model_name="chatmessage",
                    name="match",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="matches.match",
                        verbose_name="match",
                    ),
                ),
                migrations.AlterField(
                    model_name="chatmessage",
                    name="removed",
                    field=models.BooleanField(default=False, verbose_name="removed"),
                ),
                migrations.AlterField(
                    model_name="clockcredit",
                    name="added_seconds",
                    field=models.PositiveIntegerField(default=0, verbose_name="added seconds"),
                ),
                migrations.AlterField(
                    model_name="clockcredit",
                    name="ends_at",
                    field=models.DateTimeField(verbose_name="ends at"),
                ),
                migrations.AlterField(
                    model_name="clockcredit",
                    name="extra_days",
                    field=models.PositiveSmallIntegerField(
                        default=0, help_text="Charged for a vacation.", verbose_name="extra days"
                    ),
                ),
                migrations.AlterField(
                    model_name="clockcredit",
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
                    model_name="clockcredit",
                    name="open_ended",
                    field=models.BooleanField(default=False, verbose_name="open-ended"),
                ),
                migrations.AlterField(
                    model_name="clockcredit",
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
                    model_name="clockcredit",
                    name="reason",
                    field=models.CharField(
                        choices=[
                            ("outage", "Outage"),
                            ("site_pause", "Site pause"),
                            ("official_pause", "Official pause"),
                            ("pause", "Agreed pause"),
                            ("vacation", "Vacation"),
                            ("automatic_vacation", "Automatic vacation"),
                            ("gift", "Gift of time"),
                            ("quiet_hours", "Quiet hours"),
                            ("weekend", "Weekend"),
                        ],
                        max_length=20,
                        verbose_name="reason",
                    ),
                ),
                migrations.AlterField(
                    model_name="clockcredit",
                    name="starts_at",
                    field=models.DateTimeField(verbose_name="starts at"),
                ),
                migrations.AlterField(
                    model_name="clockcredit",
                    name="version",
                    field=models.PositiveIntegerField(null=True, verbose_name="version"),
                ),
                migrations.AlterField(
                    model_name="event",
                    name="at",
                    field=models.DateTimeField(verbose_name="time"),
                ),
                migrations.AlterField(
                    model_name="event",
                    name="due_at",
                    field=models.DateTimeField(null=True, verbose_name="next due at"),
                ),
                migrations.AlterField(
                    model_name="event",
                    name="kind",
                    field=models.CharField(
                        choices=[
                            ("seats", "Seats"),
                            ("declined", "Declined"),
                            ("closed", "Closed"),
                            ("start", "Start"),
                            ("bid", "Bid"),
                            ("call", "Call"),
                            ("timeout", "Timeout"),
                            ("resignation", "Resignation"),
                            ("called_off", "Called off"),
                            ("clock", "Clock"),
                            ("resuming", "Resuming"),
                            ("mention", "Mention"),
                        ],
                        max_length=12,
                        verbose_name="kind",
                    ),
                ),
                migrations.AlterField(
                    model_name="event",
                    name="match",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="matches.match",
                        verbose_name="match",
                    ),
                ),
                migrations.AlterField(
                    model_name="event",
                    name="seat",
                    field=models.PositiveSmallIntegerField(null=True, verbose_name="seat"),
                ),
                migrations.AlterField(
                    model_name="event",
                    name="version",
                    field=models.PositiveIntegerField(
                        help_text="The match's, after the change.", verbose_name="version"
                    ),
                ),
                migrations.AlterField(
                    model_name="heartbeat",
                    name="at",
                    field=models.DateTimeField(verbose_name="time"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="allows_vacation",
                    field=models.BooleanField(default=True, verbose_name="allows vacation"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="created_at",
                    field=models.DateTimeField(verbose_name="created at"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="deadline",
                    field=models.DateTimeField(null=True, verbose_name="deadline"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="drawn",
                    field=models.BooleanField(
                        default=False,
                        help_text="The players did not choose each other.",
                        verbose_name="drawn",
                    ),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="due_at",
                    field=models.DateTimeField(null=True, verbose_name="next due at"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="ended_at",
                    field=models.DateTimeField(null=True, verbose_name="ended at"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="game",
                    field=models.CharField(max_length=20, verbose_name="game"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="host",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="host",
                    ),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="id",
                    field=models.CharField(
                        default=games.matches.models.play.new_match_id,
                        max_length=8,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="least_reliability",
                    field=models.PositiveSmallIntegerField(
                        default=0, help_text="Per cent.", verbose_name="least reliability"
                    ),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="outcome",
                    field=models.CharField(blank=True, max_length=20, verbose_name="outcome"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="pauses_weekends",
                    field=models.BooleanField(default=False, verbose_name="pauses weekends"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="private",
                    field=models.BooleanField(verbose_name="private"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="rated",
                    field=models.BooleanField(
                        default=False,
                        help_text="No bot sits, and a no-show loses.",
                        verbose_name="rated",
                    ),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="refereed",
                    field=models.BooleanField(
                        default=False,
                        help_text="Only officials add time, pause or call it off.",
                        verbose_name="refereed",
                    ),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="rematch",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="matches.match",
                        verbose_name="rematch",
                    ),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="round_number",
                    field=models.PositiveSmallIntegerField(default=0, verbose_name="round number"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="rules",
                    field=models.JSONField(verbose_name="rules"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="rules_version",
                    field=models.PositiveSmallIntegerField(verbose_name="rules version"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="seat_count",
                    field=models.PositiveSmallIntegerField(verbose_name="seats"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="seconds_per_move",
                    field=models.PositiveIntegerField(verbose_name="seconds per move"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="status",
                    field=models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("aborted", "Aborted"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="turn",
                    field=models.PositiveSmallIntegerField(null=True, verbose_name="seat to move"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="turn_player",
                    field=models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player to move",
                    ),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="turn_started_at",
                    field=models.DateTimeField(null=True, verbose_name="turn started at"),
                ),
                migrations.AlterField(
                    model_name="match",
                    name="version",
                    field=models.PositiveIntegerField(default=0, verbose_name="version"),
                ),
                migrations.AlterField(
                    model_name="offer",
                    name="agreed",
                    field=models.JSONField(
                        help_text="Seat numbers, the offerer's first.", verbose_name="agreed"
                    ),
                ),
                migrations.AlterField(
                    model_name="offer",
                    name="expires_at",
                    field=models.DateTimeField(verbose_name="expires at"),
                ),
                migrations.AlterField(
                    model_name="offer",
                    name="kind",
                    field=models.CharField(
                        choices=[
                            ("pause", "Pause"),
                            ("resume", "Resume"),
                            ("call_off", "Call off"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                migrations.AlterField(
                    model_name="offer",
                    name="match",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="offers",
                        to="matches.match",
                        verbose_name="match",
                    ),
                ),
                migrations.AlterField(
                    model_name="offer",
                    name="round_number",
                    field=models.PositiveSmallIntegerField(verbose_name="round number"),
                ),
                migrations.AlterField(
                    model_name="offer",
                    name="until",
                    field=models.DateTimeField(
                        help_text="For a pause. Null until anyone resumes.",
                        null=True,
                        verbose_name="until",
                    ),
                ),
                migrations.AlterField(
                    model_name="presence",
                    name="expires_at",
                    field=models.DateTimeField(db_index=True, verbose_name="expires at"),
                ),
                migrations.AlterField(
                    model_name="presence",
                    name="match",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="matches.match",
                        verbose_name="match",
                    ),
                ),
                migrations.AlterField(
                    model_name="presence",
                    name="player",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                migrations.AlterField(
                    model_name="presence",
                    name="socket",
                    field=models.CharField(
                        max_length=100, primary_key=True, serialize=False, verbose_name="socket"
                    ),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="board",
                    field=models.JSONField(verbose_name="board"),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="called_bid_was_true",
                    field=models.BooleanField(null=True, verbose_name="called bid was true"),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="called_seat",
                    field=models.PositiveSmallIntegerField(null=True, verbose_name="called seat"),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="ended_by",
                    field=models.PositiveSmallIntegerField(null=True, verbose_name="ended by"),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="ending",
                    field=models.CharField(blank=True, max_length=12, verbose_name="ending"),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="health",
                    field=models.JSONField(
                        help_text="Each seat's, as the round began.", verbose_name="health"
                    ),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="loser",
                    field=models.PositiveSmallIntegerField(null=True, verbose_name="loser"),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="match",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="matches.match",
                        verbose_name="match",
                    ),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="number",
                    field=models.PositiveSmallIntegerField(verbose_name="number"),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="opener",
                    field=models.PositiveSmallIntegerField(verbose_name="opener"),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="went_out",
                    field=models.PositiveSmallIntegerField(null=True, verbose_name="went out"),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="accepted",
                    field=models.BooleanField(default=True, verbose_name="accepted"),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="bot_level",
                    field=models.CharField(blank=True, max_length=10, verbose_name="bot level"),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="cards",
                    field=models.PositiveSmallIntegerField(default=0, verbose_name="cards"),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="health",
                    field=models.PositiveSmallIntegerField(null=True, verbose_name="health"),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="match",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="matches.match",
                        verbose_name="match",
                    ),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="number",
                    field=models.PositiveSmallIntegerField(null=True, verbose_name="number"),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="place",
                    field=models.PositiveSmallIntegerField(null=True, verbose_name="place"),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="player",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ]
        )
    ]
