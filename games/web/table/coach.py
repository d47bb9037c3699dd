"""The odds coach: the chance of each legal raise, from the cards that the player sees."""

from collections.abc import Iterable, Sequence
from typing import Any

from games.rules.game import Game
from games.rules.state import SeatView
from games.web.tags.chances import in_per_cent


class Coach:
    def __init__(self, game: Game, view: SeatView, raises: Iterable[str]) -> None:
        chances = {code: game.chance(view, code) for code in raises}
        shown = {chance: in_per_cent(chance) for chance in sorted(set(chances.values()))}
        # Least likely first. A bid's grade is its figure's place here.
        self._figures = list(dict.fromkeys(shown.values()))
        self._grades = {code: self._figures.index(shown[each]) for code, each in chances.items()}

    def best(self, codes: Iterable[str]) -> str:
        return self._figures[max(self._grades[code] for code in codes)]

    def for_the_script(self, in_tree_order: Sequence[str]) -> dict[str, Any]:
        grades = [self._grades[code] for code in in_tree_order if code in self._grades]
        return {"figures": self._figures, "grades": grades}
