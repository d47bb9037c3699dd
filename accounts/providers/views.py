from typing import Any
from urllib.parse import urlsplit

from allauth.account.decorators import reauthentication_required
from allauth.account.utils import get_next_redirect_url
from allauth.account.views import ReauthenticateView
from allauth.decorators import rate_limit
from allauth.socialaccount import views as allauth_views
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.helpers import render_authentication_error
from allauth.socialaccount.providers.base.constants import AuthProcess
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views import View
from django.views.decorators.cache import never_cache

from accounts.invitations import InvitationRefused
from accounts.providers import connections
from accounts.providers.adapter import CONFIRM
from accounts.requests import PlayerRequest, invitation_key, visitor

# allauth lets these through, from a provider that is down or whose answer has the wrong shape.
_BAD_ANSWERS = (OSError, LookupError, ValueError, TypeError, AttributeError)
# Or a provider would vouch at once for whoever has borrowed the browser. Discord always asks.
_ASK_AGAIN = {"google": {"prompt": "select_account"}, "oidc": {"prompt": "login"}}


class StartView(View):
    def get(self, request: HttpRequest, provider_id: str) -> HttpResponse:
        return redirect("account_login")

    def post(self, request: HttpRequest, provider_id: str) -> HttpResponse:
        if visitor(request):
            return redirect("home")
        return _leave_for(request, provider_id, AuthProcess.LOGIN, data=invitation_key(request))


@method_decorator(never_cache, name="dispatch")
class CallbackView(View):
    def get(self, request: HttpRequest, provider_id: str) -> Any:
        provider = _provider(request, provider_id)
        try:
            return OAuth2CallbackView.adapter_view(provider.get_oauth2_adapter(request))(request)
        except (*_BAD_ANSWERS, IntegrityError) as error:
            return _failed(request, provider, error)


class SignupView(allauth_views.SignupView):
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            words = _("That name or address was taken just now. If that was you, sign in.")
            messages.error(self.request, words)
            return redirect("account_login")
        except InvitationRefused:
            return self.closed()

    def closed(self) -> HttpResponse:
        return render(self.request, "account/signup_closed.html", {"has_link": True}, status=403)


@login_required
@reauthentication_required(allow_get=True)  # type: ignore[untyped-decorator]
@rate_limit(action="reauthenticate")  # type: ignore[untyped-decorator]
def connection_list(request: PlayerRequest) -> HttpResponse:
    offered = connections.offered()
    if (key := request.POST.get("connect", "")) in offered:
        return _leave_for(request, key, AuthProcess.CONNECT)
    if (key := request.POST.get("disconnect", "")) in offered:
        try:
            connections.disconnect(request.user, key)
            words = _("%(provider)s no longer signs you in.") % {"provider": offered[key]}
            messages.success(request, words)
        except connections.LastWayIn as refusal:
            messages.error(request, str(refusal))
        return redirect("socialaccount_connections")
    theirs = {each.provider: each for each in connections.of(request.user)}
    rows = [(key, name, theirs.get(key)) for key, name in offered.items()]
    return render(request, "socialaccount/connections.html", {"rows": rows})


@method_decorator(login_required, name="dispatch")
class ConfirmView(ReauthenticateView):
    """In place of asking for the password again. The provider's answer also leads here."""

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if not connections.stand_in_for_password(request.user):
            return redirect("socialaccount_connections")
        return super().dispatch(request)

    def get(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if connections.has_just_confirmed(request):
            # As after the right password, allauth goes on with the form that it held back.
            return self.form_valid(self.get_form())
        context = {"providers": connections.ways_in(request.user)}
        return render(request, "socialaccount/confirm.html", context)

    def post(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if (key := request.POST.get("provider", "")) in connections.ways_in(request.user):
            return _leave_for(request, key, CONFIRM, auth_params=dict(_ASK_AGAIN.get(key, {})))
        return redirect(request.get_full_path())


def _provider(request: HttpRequest, key: str) -> Any:
    if key not in connections.offered():
        raise Http404
    return get_adapter().get_provider(request, key)


def _leave_for(request: HttpRequest, key: str, process: str, **details: Any) -> HttpResponse:
    """A browser holds each redirect that follows a form to the policy's `form-action`.

    Most providers may pass it on to any host, so for them a page ends the form, and then leads on.
    """
    provider, then = _provider(request, key), get_next_redirect_url(request)
    try:
        response: HttpResponseRedirect = provider.redirect(request, process, then, **details)
    except _BAD_ANSWERS as error:
        state = {"process": process, "next": then, **details}
        return _failed(request, provider, error, state)
    target = urlsplit(response.url)
    policy: Any = settings.CONTENT_SECURITY_POLICY
    if f"{target.scheme}://{target.netloc}" in policy["DIRECTIVES"]["form-action"]:
        return response
    context = {"provider": provider.name, "address": response.url}
    page = render(request, "socialaccount/leaving.html", context)
    page["Refresh"] = f"0; url={response.url}"  # Not translated: a header of HTTP.
    return page


def _failed(
    request: HttpRequest, provider: Any, error: Exception, state: Any = None
) -> HttpResponse:
    response: HttpResponse = render_authentication_error(
        request, provider, exception=error, extra_context={"state": state or {}}
    )
    return response
