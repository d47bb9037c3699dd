"""The list of ladders, and a ladder's front page."""

import csv
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.requests import PlayerRequest, visitor
from games.engine import elo
from games.ladders import access, admission, members, queries, ranks, seeks, standings
from games.ladders.models import Ladder, Member, Seek
from games.ladders.seats import going_for
from games.limits import rates
from games.matches import vacations
from games.matches.queries import open_tables
from games.web.desk.shared import offset_of
from games.web.ladders.shared import ladder_pages
from games.web.rate_limits import limited

_COLUMNS = ("rank", "player", "rating", "provisional", "matches", "wins", "draws", "losses")


@never_cache
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    viewer = visitor(request)
    own = queries.in_own_clubs(viewer) if viewer else []
    others = queries.of_clubs(viewer).filter(is_closed=False)
    others = others.exclude(pk__in=[ladder.pk for ladder in own])
    page = ladder_pages.paginate(request, others)
    yours = (
        {each.ladder_id: each for each in queries.memberships_of(viewer, viewer)} if viewer else {}
    )
    sections = [
        (_("For everyone"), access.site_ladders()),
        (_("In your clubs"), own),
        (_("In other clubs") if own else _("In clubs"), list(page)),
    ]
    context = {
        "sections": [
            (title, [(ladder, yours.get(ladder.pk)) for ladder in ladders])
            for title, ladders in sections
            if ladders
        ],
        "page": page,
    }
    return render(request, "ladders/index.html", context)


@never_cache
@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    ladder, viewer = ladder_pages.find(request, slug), visitor(request)
    own = members.member_of(ladder, viewer)
    wanted = request.GET.get("name", "").strip().removeprefix("@")
    page = ladder_pages.paginate(request, range(ranks.total(ladder)))
    if wanted:
        lines = standings.search(ladder, wanted)
    else:
        lines = standings.page(ladder, offset_of(page), ladder_pages.page_length)
        if ladder.club and not page.has_next():
            lines += standings.unranked(ladder, ladder_pages.page_length)

    barred = members.why_barred(ladder, viewer)
    own_rank = ranks.rank_of(ladder, own.rating if own else elo.START)
    may_challenge = viewer is not None and not barred and not ladder.drawn_only
    here = Q(rating__ladder=ladder) & queries.tables_open_to(viewer)
    return ladder_pages.render(
        request,
        ladder,
        "ladders/standings.html",
        lines=[
            (
                line,
                may_challenge
                and admission.is_within_reach(ladder, own_rank, line.rank or line.would_rank),
            )
            for line in lines
        ],
        page=None if wanted else page,
        wanted=wanted,
        more_found=bool(wanted) and len(lines) == standings.MOST_FOUND,
        own=own,
        own_rank=own_rank,
        barred=barred,
        may_challenge=may_challenge,
        open_tables=open_tables(viewer, here),
        labels=None,
        **(_seeking(ladder, viewer, own) if viewer and not barred else {}),
    )


def _seeking(ladder: Ladder, viewer: Player, own: Member | None) -> dict[str, Any]:
    seek = Seek.objects.filter(member=own).first()
    return {
        "seek": seek,
        "going": going_for(ladder, viewer.pk) if seek else 0,
        "is_away": seek and vacations.ends_at(viewer, timezone.now()),
        "counts": range(1, seeks.MOST_WANTED + 1),
        "seat_counts": seeks.seat_counts_of(ladder),
        "clocks": seeks.clocks_of(ladder),
    }


@require_safe
@login_required
def jump_to_me(request: PlayerRequest, slug: str) -> HttpResponse:
    ladder = ladder_pages.find(request, slug)
    own = members.member_of(ladder, request.user)
    if own is None or not own.listed:
        messages.info(request, _("You are not on the list. Finish a rated match, and you will be."))
        return redirect(ladder)
    number = ranks.ahead_of(ladder, own) // ladder_pages.page_length + 1
    return redirect(f"{ladder.get_absolute_url()}?page={number}#you")


@require_safe
@login_required
@limited(rates.EXPORTS)
def as_csv(request: PlayerRequest, slug: str, number: str = "") -> HttpResponse:
    """Its only text is names, and none of those can start as a formula does."""
    ladder = ladder_pages.find(request, slug)
    if number:
        lines = standings.final_table(get_object_or_404(ladder.seasons, number=number))
        name = f"{slug}-season-{number}"
    else:
        lines, name = standings.whole_table(ladder), slug
    response = HttpResponse(
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )
    writer = csv.writer(response)
    writer.writerow(_COLUMNS if number else (*_COLUMNS, "last_played"))
    for line in lines:
        rating = (elo.shown(line.rating), "yes" if line.is_provisional else "no")
        record = (line.matches, line.wins, line.draws, line.losses)
        played = [timezone.localdate(line.last_played_at)] if line.last_played_at else []
        writer.writerow((line.rank, line.name, *rating, *record, *played))
    return response
