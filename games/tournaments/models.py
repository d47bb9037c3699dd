"""Every write to a tournament's rows holds the lock on the tournament's own."""

from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import AuditEntry, Club, Player
from games.engine import clocks
from games.engine.formats.event import Bye, Format, Terms, TieBreak
from games.ladders.models import LONGEST_SLUG, Ladder
from games.matches.models import Match, Scheduled
from games.notifications.models import new_key
from games.rules.catalogue import set_up
from games.rules.game import Game

LONGEST_NAME = 80
LONGEST_TEXT = 2000
_FORMATS = {
    Format.ROUND_ROBIN: _("Round robin"),
    Format.SWISS: _("Swiss"),
    Format.KNOCKOUT: _("Knockout"),
    Format.DOUBLE_KNOCKOUT: _("Double knockout"),
}
_BYES = {Bye.FULL: _("Full bye"), Bye.REQUESTED: _("Requested bye"), Bye.REST: _("Rest")}


class Status(models.TextChoices):
    OPEN = "open", pgettext_lazy("status", "Open")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


LIVE = (Status.OPEN, Status.PLAYING)


class Tournament(Scheduled):
    slug = models.CharField(_("name in its address"), max_length=LONGEST_SLUG, unique=True)
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    about = models.CharField(_("description"), max_length=LONGEST_TEXT, blank=True)
    club = models.ForeignKey(
        Club, models.PROTECT, verbose_name=_("club"), null=True, related_name="tournaments"
    )
    organiser = models.ForeignKey(
        Player, models.PROTECT, verbose_name=_("organiser"), related_name="+"
    )
    co_organisers = models.ManyToManyField(
        Player, verbose_name=_("co-organisers"), related_name="co_organised"
    )

    game = models.CharField(_("game"), max_length=20)
    rules = models.JSONField(_("rules"), default=dict)
    table_size = models.PositiveSmallIntegerField(_("table size"), default=2)
    seconds_per_move = models.PositiveIntegerField(
        _("seconds per move"), default=clocks.DEFAULT_CLOCK
    )
    allows_vacation = models.BooleanField(_("allows vacation"), default=True)
    ladder = models.ForeignKey(
        Ladder, models.PROTECT, verbose_name=_("ladder"), null=True, related_name="+"
    )

    format = models.CharField(
        pgettext_lazy("of a tournament", "format"),
        max_length=20,
        choices=[(f.value, _FORMATS[f]) for f in Format],
    )
    stage_count = models.PositiveSmallIntegerField(
        _("stages"), null=True, help_text=_("Of a Swiss.")
    )
    stages_suit_field = models.BooleanField(
        _("stages suit the field"), default=False, help_text=_("The start set their number.")
    )
    cycles = models.PositiveSmallIntegerField(_("cycles"), default=1)
    all_at_once = models.BooleanField(_("all at once"), default=False)
    best_of = models.PositiveSmallIntegerField(_("best of"), default=1)
    tiebreaks = models.JSONField(_("tie-breaks"), default=list)

    by_invitation = models.BooleanField(_("by invitation"), default=False)
    lowest_rating = models.PositiveSmallIntegerField(_("lowest rating"), null=True)
    highest_rating = models.PositiveSmallIntegerField(_("highest rating"), null=True)
    cap = models.PositiveSmallIntegerField(pgettext_lazy("on entrants", "cap"), null=True)
    starts_at = models.DateTimeField(_("starts at"), null=True)
    check_in_hours = models.PositiveSmallIntegerField(_("hours of check-in"), null=True)

    stage_seconds = models.PositiveIntegerField(
        _("seconds per stage"), null=True, help_text=_("Until a stage's deadline.")
    )
    reviews_pairings = models.BooleanField(_("reviews pairings"), default=False)
    most_no_shows = models.PositiveSmallIntegerField(_("most no-shows"), null=True, default=2)
    half_point_byes = models.PositiveSmallIntegerField(
        _("half-point byes"), default=0, help_text=_("For each player.")
    )

    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    version = models.PositiveIntegerField(
        _("version"), default=0, help_text=_("Grows with every change.")
    )
    has_lost_swaps = models.BooleanField(
        _("lost swaps"), default=False, help_text=_("When the stage under review was paired again.")
    )
    check_in_is_called = models.BooleanField(_("check-in called"), default=False)
    created_at = models.DateTimeField(_("created at"))
    started_at = models.DateTimeField(_("started at"), null=True)
    paused_at = models.DateTimeField(_("paused at"), null=True)
    ended_at = models.DateTimeField(_("ended at"), null=True)
    credited_until = models.DateTimeField(
        _("credited until"),
        null=True,
        help_text=_("Deadlines have been put off for the site's outages until then."),
    )

    class Meta(Scheduled.Meta):
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")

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
    def live_matches(self) -> "QuerySet[PairingMatch]":
        """Those that are running, or whose end has yet to be taken in."""
        return self.pairing_matches.filter(is_live=True)

    @property
    def published_stages(self) -> "QuerySet[Stage]":
        return self.stages.exclude(published_at=None)

    @property
    def drafts(self) -> "QuerySet[Stage]":
        """The stages under review: several only if a round robin's all start at once."""
        return self.stages.filter(published_at=None)

    @property
    def log(self) -> QuerySet[AuditEntry]:
        """What is public. An admin's reasons for starting or publishing are not."""
        return AuditEntry.objects.about(self).exclude(act=AuditEntry.Act.OFFICIAL)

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
        INVITED = "invited", _("Invited")
        WAITING = "waiting", _("On the waiting list")
        ENTERED = "entered", _("Entered")
        ABSENT = "absent", _("Did not check in")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    tournament = models.ForeignKey(
        Tournament,
        models.CASCADE,
        verbose_name=_("tournament"),
        related_name="entrants",
        db_index=False,
    )
    player = models.ForeignKey(
        Player, models.PROTECT, verbose_name=_("player"), related_name="entries"
    )
    status = models.CharField(_("status"), max_length=12, choices=Status)
    entered_at = models.DateTimeField(_("entered at"))
    has_checked_in = models.BooleanField(_("checked in"), default=False)
    wanted_seed = models.PositiveIntegerField(
        _("wanted seed"), null=True, help_text=_("The organiser's choice.")
    )
    seed = models.PositiveSmallIntegerField(
        pgettext_lazy("in a tournament", "seed"),
        null=True,
        help_text=_("Set on joining the field."),
    )
    is_late = models.BooleanField(_("late entry"), default=False)
    bye_stages = models.JSONField(
        _("bye stages"), default=list, help_text=_("Half-point byes that were asked for.")
    )
    final_place = models.PositiveSmallIntegerField(
        _("final place"), null=True, help_text=_("For trophies.")
    )

    class Meta:
        verbose_name = _("entrant")
        verbose_name_plural = _("entrants")
        ordering = ["entered_at", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entrant_once"),
            models.UniqueConstraint(fields=["tournament", "seed"], name="seed_once"),
        ]

    def __str__(self) -> str:
        return _("Entrant %(number)s") % {"number": self.pk}

    @property
    def has_left(self) -> bool:
        return self.status in HAS_LEFT


