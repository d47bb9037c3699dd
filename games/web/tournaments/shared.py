"""What every page of a tournament shares."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import clubs
from accounts.models import Player
from accounts.requests import visitor
from games.matches.queries import awaiting
from games.tournaments import access, director
from games.tournaments.models import Status, Tournament
from games.web.desk.shared import Action, CompetitionPages, Tab, View
from games.web.htmx import is_htmx
from liars.lib.digests import digest

# A template's name, and what it shows.
Content = tuple[str, dict[str, Any]]


class TournamentPages(CompetitionPages[Tournament]):
    subject_name = "tournament"
    base_template = "tournaments/base.html"
    log_entry_template = "tournaments/log_entry.html"
    page_length = 100

    def named(self, slug: str, viewer: Player | None) -> Tournament:
        return access.named(slug, viewer)

    def runs(self, player: Player, subject: Tournament) -> bool:
        return access.runs(player, subject)

    def desk_tabs(self, subject: Tournament) -> list[Tab]:
        of_players = ("tournament_entrant", "tournament_roster")
        if subject.status == Status.OPEN:
            first = Tab(_("1. Players"), "tournament_field", also=of_players)
            second = Tab(_("2. Start"), "tournament_desk")
        else:
            of_tables = ("tournament_review", "tournament_ruling")
            first = Tab(_("Tables"), "tournament_desk", also=of_tables)
            second = Tab(_("Players"), "tournament_field", also=of_players)
        return [
            first,
            second,
            Tab(_("Settings"), "tournament_settings"),
            *([Tab(_("Repeats"), "tournament_repeats")] if subject.club_id else []),
            Tab(_("Organisers"), "tournament_organisers"),
        ]

    def render(
        self, request: HttpRequest, subject: Tournament, template: str, **context: Any
    ) -> HttpResponse:
        """htmx gets only the part of the page that changes."""
        is_update = is_htmx(request)
        outer = "tournaments/update.html" if is_update else "base.html"
        context |= {"layout": outer, "is_update": is_update}
        if clubs.may_see(subject.club, visitor(request)):
            context["shown_club"] = subject.club
        return super().render(request, subject, template, **context)

    def run(self, request: HttpRequest, subject: Tournament, action: Action) -> bool:
        if succeeded := super().run(request, subject, action):
            # So that the next page shows what followed. The worker would get there too.
            director.advance(subject.pk, timezone.now)
        return succeeded


tournament_pages = TournamentPages()


def live_page(view: Callable[..., Content]) -> View:
    """A public page that keeps itself current. A poll that would change nothing gets a 204."""

    @never_cache
    @require_safe
    @wraps(view)
    def page(request: HttpRequest, slug: str, **more: str) -> HttpResponse:
        tournament, player = tournament_pages.find(request, slug), visitor(request)
        stamp = digest(tournament.version, player and awaiting(player))
        if is_htmx(request) and request.GET.get("stamp") == stamp:
            return HttpResponse(status=204)
        template, context = view(request, tournament, **more)
        return tournament_pages.render(request, tournament, template, stamp=stamp, **context)

    return page
