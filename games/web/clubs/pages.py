from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts import clubs
from accounts.requests import visitor
from games.web.clubs.shared import club_pages


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_pages.find(request, slug)
    if not clubs.may_see(club, visitor(request)):
        return club_pages.render(request, club, "clubs/door.html")
    return club_pages.render(request, club, "clubs/page.html")
