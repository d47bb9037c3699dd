"""What every page of the admin site shares. Admins play too, so none may give a secret away."""

from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from accounts.models import Player

Row = TypeVar("Row", bound=Model)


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
