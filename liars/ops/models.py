from django.db import models
from django.utils.translation import gettext_lazy as _


class Pulse(models.Model):
    """The latest sign of life from one process that runs a worker or beat."""

    process = models.CharField(
        _("process"), primary_key=True, max_length=300, help_text=_("Host and process id.")
    )
    at = models.DateTimeField(_("time"))
    silences = models.JSONField(
        _("silences"),
        help_text=_(
            "For beat and each queue, the seconds since it last worked. Null if it never has."
        ),
    )

    class Meta:
        verbose_name = _("pulse")
        verbose_name_plural = _("pulses")

    def __str__(self) -> str:
        return self.process
