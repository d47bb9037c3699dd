from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts import site
from accounts.admin.pages import Page, admin_of
from accounts.forms import LinesField
from accounts.models import SiteSettings
from accounts.reasons import LONGEST_REASON


class SiteForm(forms.ModelForm[SiteSettings]):
    reason = forms.CharField(
        label=_("Reason, for the record (optional)"), max_length=LONGEST_REASON, required=False
    )

    class Meta:
        model = SiteSettings
        fields = ["name", "contact", "welcome", "terms", "requires_sign_in"]
        field_classes = {"welcome": LinesField, "terms": LinesField}
        widgets = {"welcome": forms.Textarea({"rows": 4}), "terms": forms.Textarea({"rows": 8})}
        help_texts = {
            "name": _("It heads every page and every mail."),
            "contact": _("An email address or a link by which to reach you. Anyone can see it."),
            "welcome": _(
                "Shown on the front page to whoever is signed out. "
                "You can use **bold**, *italics*, lists and [links](https://example.org)."
            ),
            "terms": _("Written in the same way. The footer and the sign-up page link to them."),
            "requires_sign_in": _(
                "Visitors then get no further than the sign-in page, even as guests."
            ),
        }


@admin.register(SiteSettings)
class SiteSettingsAdmin(Page[SiteSettings]):
    """There is one row, so its form takes the place of a list."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin_of(request) is not None

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if (official := admin_of(request)) is None:
            raise PermissionDenied
        # Not the shared copy, into which a form would write what was typed.
        row = SiteSettings.objects.first()
        form = SiteForm(request.POST or None, instance=row, label_suffix="")
        if form.is_valid():
            reason = form.cleaned_data.pop("reason")
            site.change(form.cleaned_data, official, reason)
            messages.success(request, _("Saved."))
            return redirect(request.path)
        context = {
            "title": _("Site settings"),
            "form": form,
            "row": row,
            "sign_up": settings.SIGN_UP,
        }
        return render(request, "admin/site.html", self.admin_site.each_context(request) | context)
