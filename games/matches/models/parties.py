"""People who play several private matches together."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player


class Party(models.Model):
    """Its people may watch each of its matches, and have one conversation across them all."""

    # Not translated: the name of a class.
    people = models.ManyToManyField(
        Player, through="Partygoer", verbose_name=_("people"), related_name="parties"
    )
    address = models.CharField(
        _("address"),
        max_length=100,
        blank=True,
        help_text=_("The path of the page where it meets."),
    )

    class Meta:
        verbose_name = _("party")
        verbose_name_plural = _("parties")

    def __str__(self) -> str:
        # Not its address, which lets anybody in.
        return _("Party %(number)s") % {"number": self.pk}


class Partygoer(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, verbose_name=_("party"), related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, verbose_name=_("player"), related_name="+")
    # When they last left one of its pages, or asked for one.
    seen_at = models.DateTimeField(null=True)
    # The time of the last line of talk that the player has read.
    talk_read_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("partygoer")
        verbose_name_plural = _("partygoers")
        constraints = [models.UniqueConstraint(fields=["party", "player"], name="partygoer_once")]

    def __str__(self) -> str:
        return f"{self.party}: {self.player}"
