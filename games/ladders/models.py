"""Every write to a ladder's rows holds the lock on the ladder's own."""

from django.db import models
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import AuditEntry, Club, Player
from games.engine import elo, open_rounds
from games.matches.models import Match, Scheduled
from games.rules.catalogue import set_up
from games.rules.game import Game

LONGEST_SLUG = 40
SLUG_PATTERN = f"[a-z0-9][a-z0-9-]{{0,{LONGEST_SLUG - 1}}}"


class Ladder(Scheduled):
    slug = models.CharField(_("name in its address"), max_length=LONGEST_SLUG, unique=True)
    name = models.CharField(_("name"), max_length=60)
    about = models.CharField(_("description"), max_length=1000, blank=True)
    club = models.ForeignKey(
        Club,
        models.PROTECT,
        verbose_name=_("club"),
        null=True,
        related_name="ladders",
        help_text=_("None for the site's own."),
    )

    game = models.CharField(_("game"), max_length=20)
    # A club's are fixed for good. The site's own take any preset, table size and clock.
    rules = models.JSONField(_("rules"), default=dict)
    seat_count = models.PositiveSmallIntegerField(_("seats"), null=True)
    seconds_per_move = models.PositiveIntegerField(_("seconds per move"), null=True)

    drawn_only = models.BooleanField(_("drawn only"), default=False)
    reach = models.PositiveSmallIntegerField(
        pgettext_lazy("of a challenge", "reach"), null=True, help_text=_("Places. None for any.")
    )
    open_challenges = models.PositiveSmallIntegerField(_("open challenges"), default=10)
    rest_days = models.PositiveSmallIntegerField(_("rest days"), default=0)
    idle_days = models.PositiveSmallIntegerField(_("idle days"), default=90)
    is_closed = models.BooleanField(_("closed"), default=False)

    season_number = models.PositiveSmallIntegerField(_("season number"), default=1)
    season_ends_at = models.DateTimeField(_("season ends at"), null=True)
    season_pull = models.PositiveSmallIntegerField(
        _("season pull"), default=50, help_text=_("Per cent.")
    )

    ledger_length = models.PositiveIntegerField(_("ledger length"), default=0)
    # While these differ, a ruling waits to be replayed, and nothing is added to the ledger.
    revision = models.PositiveIntegerField(_("revision"), default=0)
    replayed_revision = models.PositiveIntegerField(_("replayed revision"), default=0)
    headcounts = models.JSONField(default=dict, help_text=_("Of the listed, by band of rating."))

    class Meta(Scheduled.Meta):
        verbose_name = _("ladder")
        verbose_name_plural = _("ladders")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ladder", args=[self.slug])

    @property
    def is_the_sites(self) -> bool:
        return self.club_id is None

    @property
    def has_seasons(self) -> bool:
        return self.season_ends_at is not None or self.season_number > 1

    @property
    def awaits_replay(self) -> bool:
        return self.revision != self.replayed_revision

    @property
    def log(self) -> QuerySet[AuditEntry]:
        return AuditEntry.objects.about(self)

    @property
    def revisions(self) -> QuerySet[AuditEntry]:
        """The rulings that had the ledger replayed. Each raised `revision` by one."""
        return self.log.filter(act__in=[AuditEntry.Act.VOID, AuditEntry.Act.CORRECT])

    def set_up_game(self, seat_count: int = 2) -> Game:
        return set_up(self.game, self.rules, self.seat_count or seat_count)

    def game_for_a_search(self, seat_count: int, seconds_per_move: int) -> Game:
        """An organiser fixes the rounds at once. On the site's ladders they suit the clock."""
        game = self.set_up_game(seat_count)
        return game if self.club_id else open_rounds.to_suit(game, seconds_per_move)


class Member(models.Model):
    """Kept when a player leaves, so that nobody sheds a rating by joining again."""

    class Status(models.TextChoices):
        JOINED = "joined", _("Joined")
        LEFT = "left", pgettext_lazy("status", "Left")
        # From one of the site's ladders. A club removes people from the club itself.
        REMOVED = "removed", _("Removed")

    ladder = models.ForeignKey(
        Ladder, models.CASCADE, verbose_name=_("ladder"), related_name="members", db_index=False
    )
    player = models.ForeignKey(
        Player, models.PROTECT, verbose_name=_("player"), related_name="memberships"
    )
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.JOINED)
    listed = models.BooleanField(_("listed"), default=False)
    last_played_at = models.DateTimeField(_("last played at"), null=True)

    # What the ledger adds up to. The record starts again with each season.
    rating = models.FloatField(_("rating"), default=elo.START)
    matches = models.PositiveIntegerField(_("matches"), default=0)
    wins = models.PositiveIntegerField(pgettext_lazy("results", "wins"), default=0)
    draws = models.PositiveIntegerField(pgettext_lazy("results", "draws"), default=0)
    losses = models.PositiveIntegerField(_("losses"), default=0)

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [models.UniqueConstraint(fields=["ladder", "player"], name="member_once")]
        indexes = [
            models.Index(
                fields=["ladder", "-rating", "id"], condition=Q(listed=True), name="member_ranks"
            )
        ]

    def __str__(self) -> str:
        return _("Member %(number)s") % {"number": self.pk}

    @property
    def is_provisional(self) -> bool:
        return elo.is_provisional(self.matches)


