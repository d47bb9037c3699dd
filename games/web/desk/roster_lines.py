"""What the preview of a roster says about each of its columns and lines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from django.utils.translation import gettext_lazy

from games.engine.rosters.columns import Role
from games.engine.rosters.entries import Verdict
from games.engine.rosters.limits import MOST_COLUMNS
from games.engine.rosters.rows import Column
from games.tournaments.roster import Fate, Outcome
from games.web.desk.roster_preview import TICKABLE, Preview

_FATE_NAMES: dict[str, Any] = {
    Fate.ENTERED: gettext_lazy("To be entered"),
    Fate.WAITING: gettext_lazy("For the waiting list"),
    Fate.INVITED: gettext_lazy("To be invited"),
    Fate.ALREADY_IN: gettext_lazy("Already in"),
    Fate.ALREADY_WAITING: gettext_lazy("Already waiting"),
    Fate.ALREADY_INVITED: gettext_lazy("Already invited"),
    Fate.PASSED_OVER: gettext_lazy("Passed over, as withdrawn or removed"),
    Fate.NO_ACCOUNT: gettext_lazy("No account here"),
    # While something else stops the whole list.
    Verdict.LISTED: gettext_lazy("Listed"),
    Verdict.REPEATED: gettext_lazy("Repeated"),
    Verdict.UNTICKED: gettext_lazy("Skipped"),
    Verdict.ASIDE: gettext_lazy("Skipped"),
    Verdict.BAD: gettext_lazy("Skipped"),
}
_ROLE_NAMES = {
    "": gettext_lazy("Not used"),
    Role.USERNAME: gettext_lazy("Username"),
    Role.ADDRESS: gettext_lazy("Address"),
    Role.SEED: gettext_lazy("Seed"),
    Role.NAME: gettext_lazy("Name, if alone"),
}
_LONGEST_VALUE = 60


def context_of(preview: Preview, outcomes: Sequence[Outcome], has_seeding: bool) -> dict[str, Any]:
    """For desk/roster_preview.html."""
    lines = list(_lines(preview, outcomes, has_seeding))
    bad = [line for line in lines if line["is_bad"]]
    return {
        "preview": preview,
        "columns": [_column(column, preview) for column in preview.columns],
        "role_names": _ROLE_NAMES,
        "lines": lines,
        "counts": Counter(line["fate"] for line in lines if line["is_counted"]).most_common(),
        "bad": bad,
        # For a typo or two, the menus would only push the list off the screen.
        "doubts_columns": preview.roster.doubts or len(bad) >= len(preview.entries),
        "doubtful": [line for line in lines if line["is_doubtful"]],
        "has_unused_numbers": has_seeding and _has_unused_numbers(preview),
        "has_newcomers": any(not outcome.name for outcome in outcomes),
    }


def _column(column: Column, preview: Preview) -> dict[str, Any]:
    values = dict.fromkeys(_short(cell.text) for cell in column.cells.values())
    return {
        "number": column.number,
        "heading": _short(column.heading),
        "sample": ", ".join(list(values)[:3]),
        "role": preview.roster.roles.get(column.number, ""),
    }


def _lines(
    preview: Preview, outcomes: Sequence[Outcome], has_seeding: bool
) -> Iterator[dict[str, Any]]:
    outcome_of = {outcome.line: outcome for outcome in outcomes}
    for position, line in enumerate(preview.lines):
        outcome = outcome_of.get(line.entry) if line.entry else None
        cells = islice(line.row.cells.values(), MOST_COLUMNS)
        yield {
            "position": str(position),
            "row": line.row.number,
            "values": " · ".join(_short(cell.text) for cell in cells),
            "outcome": outcome,
            "seed": has_seeding and line.entry and line.entry.seed,
            "fate": str(_FATE_NAMES[outcome.fate if outcome else line.verdict]),
            "reason": line.reason,
            "is_counted": line.verdict is not Verdict.ASIDE,
            "is_bad": line.verdict is Verdict.BAD,
            "is_doubtful": outcome and outcome.has_other_address,
            "has_box": line.verdict in TICKABLE,
            "is_ticked": line.verdict is not Verdict.UNTICKED,
        }


def _has_unused_numbers(preview: Preview) -> bool:
    return Role.SEED not in preview.roster.roles.values() and any(
        all(cell.whole_number for cell in column.cells.values()) for column in preview.columns
    )


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"
