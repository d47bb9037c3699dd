from django.db import models

from accounts.models import Player
from games.matches.models import Match, Scheduled


class Notice(Scheduled):
    """A mail to send. One about a match is worded only when it goes, if it is still true."""

    class Kind(models.TextChoices):
        ACCOUNT = "account"
        CHALLENGE = "challenge"
        YOUR_TURN = "your_turn"
        LOW_TIME = "low_time"

    class Fate(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        DROPPED = "dropped"
        FAILED = "failed"

    kind = models.CharField(max_length=20, choices=Kind)
    fate = models.CharField(max_length=10, choices=Fate, default=Fate.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField()

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    version = models.PositiveIntegerField(null=True)

    # Account mail comes ready-made. Its body holds a secret link, and is wiped once settled.
    address = models.EmailField(blank=True)
    subject = models.TextField(blank=True)
    body = models.TextField(blank=True)

    class Meta(Scheduled.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["match", "version", "kind", "player"], name="notice_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} notice {self.pk}"