WILLING = (Entrant.Status.ENTERED, Entrant.Status.WAITING)
HAS_LEFT = (Entrant.Status.WITHDRAWN, Entrant.Status.DISQUALIFIED)


class Invitation(models.Model):
    """To an address that no player has. It is deleted once taken up."""

    tournament = models.ForeignKey(
        Tournament,
        models.CASCADE,
        verbose_name=_("tournament"),
        related_name="invitations",
        db_index=False,
    )
    address = models.EmailField(_("address"), db_index=True)
    key = models.CharField(max_length=32, unique=True, default=new_key)
    wanted_seed = models.PositiveIntegerField(_("wanted seed"), null=True)

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "address"], name="invitation_once")
        ]

    def __str__(self) -> str:
        return _("Invitation %(number)s") % {"number": self.pk}


class Stage(models.Model):
    tournament = models.ForeignKey(
        Tournament,
        models.CASCADE,
        verbose_name=_("tournament"),
        related_name="stages",
        db_index=False,
    )
    number = models.PositiveSmallIntegerField(_("number"))
    published_at = models.DateTimeField(
        _("published at"), null=True, help_text=_("None while it is under review.")
    )

    class Meta:
        verbose_name = _("stage")
        verbose_name_plural = _("stages")
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="stage_once")]

    def __str__(self) -> str:
        return _("Stage %(number)s") % {"number": self.number}


