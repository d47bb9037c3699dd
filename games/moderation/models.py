from django.db import models

from accounts.models import Player
from games.matches.models import ChatMessage
from games.matches.reasons import LONGEST_REASON


class Report(models.Model):
    class Verdict(models.TextChoices):
        DISMISSED = "dismissed"
        REMOVED = "removed"

    message = models.ForeignKey(ChatMessage, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.PROTECT, related_name="+")
    note = models.CharField(max_length=LONGEST_REASON, blank=True)
    created_at = models.DateTimeField()
    verdict = models.CharField(max_length=10, choices=Verdict, blank=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["message", "reporter"], name="report_once")]

    def __str__(self) -> str:
        return f"Report {self.pk}"
