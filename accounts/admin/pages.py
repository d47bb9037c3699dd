"""What every page of the admin site shares. Admins play too, so none may give a secret away."""

from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.db.models import Model
from django.http import HttpRequest

from accounts.models import Player

Row = TypeVar("Row", bound=Model)
LONGEST_REASON = 200


def admin_of(request: HttpRequest) -> Player | None:
    """Staff may be allowed to look, but only an admin rules."""
    user = request.user
    return user if isinstance(user, Player) and user.is_superuser else None


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class Page(ReadOnly, admin.ModelAdmin[Row]):
    """A model that holds a secret names its `fields`, so that a new one starts out hidden."""

    ordering = ["-pk"]
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django takes any column of the table, which would spell a secret out letter by letter."""
        name = lookup.removesuffix("__exact").removesuffix("__isnull")
        return name in self.list_filter and "\0" not in value

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        # PostgreSQL raises on this, where an id that is merely unknown finds nothing.
        return None if "\0" in object_id else super().get_object(request, object_id, from_field)


class _RulingForm(ActionForm):
    # Checked by the action. Django would answer a missing one with "No action selected".
    reason = forms.CharField(required=False)


class RulingPage(Page[Row]):
    """Its actions take the permission "rule", and a reason."""

    action_form = _RulingForm

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return admin_of(request) is not None


def who_and_why(request: HttpRequest) -> tuple[Player, str] | None:
    """For an action's record. Without a reason, it tells the admin so."""
    official, reason = admin_of(request), request.POST.get("reason", "").strip()
    if official and reason.isprintable() and 0 < len(reason) <= LONGEST_REASON:
        return official, reason
    messages.error(request, f"Give a reason, in 1 to {LONGEST_REASON} visible characters.")
    return None
