from datetime import date, timedelta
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
from accounts.models import Player, SignUpInvitation


class LinkForm(forms.Form):
    note = forms.CharField(label=_("Whom it is for"), max_length=SignUpInvitation.LONGEST_NOTE)
    uses = forms.IntegerField(
        label=_("Number of accounts"),
        required=False,
        initial=1,
        min_value=1,
        max_value=invitations.MOST_USES,
    )
    last_day = forms.DateField(
        label=_("Last day"),
        required=False,
        initial=lambda: timezone.localdate() + timedelta(days=invitations.DAYS_VALID),
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )


def _make(official: Player, note: str, uses: int | None, last_day: date | None) -> str:
    uses = uses or 1
    link = invitations.make(official, note, timezone.now(), uses, last_day)
    return ngettext(
        "This link makes %(count)d account, and is not shown again: %(link)s",
        "This link makes up to %(count)d accounts, and is not shown again: %(link)s",
        uses,
    ) % {"count": uses, "link": link}


@admin.register(SignUpInvitation)
class SignUpInvitationAdmin(RulingPage[SignUpInvitation]):
    list_display = ("id", "note", "uses", "most_uses", "expires_at", "made_by", "created_at")
    fields = (*list_display, "newcomers")
    list_select_related = ["made_by"]
    search_fields = ["note", "=made_by__username", "=newcomers__username"]
    actions = ["revoke"]
    change_list_template = "account/admin_invitations.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        official = admin_of(request)
        form = LinkForm(request.POST if "note" in request.POST else None, label_suffix="")
        if form.is_bound and official is None:
            raise PermissionDenied
        if official and form.is_valid():
            try:
                messages.success(request, _make(official, **form.cleaned_data))
                return redirect(request.path)
            except invitations.InvitationRefused as refusal:
                form.add_error(None, str(refusal))
        context = {"sign_up": settings.SIGN_UP, "link_form": official and form}
        return super().changelist_view(request, context)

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
