"""Every write to a ladder's rows holds the lock on the ladder's own."""

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import Player
from games import elo
from games.matches.models import Match, Scheduled
from games.matches.reasons import LONGEST_REASON
from games.rules.catalogue import set_up
from games.rules.game import Game

LONGEST_SLUG = 40
SLUG_PATTERN = f"[a-z0-9][a-z0-9-]{{0,{LONGEST_SLUG - 1}}}"


class Ladder(Scheduled):
    slug = models.CharField(max_length=LONGEST_SLUG, unique=True)
    name = models.CharField(max_length=60)
    about = models.CharField(max_length=1000, blank=True)
    organiser = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", help_text="None for the site's own."
    )

    game = models.CharField(max_length=20)
    # A club's are fixed for good. The site's own take any preset, table size and clock.
    rules = models.JSONField(default=dict)
    seat_count = models.PositiveSmallIntegerField(null=True)
    seconds_per_move = models.PositiveIntegerField(null=True)

    by_invitation = models.BooleanField(default=False)
    drawn_only = models.BooleanField(default=False)
    reach = models.PositiveSmallIntegerField(null=True, help_text="Places. None for any.")
    open_challenges = models.PositiveSmallIntegerField(default=10)
    rest_days = models.PositiveSmallIntegerField(default=0)
    idle_days = models.PositiveSmallIntegerField(default=90)
    is_closed = models.BooleanField(default=False)

    season_number = models.PositiveSmallIntegerField(default=1)
    season_ends_at = models.DateTimeField(null=True)
    season_pull = models.PositiveSmallIntegerField(default=50, help_text="Per cent.")

    ledger_length = models.PositiveIntegerField(default=0)
    # While these differ, a ruling waits to be replayed, and nothing is added to the ledger.
    revision = models.PositiveIntegerField(default=0)
    replayed_revision = models.PositiveIntegerField(default=0)
    headcounts = models.JSONField(default=dict, help_text="Of the listed, by band of rating.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ladder", args=[self.slug])

    @property
    def is_club(self) -> bool:
        return self.organiser_id is not None

    @property
    def has_seasons(self) -> bool:
        return self.season_ends_at is not None or self.season_number > 1

    @property
    def awaits_replay(self) -> bool:
        return self.revision != self.replayed_revision

    def set_up_game(self, seat_count: int = 2) -> Game:
        return set_up(self.game, self.rules, self.seat_count or seat_count)


class Member(models.Model):
    """Kept when a player leaves, so that nobody sheds a rating by joining again."""

    class Status(models.TextChoices):
        INVITED = "invited"
        JOINED = "joined"
        LEFT = "left"
        REMOVED = "removed"

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="memberships")
    status = models.CharField(max_length=10, choices=Status, default=Status.JOINED)
    listed = models.BooleanField(default=False)
    last_played_at = models.DateTimeField(null=True)

    # What the ledger adds up to. The record starts again with each season.
    rating = models.FloatField(default=elo.START)
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "player"], name="member_once")]
        indexes = [
            models.Index(
                fields=["ladder", "-rating", "id"], condition=Q(listed=True), name="member_ranks"
            )
        ]

    def __str__(self) -> str:
        return f"Member {self.pk}"

    @property
    def is_provisional(self) -> bool:
        return elo.is_provisional(self.matches)


class Seek(models.Model):
    """A member's wish to have some matches kept going."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="seek")
    wanted = models.PositiveSmallIntegerField()
    seat_count = models.PositiveSmallIntegerField()
    seconds_per_move = models.PositiveIntegerField()
    made_at = models.DateTimeField()
    waiting_since = models.DateTimeField(null=True)
    is_stopped = models.BooleanField(default=False, help_text="By two timeouts running.")

    def __str__(self) -> str:
        return f"Seek of member {self.pk}"


class RatedMatch(models.Model):
    class State(models.TextChoices):
        UNSETTLED = "unsettled"
        COUNTED = "counted"
        VOID = "void"
        UNPLAYED = "unplayed"

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="rating")
    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="matches", db_index=False)
    state = models.CharField(max_length=10, choices=State, default=State.UNSETTLED)
    position = models.PositiveIntegerField(null=True, help_text="In the ledger.")

    class Meta:
        verbose_name_plural = "rated matches"
        constraints = [models.UniqueConstraint(fields=["ladder", "position"], name="result_once")]
        indexes = [models.Index(fields=["ladder", "state"], name="rated_match_states")]

    def __str__(self) -> str:
        return f"Rated match {self.pk}"


class Season(models.Model):
    """One that has ended."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveSmallIntegerField()
    ended_at = models.DateTimeField()
    pull = models.PositiveSmallIntegerField(help_text="Per cent.")
    position = models.PositiveIntegerField(help_text="Of its reset, in the ledger.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "number"], name="season_once")]

    def __str__(self) -> str:
        return f"Season {self.number}"


class FinalStanding(models.Model):
    """A line of a season's last table. It is written once."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    rank = models.PositiveIntegerField()
    rating = models.FloatField()
    matches = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    draws = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "member"], name="final_once")]

    def __str__(self) -> str:
        return f"Final standing {self.pk}"


class Entry(models.Model):
    """A ledger row: what one result, or one season's reset, did to one member's rating."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="entries", db_index=False)
    position = models.PositiveIntegerField()
    member = models.ForeignKey(Member, models.CASCADE, related_name="entries", db_index=False)
    result = models.ForeignKey(
        RatedMatch, models.CASCADE, null=True, related_name="entries", db_index=False
    )
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="+", db_index=False)
    at = models.DateTimeField()
    place = models.PositiveSmallIntegerField(null=True, help_text="As played, or as corrected.")

    # A replay works these three out again.
    before = models.FloatField()
    change = models.FloatField()
    k = models.PositiveSmallIntegerField(help_text="0 for a reset, or a void result.")

    class Meta:
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["ladder", "position", "id"], name="entry_order")]
        constraints = [
            models.UniqueConstraint(fields=["member", "position"], name="entry_once"),
            models.UniqueConstraint(fields=["result", "member"], name="settled_once"),
            models.CheckConstraint(
                condition=Q(result__isnull=True) ^ Q(season__isnull=True), name="entry_has_a_cause"
            ),
        ]

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    @property
    def after(self) -> float:
        return self.before + self.change

    @property
    def shown_change(self) -> int:
        return elo.shown_change(self.before, self.change)


class AuditRow(models.Model):
    """What an organiser changed. It holds keys and no names, which an account takes with it."""

    class Act(models.TextChoices):
        CREATE = "create", "created the ladder"
        SETTINGS = "settings", "changed the settings"
        INVITE = "invite", "invited"
        REMOVE = "remove", "removed"
        VOID = "void", "voided the result"
        CORRECT = "correct", "corrected the result"

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="audit_rows")
    by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    act = models.CharField(max_length=10, choices=Act)
    result = models.ForeignKey(RatedMatch, models.CASCADE, null=True, related_name="rulings")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    # Settings by their names, or places by members' keys. A void result has no places.
    before = models.JSONField()
    after = models.JSONField()
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Audit row {self.pk}"
