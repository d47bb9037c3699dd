"""Every write to a tournament's rows holds the lock on the tournament's own."""

from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q, QuerySet
from django.urls import reverse

from accounts.models import Player
from games import clocks
from games.formats.event import Bye, Format, Terms, TieBreak
from games.ladders.models import LONGEST_SLUG, Ladder
from games.matches.models import Match, Scheduled
from games.matches.reasons import LONGEST_REASON
from games.notifications.models import new_key
from games.rules.catalogue import set_up
from games.rules.game import Game

LONGEST_NAME = 80
LONGEST_TEXT = 2000


class Status(models.TextChoices):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


LIVE = (Status.OPEN, Status.PLAYING)


class Tournament(Scheduled):
    class Swaps(models.TextChoices):
        MADE = "made"
        UNDONE = "undone"

    slug = models.CharField(max_length=LONGEST_SLUG, unique=True)
    name = models.CharField(max_length=LONGEST_NAME)
    about = models.CharField(max_length=LONGEST_TEXT, blank=True)
    organiser = models.ForeignKey(Player, models.PROTECT, related_name="+")
    co_organisers = models.ManyToManyField(Player, related_name="co_organised")

    game = models.CharField(max_length=20)
    rules = models.JSONField(default=dict)
    table_size = models.PositiveSmallIntegerField(default=2)
    seconds_per_move = models.PositiveIntegerField(default=clocks.DEFAULT_CLOCK)
    allows_vacation = models.BooleanField(default=True)
    ladder = models.ForeignKey(Ladder, models.PROTECT, null=True, related_name="+")

    format = models.CharField(max_length=20, choices=[(f.value, f.name.lower()) for f in Format])
    stage_count = models.PositiveSmallIntegerField(null=True, help_text="Of a Swiss.")
    cycles = models.PositiveSmallIntegerField(default=1)
    all_at_once = models.BooleanField(default=False)
    best_of = models.PositiveSmallIntegerField(default=1)
    tiebreaks = models.JSONField(default=list)

    by_invitation = models.BooleanField(default=False)
    lowest_rating = models.PositiveSmallIntegerField(null=True)
    highest_rating = models.PositiveSmallIntegerField(null=True)
    cap = models.PositiveSmallIntegerField(null=True)
    starts_at = models.DateTimeField(null=True)
    check_in_hours = models.PositiveSmallIntegerField(null=True)

    stage_seconds = models.PositiveIntegerField(null=True, help_text="Until a stage's deadline.")
    reviews_pairings = models.BooleanField(default=False)
    most_no_shows = models.PositiveSmallIntegerField(null=True, default=2)
    half_point_byes = models.PositiveSmallIntegerField(default=0, help_text="For each player.")

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    version = models.PositiveIntegerField(default=0, help_text="Grows with every change.")
    swaps = models.CharField(
        max_length=10, choices=Swaps, blank=True, help_text="In the stage under review."
    )
    check_in_is_called = models.BooleanField(default=False)
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    credited_until = models.DateTimeField(
        null=True, help_text="Deadlines have been put off for the site's outages until then."
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.slug])

    @property
    def terms(self) -> Terms:
        return Terms(
            Format(self.format),
            self.table_size,
            self.stage_count,
            self.cycles,
            self.all_at_once,
            self.best_of,
            tuple(map(TieBreak, self.tiebreaks)),
        )

    @property
    def is_knockout(self) -> bool:
        return Format(self.format).is_knockout

    @property
    def active_entrants(self) -> "QuerySet[Entrant]":
        return self.entrants.filter(status=Entrant.Status.ENTERED)

    @property
    def published_stages(self) -> "QuerySet[Stage]":
        return self.stages.exclude(published_at=None)

    @property
    def drafts(self) -> "QuerySet[Stage]":
        """The stages under review: several only if a round robin's all start at once."""
        return self.stages.filter(published_at=None)

    @property
    def check_in_opens_at(self) -> datetime | None:
        if self.starts_at is None or self.check_in_hours is None:
            return None
        return self.starts_at - timedelta(hours=self.check_in_hours)

    def is_checking_in(self, now: datetime) -> bool:
        opens_at = self.check_in_opens_at
        return self.status == Status.OPEN and opens_at is not None and opens_at <= now

    def set_up_game(self, seat_count: int | None = None) -> Game:
        return set_up(self.game, self.rules, seat_count or self.table_size)


