from typing import Any

from allauth.account import views as allauth_views
from allauth.mfa.base.views import authenticate
from allauth.mfa.totp.views import ActivateTOTPView
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import site, tokens
from accounts.forms import ProfileForm, TokenForm
from accounts.invitations import InvitationRefused
from accounts.requests import PlayerRequest, invitation_key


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


class ConfirmAddressView(allauth_views.ConfirmEmailView):
    """Takes the link and its account together.

    With the link alone, whoever owns a mistyped address could confirm it and reset the password.
    """

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            player = self.get_object().email_address.user  # type: ignore[no-untyped-call]
        except Http404:
            return render(request, self.template_name)
        if not request.user.is_authenticated:
            words = _("To confirm your address, sign in as %(name)s.") % {"name": player}
            messages.info(request, words)
            return redirect_to_login(request.path)
        if request.user != player:
            return render(request, self.template_name, {"meant_for": player.username}, status=403)
        return super().dispatch(request, *args, **kwargs)


# It shows the app's key.
@method_decorator(never_cache, name="dispatch")
class SetUpAppView(ActivateTOTPView):
    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "session": self.request.session}

    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        form.forget_key()
        return response


def ask_for_code(request: HttpRequest) -> Any:
    # allauth takes a post without a code for a security key's, though those are switched off.
    if request.method == "POST" and "code" not in request.POST:
        return redirect("mfa_authenticate")
    return authenticate(request)


@require_safe
def terms(request: HttpRequest) -> HttpResponse:
    if not (text := site.current().terms):
        raise Http404
    return render(request, "site/terms.html", {"terms": text})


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


@login_required
def revoke_token(request: PlayerRequest, token_id: int) -> HttpResponse:
    # A GET is where signing in leads, if the session had ended.
    if request.method == "POST":
        tokens.revoke(request.user, token_id)
        messages.success(request, _("That token no longer works."))
    return redirect("tokens")
