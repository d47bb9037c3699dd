"""A club's door: its link, joining, and leaving."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import clubs
from accounts.models import Club, ClubMember, Player
from accounts.requests import PlayerRequest, guests_welcome, visitor
from games import player_actions
from games.clubs import access, membership
from games.matches.errors import NotFound
from games.rules.errors import Refusal
from games.web.clubs.shared import club_pages
from games.web.desk.shared import Action

Status = ClubMember.Status


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def link(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    """Only a button joins, since a chat app that unfurls the link also fetches it."""
    player = visitor(request)
    club = Club.objects.filter(slug=slug).first()
    if club and clubs.is_member(club, player):
        return redirect(club)
    if club is None or not membership.is_the_link(club, key):
        return render(request, "clubs/dead_link.html", status=404)
    if club.link_has_ended(timezone.now()):
        return render(request, "clubs/dead_link.html", {"has_ended": True}, status=410)
    if request.method == "POST" and player and _join(request, club, player, key):
        return redirect(club)
    response = show_door(request, club, key)
    response["X-Robots-Tag"] = "noindex"
    return response


@login_required
def join(request: PlayerRequest, slug: str) -> HttpResponse:
    club = find_at_the_door(request, slug)
    if request.method == "POST":
        _join(request, club, request.user)
    return redirect(club)


@guests_welcome
def leave(request: PlayerRequest, slug: str) -> HttpResponse:
    club = find_at_the_door(request, slug)
    run = partial(player_actions.leave_club, club.pk, request.user, timezone.now())
    if clubs.is_member(club, request.user):
        done = _("You have left %(club)s. Your ratings are kept, in case you come back.")
    else:
        done = _("You will not be joining %(club)s.")
    action = Action(None, run, done % {"club": club})
    has_left = request.method == "POST" and club_pages.run(request, club, action)
    return redirect("clubs" if has_left else club)


def find_at_the_door(request: HttpRequest, slug: str) -> Club:
    try:
        return access.known_to(slug, visitor(request))
    except NotFound:
        raise Http404 from None


def show_door(request: HttpRequest, club: Club, key: str = "") -> HttpResponse:
    return render(request, "clubs/door.html", {"club": club, **standing(request, club, key)})


def standing(request: HttpRequest, club: Club, key: str = "") -> dict[str, Any]:
    """The context of clubs/your_part.html."""
    player = visitor(request)
    return {
        "status": clubs.status_in(club, player),
        "kept_out": membership.why_kept_out(club, player, key, timezone.now()),
        "must_ask": membership.must_ask(club, player),
        "link_key": key,
    }


def _join(request: HttpRequest, club: Club, player: Player, key: str = "") -> bool:
    try:
        status = membership.join(club.pk, player, timezone.now(), key)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return False
    if status == Status.JOINED:
        messages.success(request, _("You have joined %(club)s.") % {"club": club})
    return True
