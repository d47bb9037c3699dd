from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.matches.models import ChatMessage
from games.matches.reasons import LONGEST_REASON


class Report(models.Model):
    class Verdict(models.TextChoices):
        DISMISSED = "dismissed", _("Dismissed")
        REMOVED = "removed", _("Removed")

    message = models.ForeignKey(
        ChatMessage, models.CASCADE, verbose_name=_("message"), related_name="reports"
    )
    reporter = models.ForeignKey(
        Player, models.PROTECT, verbose_name=_("reporter"), related_name="+"
    )
    note = models.CharField(_("note"), max_length=LONGEST_REASON, blank=True)
    created_at = models.DateTimeField(_("created at"))
    verdict = models.CharField(
        _("verdict"), max_length=10, choices=Verdict, blank=True, db_index=True
    )

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        constraints = [models.UniqueConstraint(fields=["message", "reporter"], name="report_once")]

    def __str__(self) -> str:
        return _("Report %(number)s") % {"number": self.pk}
