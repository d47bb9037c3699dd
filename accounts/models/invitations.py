from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.players import Player


class SignUpInvitation(models.Model):
    """A link that makes one account. Another app's link gets a row only once it is used."""

    LONGEST_NOTE = 200

    digest = models.CharField(max_length=64, unique=True)
    note = models.CharField(_("note"), max_length=LONGEST_NOTE, blank=True)
    made_by = models.ForeignKey(
        Player, models.PROTECT, verbose_name=_("made by"), null=True, related_name="+"
    )
    created_at = models.DateTimeField(_("created at"))
    expires_at = models.DateTimeField(_("expires at"))
    used_by = models.OneToOneField(
        Player, models.PROTECT, verbose_name=_("used by"), null=True, related_name="+"
    )

    class Meta:
        verbose_name = _("sign-up invitation")
        verbose_name_plural = _("sign-up invitations")

    def __str__(self) -> str:
        return _("Sign-up invitation %(number)s") % {"number": self.pk}
