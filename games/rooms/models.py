from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Club, Player
from games.matches.models import Party, Seat
from games.rooms.terms import Pace, Terms


class Room(models.Model):
    """Its matches and its talk are its party's."""

    code = models.CharField(_("code"), max_length=40, unique=True)
    # These still lead its members here, and nobody else. The latest is last.
    former_codes = models.JSONField(default=list)
    party = models.OneToOneField(
        Party, models.CASCADE, verbose_name=_("party"), related_name="room"
    )
    club = models.ForeignKey(
        Club, models.PROTECT, verbose_name=_("club"), null=True, related_name="rooms"
    )
    host = models.ForeignKey(
        Player,
        models.PROTECT,
        verbose_name=pgettext_lazy("of a table", "host"),
        null=True,
        related_name="+",
        help_text=_("None while the room is empty."),
    )
    is_locked = models.BooleanField(_("locked"), default=False)

    preset = models.CharField(_("preset"), max_length=20)
    pace = models.CharField(_("pace"), max_length=10, choices=Pace)
    forfeits = models.JSONField(_("forfeits"), default=dict)
    # Their words are hidden from whoever has blocked them.
    forfeits_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    bots = models.JSONField(_("bots"), default=list)
    open_rounds = models.PositiveSmallIntegerField(
        _("rounds at once"), null=True, help_text=_("None to suit the pace.")
    )

    created_at = models.DateTimeField(_("created at"))
    dealt_at = models.DateTimeField(_("last dealt at"), null=True)
    evening_began_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")

    def __str__(self) -> str:
        # Not its code, which lets anybody in.
        return _("Room %(number)s") % {"number": self.pk}

    @property
    def path(self) -> str:
        return f"/r/{self.code}"

    @property
    def terms(self) -> Terms:
        return Terms(
            self.preset, Pace(self.pace), self.forfeits, tuple(self.bots), self.open_rounds
        )


class Member(models.Model):
    """The row outlasts a stay in the room, since it holds the score."""

    class Status(models.TextChoices):
        IN = "in", _("In the room")
        LEFT = "left", pgettext_lazy("went away", "Left")
        REMOVED = "removed", _("Removed")

    room = models.ForeignKey(Room, models.CASCADE, verbose_name=_("room"), related_name="members")
    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="room_memberships"
    )
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.IN)
    # The score is counted from their places, so it follows a ruling.
    seats = models.ManyToManyField(Seat, verbose_name=_("seats"), related_name="room_members")
    sits_out = models.BooleanField(_("sits out the next deal"), default=False)
    # When they were last the odd one out.
    waited_at = models.DateTimeField(null=True)
    joined_at = models.DateTimeField(_("joined at"))

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        ordering = ["joined_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="room_member_once")]

    def __str__(self) -> str:
        return f"{self.room}: {self.player}"


class Honour(models.Model):
    """A match's most remarkable move of one kind, from a round whose hands were shown."""

    class Kind(models.TextChoices):
        BEST_BLUFF = "best_bluff", _("Best bluff")
        BEST_CALL = "best_call", _("Best call")
        WORST_CALL = "worst_call", _("Worst call")

    seat = models.ForeignKey(Seat, models.CASCADE, verbose_name=_("seat"), related_name="honours")
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    round_number = models.PositiveSmallIntegerField(_("round number"))
    move_number = models.PositiveSmallIntegerField(_("move number"))
    bid = models.CharField(_("bid"), max_length=12)
    chance = models.FloatField(_("chance"), help_text=_("Of the bid, by the seat’s own cards."))

    class Meta:
        verbose_name = _("honour")
        verbose_name_plural = _("honours")
        constraints = [models.UniqueConstraint(fields=["seat", "kind"], name="honour_once")]

    def __str__(self) -> str:
        return f"{self.seat}: {self.get_kind_display()}"
