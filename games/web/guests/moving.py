"""Moving a guest to another device."""

from django.contrib import auth, messages
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import move_links
from accounts.models import Player
from accounts.requests import PlayerRequest, guests_welcome, visitor
from games.matches.announce import recheck_sockets
from games.web import qr

_HAS_MOVED = "has_moved"


@never_cache
@guests_welcome
def make_link(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST" or not request.user.is_guest:
        return redirect("guest_page")
    path = reverse("move_in", args=[request.user.pk, move_links.make(request.user)])
    link = qr.reachable_url(request, path)
    context = {"link": link, "qr": qr.svg(link), "minutes": move_links.MINUTES_VALID}
    context["is_unreachable"] = qr.why_unreachable(link) is not None
    return render(request, "guests/move_out.html", context)


@never_cache
def move_in(request: HttpRequest, guest_id: str, key: str) -> HttpResponse:
    """Only a post spends the link, since chat apps fetch whatever is pasted into them."""
    here = visitor(request)
    if here and request.session.pop(_HAS_MOVED, False):
        _leave_other_devices(request, here)
        messages.success(request, _("You now play on this device."))
        return redirect("home")
    guest = move_links.holder(int(guest_id), key)
    # The form says whom it warned of signing out, who may not be the one who is here now.
    is_agreed = request.POST.get("instead_of") == str(here.pk if here else "")
    if is_agreed and guest != here and (guest := move_links.spend(int(guest_id), key)):
        auth.logout(request)
        auth.login(request, guest)
        request.session[_HAS_MOVED] = True
        return redirect(request.path)
    return render(request, "guests/move_in.html", {"guest": guest}, status=200 if guest else 404)


def _leave_other_devices(request: HttpRequest, guest: Player) -> None:
    """Only once this device has shown its cookie, or a lost answer would leave them on none."""
    unchanged = Player.objects.filter(pk=guest.pk, password=guest.password)
    guest.password = make_password(None)
    if guest.is_guest and unchanged.update(password=guest.password):
        # Not `update_session_auth_hash`, whose new cookie could be lost in the same way.
        request.session[auth.HASH_SESSION_KEY] = guest.get_session_auth_hash()
        guest.devices.all().delete()
        recheck_sockets(guest.pk)