class Seek(models.Model):
    """A member's wish to have some matches kept going."""

    member = models.OneToOneField(
        Member, models.CASCADE, verbose_name=_("member"), primary_key=True, related_name="seek"
    )
    wanted = models.PositiveSmallIntegerField(pgettext_lazy("number of matches", "wanted"))
    seat_count = models.PositiveSmallIntegerField(_("seats"))
    seconds_per_move = models.PositiveIntegerField(_("seconds per move"))
    made_at = models.DateTimeField(_("made at"))
    waiting_since = models.DateTimeField(_("waiting since"), null=True)
    is_stopped = models.BooleanField(
        _("stopped"), default=False, help_text=_("By two timeouts running.")
    )

    class Meta:
        verbose_name = _("seek")
        verbose_name_plural = _("seeks")

    def __str__(self) -> str:
        return _("Seek of member %(number)s") % {"number": self.pk}


class RatedMatch(models.Model):
    class State(models.TextChoices):
        UNSETTLED = "unsettled", _("Unsettled")
        COUNTED = "counted", _("Counted")
        VOID = "void", pgettext_lazy("status", "Void")
        UNPLAYED = "unplayed", _("Unplayed")

    match = models.OneToOneField(
        Match, models.CASCADE, verbose_name=_("match"), primary_key=True, related_name="rating"
    )
    ladder = models.ForeignKey(
        Ladder, models.CASCADE, verbose_name=_("ladder"), related_name="matches", db_index=False
    )
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.UNSETTLED)
    position = models.PositiveIntegerField(_("position"), null=True, help_text=_("In the ledger."))

    class Meta:
        verbose_name = _("rated match")
        verbose_name_plural = _("rated matches")
        constraints = [models.UniqueConstraint(fields=["ladder", "position"], name="result_once")]
        indexes = [models.Index(fields=["ladder", "state"], name="rated_match_states")]

    def __str__(self) -> str:
        return _("Rated match %(number)s") % {"number": self.pk}


class Season(models.Model):
    """One that has ended."""

    ladder = models.ForeignKey(
        Ladder, models.CASCADE, verbose_name=_("ladder"), related_name="seasons", db_index=False
    )
    number = models.PositiveSmallIntegerField(_("number"))
    ended_at = models.DateTimeField(_("ended at"))
    pull = models.PositiveSmallIntegerField(
        pgettext_lazy("of a season’s reset", "pull"), help_text=_("Per cent.")
    )
    position = models.PositiveIntegerField(
        _("position"), help_text=_("Of its reset, in the ledger.")
    )

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")
        constraints = [models.UniqueConstraint(fields=["ladder", "number"], name="season_once")]

    def __str__(self) -> str:
        return _("Season %(number)s") % {"number": self.number}


class FinalStanding(models.Model):
    """A line of a season's last table. It is written once."""

    season = models.ForeignKey(
        Season, models.CASCADE, verbose_name=_("season"), related_name="standings", db_index=False
    )
    member = models.ForeignKey(Member, models.CASCADE, verbose_name=_("member"), related_name="+")
    rank = models.PositiveIntegerField(_("rank"))
    rating = models.FloatField(_("rating"))
    matches = models.PositiveIntegerField(_("matches"))
    wins = models.PositiveIntegerField(pgettext_lazy("results", "wins"))
    draws = models.PositiveIntegerField(pgettext_lazy("results", "draws"))
    losses = models.PositiveIntegerField(_("losses"))

    class Meta:
        verbose_name = _("final standing")
        verbose_name_plural = _("final standings")
        constraints = [models.UniqueConstraint(fields=["season", "member"], name="final_once")]

    def __str__(self) -> str:
        return _("Final standing %(number)s") % {"number": self.pk}


class Entry(models.Model):
    """A ledger row: what one result, or one season's reset, did to one member's rating."""

    ladder = models.ForeignKey(
        Ladder, models.CASCADE, verbose_name=_("ladder"), related_name="entries", db_index=False
    )
    position = models.PositiveIntegerField(_("position"))
    member = models.ForeignKey(
        Member, models.CASCADE, verbose_name=_("member"), related_name="entries", db_index=False
    )
    result = models.ForeignKey(
        RatedMatch,
        models.CASCADE,
        verbose_name=_("result"),
        null=True,
        related_name="entries",
        db_index=False,
    )
    season = models.ForeignKey(
        Season,
        models.CASCADE,
        verbose_name=_("season"),
        null=True,
        related_name="+",
        db_index=False,
    )
    at = models.DateTimeField(_("time"))
    place = models.PositiveSmallIntegerField(
        pgettext_lazy("in a result", "place"), null=True, help_text=_("The match’s own.")
    )

    # A replay works these three out again.
    before = models.FloatField(_("before"))
    change = models.FloatField(pgettext_lazy("of a rating", "change"))
    k = models.PositiveSmallIntegerField(
        _("K-factor"), help_text=_("0 for a reset, or a void result.")
    )

    class Meta:
        verbose_name = _("ledger entry")
        verbose_name_plural = _("ledger entries")
        indexes = [models.Index(fields=["ladder", "position", "id"], name="entry_order")]
        constraints = [
            models.UniqueConstraint(fields=["member", "position"], name="entry_once"),
            models.UniqueConstraint(fields=["result", "member"], name="settled_once"),
            models.CheckConstraint(
                condition=Q(result__isnull=True) ^ Q(season__isnull=True), name="entry_has_a_cause"
            ),
        ]

    def __str__(self) -> str:
        return _("Entry %(number)s") % {"number": self.pk}

    @property
    def after(self) -> float:
        return self.before + self.change

    @property
    def shown_change(self) -> int:
        return elo.shown_change(self.before, self.change)
