from games.rosters.limits import MOST_ROWS
from games.rules.errors import Refusal

_PROBLEMS_SHOWN = 20


class BadRoster(Refusal):
    code = "invalid_roster"

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        shown = " ".join(self.problems[:_PROBLEMS_SHOWN])
        more = len(self.problems) - _PROBLEMS_SHOWN
        return f"{shown} And {more:,} more." if more > 0 else shown


class RosterTooLarge(Refusal):
    code = "too_large"


def too_many_rows() -> RosterTooLarge:
    return RosterTooLarge(f"A roster has at most {MOST_ROWS:,} rows.")
