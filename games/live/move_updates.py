"""Draws a move for the players who have its table open, from one reading of the match."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from django.conf import settings
from django.utils import timezone

from accounts import display
from accounts.models import Player
from games.matches.progress import MatchProgress
from games.matches.queries import awaiting_each
from games.matches.seat_view import players_views
from games.web.table import regions


class Page(Protocol):
    player: Player | None
    cookies: dict[str, str]


P = TypeVar("P", bound=Page)


def for_each(pages: Sequence[P], progress: MatchProgress) -> dict[P, dict[str, str]]:
    """Some get none, and fetch their own. Whoever made the move has had it as their answer."""
    keys = {page.player.pk for page in pages if page.player}
    views = players_views(progress.match_id, progress.version, keys)
    views = {
        player: view
        for player, view in views.items()
        if regions.can_follow_a_move(view) and view.table.you != view.last_mover
    }
    if not views:
        return {}
    table = next(iter(views.values())).table
    # At a live table these pages are usually everybody's, and nobody need ask who is there.
    are_all_here = all(seat.player_id in keys for seat in table.seats if seat.player_id)
    around = regions.Surroundings.read(progress, timezone.now(), keys if are_all_here else None)
    waiting = awaiting_each([player.pk for player in views])
    before, after = progress.at(table.version - 1), progress.at(table.version)
    marks = {"follows": before.mark, "mark": after.mark}
    updates = {}
    for player, view in views.items():
        for page in pages:
            if page.player == player and (token := page.cookies.get(settings.CSRF_COOKIE_NAME)):
                site: dict[str, object] = {
                    "csrf_token": token,
                    "display": display.chosen_in(page.cookies),
                    "waiting_turns": waiting[player.pk],
                }
                with timezone.override(player.time_zone):
                    html = regions.after_a_move(view, player, around, site)
                updates[page] = marks | {"html": html}
    return updates
