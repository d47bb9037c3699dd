"""Asks somebody who has just signed in whether the guest of this browser was them."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import guest_claims
from accounts.requests import PlayerRequest, is_on_this_site
from games import guest_merge
from games.matches.announce import recheck_sockets
from games.rules.errors import Refusal


@never_cache
@login_required
def page(request: PlayerRequest) -> HttpResponse:
    account, now, then = request.user, timezone.now(), request.GET.get("next", "")
    onward = redirect(then if is_on_this_site(then) else "home")
    if (guest := guest_claims.claimed(request)) is None:
        guest_claims.drop(request)
        return onward
    match request.POST.get("answer"):
        case "yes":
            try:
                left = guest_merge.take_along(guest, account, now)
            except Refusal:
                # The page says why.
                return redirect(request.get_full_path())
            messages.success(request, _("Your play as a guest now belongs to this account."))
            for line in left:
                messages.warning(request, line)
        case "no":
            guest.devices.all().delete()
            recheck_sockets(guest.pk)
        case "back":
            auth.logout(request)
            auth.login(request, guest)
            return redirect("home")
        case _:
            objection = guest_merge.objection(guest, account, now)
            staying = [] if objection else guest_merge.what_stays(guest, account)
            context = {"guest": guest, "objection": objection, "staying": staying}
            return render(request, "guests/take_along.html", context)
    guest_claims.drop(request)
    return onward
