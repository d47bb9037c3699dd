from typing import Any

from allauth.account import views as allauth_views
from allauth.mfa.base.views import authenticate
from allauth.mfa.totp.views import activate_totp
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import tokens
from accounts.forms import ProfileForm, TokenForm
from accounts.invitations import InvitationRefused
from accounts.requests import PlayerRequest, invitation_key

# It shows the app's secret.
set_up_app = never_cache(activate_totp)


class SignupView(allauth_views.SignupView):
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Another request took the name between the check and the insert.
            form.add_error("username", _("That name was taken just now. If that was you, sign in."))
            return self.form_invalid(form)
        except InvitationRefused:
            return self.closed()

    def closed(self) -> HttpResponse:
        context = {"has_link": bool(invitation_key(self.request))}
        return render(self.request, "account/signup_closed.html", context, status=403)


def ask_for_code(request: HttpRequest) -> Any:
    # allauth takes a post without a code for a security key's, though those are switched off.
    if request.method == "POST" and "code" not in request.POST:
        return redirect("mfa_authenticate")
    return authenticate(request)


@login_required
def settings_page(request: PlayerRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=request.user)
    if form.is_valid():
        form.save(commit=False).save(update_fields=form.Meta.fields)
        messages.success(request, _("Saved."))
        return redirect("settings")
    return render(request, "account/settings.html", {"form": form})


@never_cache
@login_required
def token_list(request: PlayerRequest) -> HttpResponse:
    form, secret = TokenForm(request.user, request.POST or None), None
    if form.is_valid():
        secret = tokens.issue(request.user, form.cleaned_data["label"], timezone.now())
        form = TokenForm(request.user)
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.all()}
    return render(request, "account/tokens.html", context)


@require_POST
@login_required
def revoke_token(request: PlayerRequest, token_id: int) -> HttpResponse:
    tokens.revoke(request.user, token_id)
    messages.success(request, _("That token no longer works."))
    return redirect("tokens")
