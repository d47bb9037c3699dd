"""The organisers' pages."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from accounts.models import Club
from accounts.requests import PlayerRequest
from games.web.clubs.shared import club_pages


@club_pages.desk_page
def members(request: PlayerRequest, club: Club) -> HttpResponse:
    return club_pages.render(request, club, "clubs/desk_members.html")


@require_safe
@club_pages.desk_page
def log(request: PlayerRequest, club: Club) -> HttpResponse:
    context = club_pages.log_page(request, club.log)
    return club_pages.render(request, club, "desk/log.html", **context)
