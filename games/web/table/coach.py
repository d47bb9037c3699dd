"""The odds coach: the chance of each legal raise, from the cards that the player sees."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from games.rules.game import Game
from games.rules.state import SeatView
from games.web.tags.chances import in_per_cent


class Coach:
    def __init__(self, game: Game, view: SeatView, raises: Iterable[str]) -> None:
        # As pairs of integers, which hash far faster than fractions do.
        chances = {code: game.chance(view, code).as_integer_ratio() for code in raises}
        distinct = sorted(set(chances.values()), key=lambda ratio: ratio[0] / ratio[1])
        shown = {ratio: in_per_cent(Fraction(*ratio)) for ratio in distinct}
        # Least likely first. A bid's grade is its figure's place here.
        self._figures = list(dict.fromkeys(shown.values()))
        grades = {ratio: self._figures.index(figure) for ratio, figure in shown.items()}
        self._grades = {code: grades[ratio] for code, ratio in chances.items()}

    def best(self, codes: Iterable[str]) -> str:
        return self._figures[max(self._grades[code] for code in codes)]

    def for_the_script(self, in_tree_order: Sequence[str]) -> dict[str, Any]:
        grades = [self._grades[code] for code in in_tree_order if code in self._grades]
        return {"figures": self._figures, "grades": grades}
