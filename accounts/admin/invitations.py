from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import invitations
from accounts.admin.pages import RulingPage, admin_of, who_and_why
from accounts.models import SignUpInvitation


class NoteForm(forms.Form):
    note = forms.CharField(label=_("Whom it is for"), max_length=SignUpInvitation.LONGEST_NOTE)


@admin.register(SignUpInvitation)
class SignUpInvitationAdmin(RulingPage[SignUpInvitation]):
    list_display = fields = ("id", "note", "made_by", "created_at", "expires_at", "used_by")
    list_select_related = ["made_by", "used_by"]
    search_fields = ["note", "=made_by__username", "=used_by__username"]
    actions = ["revoke"]
    change_list_template = "account/admin_invitations.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if "note" in request.POST:
            return self._make(request)
        context = {"sign_up": settings.SIGN_UP, "note_form": admin_of(request) and NoteForm()}
        return super().changelist_view(request, context)

    def _make(self, request: HttpRequest) -> HttpResponse:
        if (official := admin_of(request)) is None:
            raise PermissionDenied
        form = NoteForm(request.POST)
        if not form.is_valid():
            most = SignUpInvitation.LONGEST_NOTE
            why = ngettext(
                "Say whom it is for, in 1 to %(count)d character.",
                "Say whom it is for, in 1 to %(count)d characters.",
                most,
            )
            messages.error(request, why % {"count": most})
            return redirect(request.path)
        try:
            link = invitations.make(official, form.cleaned_data["note"], timezone.now())
            terms = ngettext(
                "It makes one account, within %(count)d day, and is not shown again: %(link)s",
                "It makes one account, within %(count)d days, and is not shown again: %(link)s",
                invitations.DAYS_VALID,
            )
            messages.success(request, terms % {"count": invitations.DAYS_VALID, "link": link})
        except invitations.InvitationRefused as refusal:
            messages.error(request, str(refusal))
        return redirect(request.path)

    @admin.action(description=_("Revoke"), permissions=["rule"])
    def revoke(self, request: HttpRequest, rows: QuerySet[SignUpInvitation]) -> None:
        if (ruling := who_and_why(request)) is None:
            return
        for row in rows:
            try:
                invitations.revoke(row, *ruling, timezone.now())
                messages.success(
                    request, _("%(invitation)s no longer works.") % {"invitation": row}
                )
            except invitations.InvitationRefused as refusal:
                messages.error(request, f"{row}: {refusal}")
