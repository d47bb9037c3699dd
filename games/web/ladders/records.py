"""What has happened on a ladder: results, members' ledgers and past seasons."""

from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.requests import visitor
from games.ladders import access, members, ranks, results, standings
from games.ladders.models import FinalStanding, Member
from games.ladders.trophies import TROPHIES
from games.web.desk.shared import offset_of
from games.web.forms import SEAT_COUNTS, names_in
from games.web.ladders.chart import chart_of
from games.web.ladders.shared import ladder_pages


@never_cache
@require_safe
def latest_results(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = ladder_pages.find(request, slug)
    wanted = request.GET.get("names", "")
    if names := names_in(wanted)[: SEAT_COUNTS[-1] + 1]:
        theirs = results.among(
            ladder, [Player.objects.named(name) for name in names], visitor(request)
        )
        page = ladder_pages.paginate(request, theirs.values_list("position", flat=True))
    else:
        page = ladder_pages.paginate(request, range(ladder.ledger_length, 0, -1))
    shown = results.at_positions(ladder, list(page), visitor(request))
    return ladder_pages.render(
        request, ladder, "ladders/results.html", results=shown, page=page, wanted=wanted
    )


@never_cache
@require_safe
def member(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    ladder = ladder_pages.find(request, slug)
    member = members.member_of(ladder, Player.objects.named(name))
    # Who came and went without playing is not public.
    may_know = access.runs(visitor(request), ladder)
    if member is None or not (
        member.last_played_at or member.status == Member.Status.JOINED or may_know
    ):
        raise Http404
    page = ladder_pages.paginate(
        request, member.entries.select_related("season").order_by("-position")
    )
    return ladder_pages.render(
        request,
        ladder,
        "ladders/member.html",
        member=member,
        name=member.player.name,
        rank=ranks.rank_of(ladder, member.rating) if member.listed else None,
        chart=chart_of(member),
        ledger=results.with_results(list(page), visitor(request)),
        page=page,
    )


@require_safe
def seasons(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = ladder_pages.find(request, slug)
    if not ladder.has_seasons:
        raise Http404
    podium = FinalStanding.objects.filter(rank__in=TROPHIES).select_related("member__player")
    ended = ladder.seasons.prefetch_related(Prefetch("standings", podium.order_by("rank", "pk")))
    return ladder_pages.render(
        request, ladder, "ladders/seasons.html", seasons=ended.order_by("-number")
    )


@require_safe
def season(request: HttpRequest, slug: str, number: str) -> HttpResponse:
    ladder = ladder_pages.find(request, slug)
    season = get_object_or_404(ladder.seasons, number=number)
    page = ladder_pages.paginate(request, range(season.standings.count()))
    lines = [
        (line, False)
        for line in standings.final_table(season, offset_of(page), ladder_pages.page_length)
    ]
    return ladder_pages.render(
        request, ladder, "ladders/season.html", season=season, lines=lines, page=page
    )