class Entrant(models.Model):
    class Status(models.TextChoices):
        INVITED = "invited"
        WAITING = "waiting", "On the waiting list"
        ENTERED = "entered"
        ABSENT = "absent", "Did not check in"
        WITHDRAWN = "withdrawn"
        DISQUALIFIED = "disqualified"

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    status = models.CharField(max_length=12, choices=Status)
    entered_at = models.DateTimeField()
    has_checked_in = models.BooleanField(default=False)
    wanted_seed = models.PositiveIntegerField(null=True, help_text="The organiser's choice.")
    seed = models.PositiveSmallIntegerField(null=True, help_text="Set on joining the field.")
    is_late = models.BooleanField(default=False)
    bye_stages = models.JSONField(default=list, help_text="Half-point byes that were asked for.")
    final_place = models.PositiveSmallIntegerField(null=True, help_text="For trophies.")

    class Meta:
        ordering = ["entered_at", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entrant_once"),
            models.UniqueConstraint(fields=["tournament", "seed"], name="seed_once"),
        ]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"

    @property
    def has_left(self) -> bool:
        return self.status in HAS_LEFT


WILLING = (Entrant.Status.ENTERED, Entrant.Status.WAITING)
HAS_LEFT = (Entrant.Status.WITHDRAWN, Entrant.Status.DISQUALIFIED)


class Invitation(models.Model):
    """To an address that no player has. It is deleted once taken up."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="invitations", db_index=False
    )
    address = models.EmailField(db_index=True)
    key = models.CharField(max_length=32, unique=True, default=new_key)
    wanted_seed = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "address"], name="invitation_once")
        ]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class Stage(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="stages", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    published_at = models.DateTimeField(null=True, help_text="None while it is under review.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="stage_once")]

    def __str__(self) -> str:
        return f"Stage {self.number}"


class Pairing(models.Model):
    """A stored `formats.event.Table`."""

    class Decision(models.TextChoices):
        BYE = "bye"
        PLAYED = "played"
        FORFEIT = "forfeit"
        ADJUDICATED = "adjudicated"
        AWARDED = "awarded"
        CORRECTED = "corrected"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="pairings", db_index=False)
    number = models.PositiveSmallIntegerField()
    slot = models.CharField(max_length=10, blank=True)
    bye = models.CharField(
        max_length=10, choices=[(b.value, b.name.lower()) for b in Bye], blank=True
    )
    decision = models.CharField(max_length=12, choices=Decision, blank=True)
    # The stage's, unless the table had to be played again.
    deadline = models.DateTimeField(null=True)
    has_own_ruling = models.BooleanField(default=False, help_text="By one of its players.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "number"], name="pairing_once"),
            models.UniqueConstraint(
                fields=["stage", "slot"], condition=~Q(slot=""), name="slot_once"
            ),
        ]
        indexes = [
            models.Index(fields=["tournament"], condition=Q(decision=""), name="pairing_undecided")
        ]

    def __str__(self) -> str:
        return f"Pairing {self.pk}"

    @property
    def label(self) -> str:
        return f"table {self.slot or self.number} of stage {self.stage.number}"


class Side(models.Model):
    """One player's part in a pairing."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="sides")
    # Repeats the pairing's, so that nobody can be seated twice in a stage.
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    place = models.PositiveSmallIntegerField(null=True)
    forfeited = models.BooleanField(default=False)
    stalled = models.BooleanField(default=False, help_text="And so was adjudicated last.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["stage", "player"], name="seated_once")]

    def __str__(self) -> str:
        return f"Side {self.pk}"


class LogLine(models.Model):
    """What happened, in public. It holds keys and no names, which an account takes with it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    at = models.DateTimeField()
    by = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", help_text="None for the site."
    )
    text = models.TextField(help_text="With {} for each of `people`.")
    people = models.JSONField(default=list)
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    is_own = models.BooleanField(default=False, help_text="It bears on the organiser's own play.")
    is_announcement = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Log line {self.pk}"


class Bout(models.Model):
    """One match of a pairing."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="bout")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="bouts")
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, related_name="bouts")
    is_live = models.BooleanField(default=True, help_text="Until its end has been taken in.")
    counts = models.BooleanField(default=True, help_text="Not once restarted or struck out.")
    is_paused = models.BooleanField(default=False, help_text="As its table was last told.")
    winner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    # A ruling that its ladder has yet to follow, with places by player, or none to void it.
    owed_ruling = models.ForeignKey(LogLine, models.SET_NULL, null=True, related_name="+")
    owed_places = models.JSONField(default=dict)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["pairing"], condition=Q(is_live=True), name="one_match_at_a_time"
            )
        ]
        indexes = [models.Index(fields=["tournament"], condition=Q(is_live=True), name="bout_live")]

    def __str__(self) -> str:
        return f"Bout {self.pk}"


class NoShow(models.Model):
    """A first move that never came, and counts toward withdrawal until it is forgiven."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="no_shows")
    bout = models.ForeignKey(Bout, models.CASCADE, related_name="+")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"No-show {self.pk}"
