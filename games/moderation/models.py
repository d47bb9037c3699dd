from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.reasons import LONGEST_REASON
from games.matches.models import ChatMessage


class Report(models.Model):
    """Of one message, or else of a player as a whole."""

    class Verdict(models.TextChoices):
        DISMISSED = "dismissed", _("Dismissed")
        REMOVED = "removed", _("Upheld")

    accused = models.ForeignKey(
        Player, models.PROTECT, verbose_name=_("accused"), related_name="accusations"
    )
    message = models.ForeignKey(
        ChatMessage, models.CASCADE, verbose_name=_("message"), null=True, related_name="reports"
    )
    # Their profile's text or guest's name, which they could change meanwhile. Wiped once judged.
    about = models.TextField(blank=True)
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

    def __str__(self) -> str:
        return _("Report %(number)s") % {"number": self.pk}


class FormerAccount(models.Model):
    """Keyed digests by which a deleted account is known again, if its owner signs up afresh.

    The suspension and the blocks themselves stay on the anonymised player.
    """

    player = models.OneToOneField(
        Player, models.CASCADE, verbose_name=_("player"), primary_key=True, related_name="+"
    )
    name = models.CharField(max_length=64, db_index=True)
    # Empty unless it was confirmed.
    address = models.CharField(max_length=64, blank=True, db_index=True)
    name_and_address = models.CharField(max_length=64)
    # One for each account that was connected at a provider, with spaces between.
    connections = models.TextField(blank=True)
    # The accounts that were taken for the same person.
    heirs = models.ManyToManyField(Player, related_name="former_accounts")

    class Meta:
        verbose_name = _("former account")
        verbose_name_plural = _("former accounts")

    def __str__(self) -> str:
        return _("Former account %(number)s") % {"number": self.pk}
