from typing import Any

from django import forms
from django.http import HttpRequest

from accounts.models import Player


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=200)


def admin_of(request: HttpRequest) -> Player | None:
    """Staff may be allowed to look, but only an admin rules."""
    user = request.user
    return user if isinstance(user, Player) and user.is_superuser else None