class Pairing(models.Model):
    """A stored `formats.event.Table`."""

    class Decision(models.TextChoices):
        BYE = "bye", _("Bye")
        PLAYED = "played", _("Played")
        FORFEIT = "forfeit", _("Forfeit")
        ADJUDICATED = "adjudicated", _("Adjudicated")
        AWARDED = "awarded", _("Awarded")
        CORRECTED = "corrected", _("Corrected")

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, verbose_name=_("tournament"), related_name="pairings"
    )
    stage = models.ForeignKey(
        Stage, models.CASCADE, verbose_name=_("stage"), related_name="pairings", db_index=False
    )
    number = models.PositiveSmallIntegerField(_("number"))
    slot = models.CharField(_("slot"), max_length=10, blank=True)
    bye = models.CharField(
        pgettext_lazy("in a tournament", "bye"),
        max_length=10,
        choices=[(b.value, _BYES[b]) for b in Bye],
        blank=True,
    )
    decision = models.CharField(_("decision"), max_length=12, choices=Decision, blank=True)
    # The stage's, unless the table had to be played again.
    deadline = models.DateTimeField(_("deadline"), null=True)
    is_swapped = models.BooleanField(
        _("swapped"), default=False, help_text=_("An organiser chose its players.")
    )
    has_own_ruling = models.BooleanField(
        _("ruled on by a player"), default=False, help_text=_("By one of its players.")
    )

    class Meta:
        verbose_name = _("pairing")
        verbose_name_plural = _("pairings")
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
        return _("Pairing %(number)s") % {"number": self.pk}


class Side(models.Model):
    """One player's part in a pairing."""

    pairing = models.ForeignKey(
        Pairing, models.CASCADE, verbose_name=_("pairing"), related_name="sides"
    )
    # Repeats the pairing's, so that nobody can be seated twice in a stage.
    stage = models.ForeignKey(
        Stage, models.CASCADE, verbose_name=_("stage"), related_name="+", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, verbose_name=_("player"), related_name="+")
    place = models.PositiveSmallIntegerField(pgettext_lazy("in a result", "place"), null=True)
    forfeited = models.BooleanField(_("forfeited"), default=False)
    stalled = models.BooleanField(
        _("stalled"), default=False, help_text=_("Too slow, and so put behind.")
    )

    class Meta:
        verbose_name = _("side")
        verbose_name_plural = _("sides")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["stage", "player"], name="seated_once")]

    def __str__(self) -> str:
        return _("Side %(number)s") % {"number": self.pk}


class PairingMatch(models.Model):
    """The link between a pairing and one of its matches. A series or a replay has several."""

    match = models.OneToOneField(
        Match, models.CASCADE, verbose_name=_("match"), related_name="pairing_match"
    )
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, verbose_name=_("tournament"), related_name="pairing_matches"
    )
    pairing = models.ForeignKey(
        Pairing,
        models.SET_NULL,
        verbose_name=_("pairing"),
        null=True,
        related_name="pairing_matches",
    )
    is_live = models.BooleanField(
        _("live"), default=True, help_text=_("Until its end has been taken in.")
    )
    counts = models.BooleanField(
        pgettext_lazy("a match, toward the result", "counts"),
        default=True,
        help_text=_("Not once restarted or struck out."),
    )
    is_paused = models.BooleanField(
        _("paused"), default=False, help_text=_("As its table was last told.")
    )
    winner = models.ForeignKey(
        Player,
        models.PROTECT,
        verbose_name=_("winner"),
        null=True,
        related_name="+",
        db_index=False,
    )
    # A ruling that has yet to reach the match, with places by player, or none to void it.
    owed_ruling = models.ForeignKey(
        AuditEntry, models.SET_NULL, verbose_name=_("owed ruling"), null=True, related_name="+"
    )
    owed_places = models.JSONField(_("owed places"), default=dict)
    owed_places_are_rated = models.BooleanField(_("owed places are rated"), default=True)

    class Meta:
        verbose_name = _("pairing match")
        verbose_name_plural = _("pairing matches")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["pairing"], condition=Q(is_live=True), name="one_match_at_a_time"
            )
        ]
        indexes = [
            models.Index(
                fields=["tournament"], condition=Q(is_live=True), name="pairing_match_live"
            )
        ]

    def __str__(self) -> str:
        return _("Pairing match %(number)s") % {"number": self.pk}


class NoShow(models.Model):
    """A first move that never came, and counts toward withdrawal until it is forgiven."""

    entrant = models.ForeignKey(
        Entrant, models.CASCADE, verbose_name=_("entrant"), related_name="no_shows"
    )
    pairing_match = models.ForeignKey(
        PairingMatch, models.CASCADE, verbose_name=_("pairing match"), related_name="+"
    )
    at = models.DateTimeField(_("time"))

    class Meta:
        verbose_name = _("no-show")
        verbose_name_plural = _("no-shows")

    def __str__(self) -> str:
        return _("No-show %(number)s") % {"number": self.pk}
