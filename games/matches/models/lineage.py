import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _


def new_lineage_key() -> str:
    return secrets.token_hex(16)


class Lineage(models.Model):
    """One row, by which a restore tells this site from other sites and from its own copies."""

    key = models.CharField(_("key"), max_length=32, default=new_lineage_key)
    parted_from = models.JSONField(
        _("parted from"),
        default=dict,
        help_text=_("The key of each site that this is a copy of, and the time of its backup."),
    )
    restored_at = models.DateTimeField(_("restored at"), null=True)
    address = models.TextField(
        _("address"), blank=True, help_text=_("The LIARS_URL that it was last served under.")
    )

    class Meta:
        verbose_name = _("lineage")
        verbose_name_plural = _("lineages")

    def __str__(self) -> str:
        return self.key
