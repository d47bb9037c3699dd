"""The list of tournaments."""

from itertools import groupby
from operator import attrgetter

from django.db.models import Case, Q, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import visitor
from games.tournaments import queries
from games.tournaments.models import Status
from games.web.paging import paged

_PAGE_LENGTH = 50
_TITLES = (
    pgettext_lazy("tournaments", "Yours"),
    pgettext_lazy("tournaments", "Open for entry"),
    pgettext_lazy("tournaments", "Being played"),
    pgettext_lazy("tournaments", "Over"),
)


@never_cache
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    viewer = visitor(request)
    is_own = queries.of_player(viewer) if viewer else Q(pk=None)
    section = Case(
        When(is_own, then=0),
        When(status=Status.OPEN, then=1),
        When(status=Status.PLAYING, then=2),
        default=3,
    )
    tournaments = queries.listing(viewer).annotate(section=section).order_by("section", "-pk")
    current, offset = paged(request, tournaments.count(), _PAGE_LENGTH)
    shown = groupby(tournaments[offset : offset + _PAGE_LENGTH], attrgetter("section"))
    context = {
        "sections": [(_TITLES[number], list(rows)) for number, rows in shown],
        "page": current,
    }
    return render(request, "tournaments/index.html", context)
