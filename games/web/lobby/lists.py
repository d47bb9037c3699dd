"""The pages that list matches."""

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import guests
from accounts.models import Player
from accounts.queries import verified_address
from accounts.requests import visitor
from games.clubs import queries as clubs
from games.ladders.queries import labels, tables_open_to
from games.lobby import searches
from games.matches import queries, vacations
from games.matches.models import Status
from games.moderation.queries import waiting_count
from games.rooms.models import Member, Room
from games.rooms.queries import rooms_of, with_is_playing
from games.tournaments.queries import on_the_home_page
from games.web.htmx import is_htmx


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if player is None:
        return (
            HttpResponseClientRefresh()
            if is_htmx(request)
            else render(request, "home/landing.html")
        )
    live = queries.live_tables(player)
    sections = {
        _("Your turn"): [table for table in live if table.your_turn],
        _("Challenges"): [table for table in live if table.you_are_challenged],
        _("Their turn"): [t for t in live if t.status == Status.PLAYING and not t.your_turn],
        _("Waiting for players"): [t for t in live if t.status == Status.OPEN and t.your_seat],
    }
    ended = queries.ended_tables(player)
    context = {
        "sections": [(title, tables) for title, tables in sections.items() if tables],
        "rooms": _rooms(player),
        "own_searches": searches.own_searches(player),
        "ended": ended,
        "labels": labels(live + ended, player),
        "clubs": clubs.of_player(player, timezone.now()),
        "tournaments": on_the_home_page(player, timezone.now()),
        "gets_reminders": verified_address(player) is not None,
        "vacation_end": vacations.ends_at(player, timezone.now()),
        "is_suspended": player.is_suspended(timezone.now()),
        "reports": waiting_count() if player.moderates else 0,
    }
    return render(request, "home/updates.html" if is_htmx(request) else "home/page.html", context)


def _rooms(player: Player) -> list[Room]:
    others = Member.objects.filter(status=Member.Status.IN).exclude(player=player)
    with_others = Prefetch("members", others.select_related("player"), to_attr="others")
    return list(with_is_playing(rooms_of(player)).prefetch_related(with_others))


@never_cache
@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    viewer = visitor(request)
    waiting = queries.open_tables(viewer, tables_open_to(viewer))
    playing = queries.tables_to_watch(viewer)
    rated_count = 0
    if viewer and viewer.is_guest:
        rated_count = sum(table.rated for table in waiting)
        waiting = [table for table in waiting if not table.rated]
    context = {
        "open": waiting,
        "searches": searches.shown_to(viewer, timezone.now()),
        "rated_count": rated_count,
        "offers_bots": guests.are_allowed() or (viewer is not None and not viewer.is_guest),
        "playing": playing,
        "labels": labels(waiting + playing),
    }
    return render(request, "lobby/updates.html" if is_htmx(request) else "lobby/page.html", context)
