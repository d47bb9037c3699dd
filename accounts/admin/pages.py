"""What every page of the admin site shares. Admins play too, so none may give a secret away."""

from operator import attrgetter
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.contrib.admin.utils import unquote
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from accounts import audit
from accounts.models import AuditEntry, Player
from accounts.reasons import LONGEST_REASON, objection_to

Row = TypeVar("Row", bound=Model)
_TYPED = "ruling_reason"


def admin_of(request: HttpRequest) -> Player | None:
    """Staff may be allowed to look, but only an admin rules."""
    user = request.user
    return user if isinstance(user, Player) and user.is_superuser else None


def column(path: str, heading: StrPromise) -> Any:
    """A related row's field. Django would head it with the path, which has no translation."""
    read = attrgetter(path.replace("__", "."))

    @admin.display(description=heading, ordering=path)
    def related(row: Model) -> Any:
        return read(row)

    return related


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
        offered = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return name in offered and "\0" not in value

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        # PostgreSQL raises on this, where an id that is merely unknown finds nothing.
        return None if "\0" in object_id else super().get_object(request, object_id, from_field)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        """Shows the audit log in place of Django's own, to which nothing is written."""
        entries = AuditEntry.objects.none()
        if subject := self.get_object(request, unquote(object_id)):
            entries = AuditEntry.objects.about(subject).filter(act=AuditEntry.Act.OFFICIAL)
        paginator = self.get_paginator(request, entries.select_related("by"), self.list_per_page)
        page = paginator.get_page(request.GET.get("page"))
        context = {"page": page, "entries": audit.with_names(page)}
        return super().history_view(request, object_id, context)


class _RulingForm(ActionForm):
    # Checked by the action. Django would answer a missing one with "No action selected".
    reason = forms.CharField(
        label=_("Reason:"), required=False, widget=forms.TextInput({"maxlength": LONGEST_REASON})
    )


class _ReasonForm(forms.Form):
    reason = forms.CharField(required=False)


def _typed_reason(request: HttpRequest) -> str:
    """Empty if there is none, or if it holds a NUL."""
    form = _ReasonForm(request.POST)
    return str(form.cleaned_data["reason"]) if form.is_valid() else ""


class RulingPage(Page[Row]):
    """Its actions take the permission "rule", and a reason."""

    action_form = _RulingForm

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return admin_of(request) is not None

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Django redirects after an action, so a refused one's reason waits in the session."""
        response = super().changelist_view(request, extra_context)
        if request.method == "POST" and admin_of(request):
            request.session[_TYPED] = _typed_reason(request)[:LONGEST_REASON]
        elif typed := request.session.pop(_TYPED, ""):
            form = getattr(response, "context_data", {}).get("action_form")
            if form and any(
                each.level > messages.SUCCESS for each in messages.get_messages(request)
            ):
                form.initial["reason"] = typed
        return response


def who_and_why(request: HttpRequest) -> tuple[Player, str] | None:
    """For an action's record. Without a reason, it tells the admin so."""
    official, reason = admin_of(request), _typed_reason(request)
    objection = objection_to(reason)
    if not reason.isprintable():
        objection = gettext("Give a reason with no invisible characters in it.")
    if objection:
        messages.error(request, objection)
        return None
    return (official, reason) if official else None
