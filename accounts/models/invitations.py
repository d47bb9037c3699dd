from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.players import Player


class SignUpInvitation(models.Model):
    """A link that makes accounts. Another app's link makes one, and gets a row only by that."""

    LONGEST_NOTE = 200

    digest = models.CharField(max_length=64, unique=True)
    note = models.CharField(_("note"), max_length=LONGEST_NOTE, blank=True)
    made_by = models.ForeignKey(
        Player, models.PROTECT, verbose_name=_("made by"), null=True, related_name="+"
    )
    created_at = models.DateTimeField(_("created at"))
    expires_at = models.DateTimeField(_("expires at"))
    most_uses = models.PositiveSmallIntegerField(_("accounts allowed"), default=1)
    # Not a count of `newcomers`, which loses those who delete their accounts.
    uses = models.PositiveSmallIntegerField(_("accounts made"), default=0)
    newcomers = models.ManyToManyField(Player, verbose_name=_("used by"), related_name="+")

    class Meta:
        verbose_name = _("sign-up invitation")
        verbose_name_plural = _("sign-up invitations")

    def __str__(self) -> str:
        return _("Sign-up invitation %(number)s") % {"number": self.pk}
