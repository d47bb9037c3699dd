"""The list of clubs, a club's page, and its members."""

from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import clubs
from accounts.models import Club, ClubMember, Player
from accounts.requests import visitor
from games.clubs import queries
from games.ladders import queries as ladders
from games.ladders.models import Ladder, Member
from games.rooms.queries import of_club as rooms_of
from games.tournaments import queries as tournaments
from games.tournaments.models import LIVE
from games.web.clubs import joining
from games.web.clubs.shared import club_pages

_TOURNAMENTS_SHOWN = 8


@never_cache
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    viewer = visitor(request)
    own = queries.of_player(viewer, timezone.now()) if viewer else []
    others = queries.on_show(viewer).exclude(pk__in=[club.pk for club in own])
    context = {"own": own, "page": club_pages.paginate(request, others)}
    return render(request, "clubs/index.html", context)


@never_cache
@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    club, viewer = joining.find_at_the_door(request, slug), visitor(request)
    if not clubs.may_see(club, viewer):
        return joining.show_door(request, club)
    standing = joining.standing(request, club)
    is_member = standing["status"] == ClubMember.Status.JOINED
    live_first = Case(When(status__in=LIVE, then=0), default=1)
    events = tournaments.listing(viewer).filter(club=club).order_by(live_first, "-pk")
    return club_pages.render(
        request,
        club,
        "clubs/page.html",
        ladders=_ladders(club, viewer),
        page=Paginator(events, _TOURNAMENTS_SHOWN).get_page(request.GET.get("page")),
        # A room's row gives its code away.
        rooms=rooms_of(club) if is_member else [],
        organisers=clubs.organisers_of(club).order_by("username"),
        requests=queries.members(club, ClubMember.Status.ASKING).count(),
        **standing,
    )


def _ladders(club: Club, viewer: Player | None) -> list[tuple[Ladder, Member | None]]:
    own = {each.ladder_id: each for each in Member.objects.filter(player=viewer, ladder__club=club)}
    return [(ladder, own.get(ladder.pk)) for ladder in ladders.of_clubs(viewer).filter(club=club)]


@never_cache
@require_safe
def members(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_pages.find(request, slug)
    page = club_pages.paginate(request, queries.members(club, ClubMember.Status.JOINED))
    return club_pages.render(request, club, "clubs/members.html", page=page)
