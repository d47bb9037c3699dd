"""What the picker shows at one step."""

from dataclasses import dataclass
from typing import NamedTuple

from games.rules.state import CALL
from games.web.table.bid_tree import Flags


class Option(NamedTuple):
    label: str
    # Empty if it is shown only to say that it is no raise.
    pick: str
    # The bid that it completes, if it does.
    code: str
    # With the coach, the best among the bids that it leads to.
    chance: str

    @property
    def is_rank(self) -> bool:
        return len(self.label) <= len("10")


@dataclass(frozen=True)
class Step:
    """Either asks a question, or holds the one move that is ready to be read back and sent."""

    question: str = ""
    options: tuple[Option, ...] = ()
    trail: tuple[str, ...] = ()
    # None at the first step.
    back: str | None = None
    ready: str = ""
    # The bids that typed words left open.
    meant: Flags = ""

    @property
    def has_groups(self) -> bool:
        return not all(option.code for option in self.options)

    @property
    def kind(self) -> str:
        if self.ready:
            return "call" if self.ready == CALL else "bid"
        return "first" if self.back is None else "question"
