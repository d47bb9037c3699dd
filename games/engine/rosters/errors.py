from games.engine.rosters.limits import MOST_ROWS
from games.rules.errors import Refusal
from games.rules.language import gettext as _
from games.rules.language import ngettext
from games.rules.phrasing import in_thousands

_PROBLEMS_SHOWN = 20


class BadRoster(Refusal):
    code = "invalid_roster"

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return " ".join(self.first_problems())

    def first_problems(self) -> list[str]:
        shown = self.problems[:_PROBLEMS_SHOWN]
        more = len(self.problems) - _PROBLEMS_SHOWN
        if more <= 0:
            return shown
        # Translators: It follows the first of a roster's problems.
        rest = ngettext("And %(count)s more.", "And %(count)s more.", more)
        return [*shown, rest % {"count": in_thousands(more)}]


class Ambiguous(BadRoster):
    """`choice` is what would settle it, as the API calls it, if anything would."""

    def __init__(self, problem: str, choice: str = "") -> None:
        super().__init__(problem)
        self.choice = choice


class RosterTooLarge(Refusal):
    code = "too_large"


def with_advice(sentence: str) -> str:
    """For a file that cannot be read as it is."""
    return " ".join([sentence, _("Save the list as CSV or xlsx, or paste it.")])


def too_many_rows() -> RosterTooLarge:
    return RosterTooLarge(
        ngettext(
            "A roster has at most %(count)s row.", "A roster has at most %(count)s rows.", MOST_ROWS
        )
        % {"count": in_thousands(MOST_ROWS)}
    )
