"""The open rounds of a table's page, of which one is on view."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.engine.bots.orders import Order
from games.matches.queries import moves_before_this_turn
from games.matches.seat_view import MatchView
from games.rules.state import SeatView


class Tab(NamedTuple):
    round: SeatView
    # By the viewer, on a turn that is not over yet.
    is_answered: bool
    has_order: bool


@dataclass(frozen=True)
class Stack:
    view: MatchView
    round: SeatView
    # By the viewer. Otherwise the page follows the play from one round to the next.
    is_chosen: bool = False

    @classmethod
    def of(cls, view: MatchView, asked: str = "", chosen: str = "") -> "Stack | None":
        """`asked` is the number of a round just tapped, and `chosen` the page's last `choice`."""
        table = view.table
        if view.round is None:
            return None
        number, _, version = chosen.partition(".")
        if table.your_turn and version != str(table.version):
            # A turn that has come since then brings its own round to the top.
            number = ""
        round = {str(each.round_number): each for each in view.rounds}.get(asked or number)
        is_to_answer = table.your_turn and round == view.round
        if round is None or is_to_answer or table.game.open_rounds == 1:
            return cls(view, view.round)
        return cls(view, round, is_chosen=True)

    @property
    def choice(self) -> str:
        return f"{self.round.round_number}.{self.view.table.version}"

    @property
    def has_tabs(self) -> bool:
        return self.view.table.game.open_rounds > 1

    @property
    def tabs(self) -> list[Tab]:
        table = self.view.table
        return [
            Tab(
                round,
                is_answered=table.your_turn and table.you in [bid.seat for bid in round.bids[-1:]],
                has_order=round.round_number in table.your_orders,
            )
            for round in self.view.rounds
        ]

    @property
    def is_at_the_move(self) -> bool:
        """Whether the round on view is the one that the player on turn must answer next."""
        return self.round == self.view.round

    @property
    def step(self) -> int:
        return self.view.table.moves_this_turn + 1

    @property
    def steps(self) -> int:
        return self.view.table.moves_this_turn + len(self.view.waiting)

    @property
    def is_long_turn(self) -> bool:
        """At a table of one round, a call and the next opening bid are not counted off."""
        return self.has_tabs and self.steps > 1

    @property
    def shows_step(self) -> bool:
        return self.is_long_turn and self.is_at_the_move

    @property
    def order(self) -> Order | None:
        return self.view.table.your_orders.get(self.round.round_number)

    @cached_property
    def is_new_to_you(self) -> bool:
        """On the viewer's first turn of several moves. Only the match's opener has moved before."""
        table = self.view.table
        return table.your_turn and self.is_long_turn and moves_before_this_turn(table) <= 1
