"""What every action at a table shares. Each is a plain form post, which htmx may also send."""

from collections.abc import Callable
from functools import wraps
from typing import cast

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from accounts.requests import PlayerRequest
from games.matches.errors import NotFound
from games.matches.table_view import TableView
from games.rules.errors import Refusal
from games.web.htmx import go_to, is_htmx
from games.web.table.pages import changed_regions
from games.web.table_requests import shut_out, table_url, visible_table

_View = Callable[[HttpRequest, str], HttpResponse]


def at_the_table(action: Callable[[PlayerRequest, TableView], HttpResponse | None]) -> _View:
    """An action that is given the table, and so runs only for somebody who may see it."""

    @wraps(action)
    def with_table(request: PlayerRequest, match_id: str) -> HttpResponse | None:
        return action(request, visible_table(request, match_id))

    return by_a_player(with_table)


def by_a_player(action: Callable[[PlayerRequest, str], HttpResponse | None]) -> _View:
    """Runs the action for a signed-in visitor, then shows the table, with any refusal."""

    @wraps(action)
    def view(request: HttpRequest, match_id: str) -> HttpResponse:
        here = table_url(request, match_id)
        if request.method != "POST":
            return go_to(request, here)
        if not request.user.is_authenticated:
            return go_to(request, redirect_to_login(here).url)
        try:
            problem = ""
            try:
                if response := action(cast(PlayerRequest, request), match_id):
                    return response
            except Refusal as refusal:
                # To an outsider, a private table does not exist, and so refuses nothing.
                visible_table(request, match_id)
                problem = str(refusal)
            if is_htmx(request):
                return changed_regions(request, match_id, problem)
        except NotFound:
            return go_to(request, here) if is_htmx(request) else shut_out(request, match_id)
        if problem:
            messages.error(request, problem)
        return go_to(request, here)

    return view
