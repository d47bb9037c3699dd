from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _


class Scheduled(models.Model):
    """A row with work pending. A sweep claims it at `due_at`, which is null once it is done."""

    due_at = models.DateTimeField(_("next due at"), null=True)

    class Meta:
        abstract = True
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="%(class)s_due")
        ]
