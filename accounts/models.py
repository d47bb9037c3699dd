import re
from datetime import datetime

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower

from accounts.names import BotName

LONGEST_NAME = 30
# ASCII only: both databases then agree on case, and no name can pass for another.
NAME_PATTERN = re.compile(rf"\A[A-Za-z0-9][A-Za-z0-9_.-]{{0,{LONGEST_NAME - 1}}}\Z")
validate_name = RegexValidator(
    NAME_PATTERN,
    f"A name has up to {LONGEST_NAME} letters (A to Z), digits, dots, dashes and underscores, "
    "and starts with a letter or digit.",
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
        "name", max_length=LONGEST_NAME, unique=True, validators=[validate_name]
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    about = models.CharField("about you", max_length=300, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    is_organiser = models.BooleanField("organiser", default=False)
    is_moderator = models.BooleanField("moderator", default=False)
    is_bot = models.BooleanField("bot", default=False, help_text="A program plays for it.")
    suspended_until = models.DateTimeField(null=True, blank=True)

    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    automatic_vacation = models.BooleanField(default=False)
    automatic_forced_moves = models.BooleanField(default=False)

    objects = PlayerManager()  # type: ignore[misc]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="player_name_unique_in_any_case",
                violation_error_message="That name is taken.",
            )
        ]

    @property
    def name(self) -> str:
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
        return self.username

    get_short_name = get_full_name


class ApiToken(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label


class Relation(models.Model):
    """What one player has decided about another."""

    class Kind(models.TextChoices):
        FOLLOW = "follow"
        MUTE = "mute"
        BLOCK = "block"

    player = models.ForeignKey(Player, models.CASCADE, related_name="relations")
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "other", "kind"], name="relation_once")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class SignUpInvitation(models.Model):
    """A link that makes one account. Another app's link gets a row only once it is used."""

    LONGEST_NOTE = 200

    digest = models.CharField(max_length=64, unique=True)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    made_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    used_by = models.OneToOneField(Player, models.PROTECT, null=True, related_name="+")

    class Meta:
        verbose_name = "sign-up invitation"

    def __str__(self) -> str:
        return f"Sign-up invitation {self.pk}"
