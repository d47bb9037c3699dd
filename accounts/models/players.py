import re
from datetime import datetime

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.names import BotName, GuestName, spelled_out

ROLES = ("is_bot", "is_organiser", "is_moderator", "is_staff", "is_superuser")
LONGEST_NAME = 30
# ASCII only: both databases then agree on case, and no name can pass for another.
NAME_PATTERN = re.compile(rf"\A[A-Za-z0-9][A-Za-z0-9_.-]{{0,{LONGEST_NAME - 1}}}\Z")
_NAME_RULE = _(
    "A name has up to %(most)d letters (A to Z), digits, dots, dashes and underscores, "
    "and starts with a letter or digit."
)
validate_name = RegexValidator(
    NAME_PATTERN, lazy(lambda: _NAME_RULE % {"most": LONGEST_NAME}, str)()
)


class PlayerManager(UserManager["Player"]):
    use_in_migrations = False

    def named(self, name: str) -> "Player | None":
        """The player of this name, in any case."""
        if not NAME_PATTERN.match(name):
            return None
        return self.alias(folded=Lower("username")).filter(folded=name.lower()).first()


class Player(AbstractUser):
    username = models.CharField(
        _("name"), max_length=LONGEST_NAME, unique=True, validators=[validate_name]
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    about = models.CharField(_("about you"), max_length=300, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    is_organiser = models.BooleanField(_("organiser"), default=False)
    is_moderator = models.BooleanField(_("moderator"), default=False)
    is_bot = models.BooleanField(_("bot"), default=False, help_text=_("A program plays for it."))
    suspended_until = models.DateTimeField(_("suspended until"), null=True, blank=True)
    guest_name = models.CharField(
        _("guest’s name"),
        max_length=LONGEST_NAME,
        blank=True,
        db_default="",
        default="",
        help_text=_("Only a guest has one."),
    )
    # Confirmed, and for turn mail alone. Nobody can sign in by it.
    guest_address = models.EmailField(_("guest’s address"), blank=True, db_default="", default="")
    # On a former guest, the key of the account that took their play, for a restore to do it again.
    # No foreign key, since a restore may go back to before that account was made.
    taken_along_by = models.BigIntegerField(null=True, editable=False)

    quiet_from = models.TimeField(_("quiet from"), null=True, blank=True)
    quiet_until = models.TimeField(_("quiet until"), null=True, blank=True)
    automatic_vacation = models.BooleanField(_("automatic vacation"), default=False)
    automatic_forced_moves = models.BooleanField(_("automatic forced moves"), default=False)

    objects = PlayerManager()  # type: ignore[misc]

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(
                fields=["last_login"], condition=~models.Q(guest_name=""), name="guest_last_seen"
            )
        ]
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="player_name_unique_in_any_case",
                violation_error_message=_("That name is taken."),
            ),
            models.CheckConstraint(
                condition=models.Q(guest_name="") | models.Q(**dict.fromkeys(ROLES, False)),
                name="guest_has_no_role",
                violation_error_message=_("A guest cannot have a role."),
            ),
        ]

    def __str__(self) -> str:
        return spelled_out(self.name) if self.is_guest else self.username

    @property
    def is_guest(self) -> bool:
        return bool(self.guest_name)

    @property
    def name(self) -> str:
        if self.is_guest:
            return GuestName(self.guest_name)
        return BotName(self.username) if self.is_bot else self.username

    @property
    def moderates(self) -> bool:
        return self.is_moderator or self.is_superuser

    @property
    def organises(self) -> bool:
        return self.is_organiser or self.is_superuser

    def is_suspended(self, now: datetime) -> bool:
        return self.suspended_until is not None and now < self.suspended_until

    def get_full_name(self) -> str:
        return str(self)

    get_short_name = get_full_name


class ApiToken(models.Model):
    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="tokens"
    )
    label = models.CharField(_("label"), max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(_("created at"))

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label


class Relation(models.Model):
    """What one player has decided about another."""

    class Kind(models.TextChoices):
        FOLLOW = "follow", pgettext_lazy("relation", "Follow")
        MUTE = "mute", pgettext_lazy("relation", "Mute")
        BLOCK = "block", pgettext_lazy("relation", "Block")

    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="relations"
    )
    other = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("other player"), related_name="+"
    )
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)

    class Meta:
        verbose_name = _("relation")
        verbose_name_plural = _("relations")
        constraints = [
            models.UniqueConstraint(fields=["player", "other", "kind"], name="relation_once")
        ]

    def __str__(self) -> str:
        return _("Relation %(number)s") % {"number": self.pk}
