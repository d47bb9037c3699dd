"""A club's calendar: its page, and the feeds that calendar apps fetch."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import clubs, site
from accounts.models import Club
from accounts.requests import visitor
from games.clubs import calendar_feed, events
from games.web.clubs.shared import club_pages
from games.web.desk.shared import Action


@never_cache
def page(request: HttpRequest, slug: str) -> HttpResponse:
    club, player, now = club_pages.find(request, slug), visitor(request), timezone.now()
    if player:
        renew = Action(
            None,
            lambda: calendar_feed.renew_key(club, player, now),
            _("Your address is ready. Any that you had before no longer works."),
        )
        if club_pages.run_pressed(request, club, {"renew": renew}):
            return redirect("club_calendar", club.slug)
    path, key = None, calendar_feed.key_of(club, player)
    if key:
        path = reverse("club_own_calendar", args=[club.slug, key])
    elif not (club.members_only or site.current().requires_sign_in):
        path = reverse("club_open_calendar", args=[club.slug])
    address = path and settings.SITE_URL + path
    return club_pages.render(
        request,
        club,
        "clubs/calendar.html",
        events=events.upcoming(club, now),
        address=address,
        webcal=address and "webcal:" + address.partition(":")[2],
        is_own=bool(key),
        is_member=clubs.is_member(club, player),
    )


@never_cache
@require_safe
def open_feed(request: HttpRequest, slug: str) -> HttpResponse:
    return _feed(club_pages.find(request, slug))


@never_cache
@require_safe
def own_feed(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    """A calendar app sends no cookie, so the key is all that lets it in."""
    if (club := calendar_feed.club_opened_by(slug, key)) is None:
        raise Http404
    return _feed(club)


def _feed(club: Club) -> HttpResponse:
    response = HttpResponse(
        calendar_feed.feed(club, timezone.now()), content_type="text/calendar; charset=utf-8"
    )
    response["X-Robots-Tag"] = "noindex"
    return response
