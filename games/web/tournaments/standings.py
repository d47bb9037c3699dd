"""Works out and draws the standings once, for all the open pages that fetch them at a result."""

import threading
from collections.abc import Hashable, Iterable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from games.engine.formats.standings import EntrantStanding
from games.tournaments import snapshot
from games.tournaments.models import Tournament

_MOST_KEPT = 8
# Pages ask all at once. Without it, each would start the work before the first had finished.
_one_at_a_time = threading.Lock()


class Standings:
    """Requests share it, so it holds only what is public."""

    def __init__(self, tournament: Tournament) -> None:
        self.so_far = snapshot.read(tournament)
        deciding = {kind for line in self.so_far.standings for kind in line.parted_by}
        self.tiebreaks = [kind for kind in tournament.tiebreaks if kind in deciding]
        self._drawn: dict[tuple[int, bool], str] = {}

    def rows(self, lines: Iterable[EntrantStanding], viewer: int | None) -> str:
        with _one_at_a_time:
            return mark_safe("".join(self._row(line, line.key == viewer) for line in lines))

    def _row(self, line: EntrantStanding, is_you: bool) -> str:
        if (line.key, is_you) not in self._drawn:
            self._drawn[line.key, is_you] = self._draw(line, is_you)
        return self._drawn[line.key, is_you]

    def _draw(self, line: EntrantStanding, is_you: bool) -> str:
        context = {
            "tournament": self.so_far.tournament,
            "tiebreaks": self.tiebreaks,
            "line": line,
            "entrant": self.so_far.entrants[line.key],
            "is_you": is_you,
        }
        return render_to_string("tournaments/standings_row.html", context)


def standings_of(tournament: Tournament) -> Standings:
    if tournament.started_at is None:
        # Until then the order follows ratings, which change by themselves.
        return Standings(tournament)
    sources = (snapshot.fingerprint(tournament), get_language())
    with _one_at_a_time:
        return _kept(tournament, sources)


@lru_cache(_MOST_KEPT)
def _kept(tournament: Tournament, sources: Hashable) -> Standings:
    """`sources` only tells the cache when to start afresh."""
    return Standings(tournament)
