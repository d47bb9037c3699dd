from typing import Any

from django import template

from accounts import audit
from accounts.models import AuditEntry, Player

_RECENT = 10

register = template.Library()


@register.simple_tag
def recently_changed_by(official: Player) -> list[tuple[Any, Any]]:
    """Each row with its model's options, which a template cannot reach by itself."""
    entries = AuditEntry.objects.filter(by=official, act=AuditEntry.Act.OFFICIAL).order_by("-pk")
    subjects = (subject for _, subject in audit.with_subjects(entries[:_RECENT]))
    return [(subject, subject._meta) for subject in subjects if subject]
