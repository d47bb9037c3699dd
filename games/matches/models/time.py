"""What stops clocks."""

from django.db import models
from django.db.models import Q

from accounts.models import Player
from games.clocks import Reason
from games.matches.models.play import Match


class Heartbeat(models.Model):
    """One row: the last moment at which the site is known to have been able to take a move."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Heartbeat at {self.at}"


class ClockCredit(models.Model):
    """A stored `clocks.Credit`: for one player, one match, or (with neither) the whole site."""

    reason = models.CharField(max_length=20, choices=[(r.value, r.name.lower()) for r in Reason])
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    open_ended = models.BooleanField(default=False)
    # A gift is for one turn.
    version = models.PositiveIntegerField(null=True)
    added_seconds = models.PositiveIntegerField(default=0)
    extra_days = models.PositiveSmallIntegerField(default=0, help_text="Charged for a vacation.")

    class Meta:
        verbose_name_plural = "clocks and pauses"
        indexes = [
            models.Index(
                fields=["ends_at"], condition=Q(player=None, match=None), name="credit_site_wide"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_reason_display()} from {self.starts_at:%Y-%m-%d %H:%M}"


class Offer(models.Model):
    """Something that takes effect once every player who is still in has agreed to it."""

    class Kind(models.TextChoices):
        PAUSE = "pause"
        RESUME = "resume"
        CALL_OFF = "call_off"

    match = models.ForeignKey(Match, models.CASCADE, related_name="offers")
    kind = models.CharField(max_length=10, choices=Kind)
    until = models.DateTimeField(null=True, help_text="For a pause. Null until anyone resumes.")
    agreed = models.JSONField(help_text="Seat numbers, the offerer's first.")
    round_number = models.PositiveSmallIntegerField()
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match"], name="one_offer_at_a_time")]

    def __str__(self) -> str:
        return f"{self.kind} in {self.match_id}"
