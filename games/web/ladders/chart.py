"""Lays a rating's history out for its SVG, in per cent of the drawing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import ceil, floor

from games.ladders.models import Member
from games.ladders.queries import latest_entries

MOST_ENTRIES = 300
_STEPS: Sequence[int] = (10, 25, 50, 100, 250, 500, 1000)
_MOST_GAPS = 4


@dataclass(frozen=True)
class Chart:
    points: str
    gridlines: list[tuple[int, str]]
    new_seasons: list[str]
    matches: int
    since: datetime
    until: datetime
    first: float
    last: float
    lowest: float
    highest: float


def chart_of(member: Member) -> Chart | None:
    """Each match is one step along it, since the days between them say little."""
    entries = latest_entries(member, MOST_ENTRIES)
    if not (matches := sum(entry.k > 0 for entry in entries)):
        return None
    ratings = [entries[0].before, *(entry.after for entry in entries)]
    lowest, highest = min(ratings), max(ratings)
    step = next((each for each in _STEPS if highest - lowest <= each * _MOST_GAPS), _STEPS[-1])
    bottom = floor(lowest / step) * step
    top = max(ceil(highest / step) * step, bottom + step)

    def x(number: int) -> str:
        return f"{100 * number / len(entries):.2f}"

    def y(rating: float) -> str:
        return f"{100 * (top - rating) / (top - bottom):.2f}"

    return Chart(
        points=" ".join(f"{x(number)},{y(rating)}" for number, rating in enumerate(ratings)),
        gridlines=[(rating, y(rating)) for rating in range(bottom, top + 1, step)],
        new_seasons=[x(number) for number, entry in enumerate(entries) if entry.season_id],
        matches=matches,
        since=entries[0].at,
        until=entries[-1].at,
        first=ratings[0],
        last=ratings[-1],
        lowest=lowest,
        highest=highest,
    )
