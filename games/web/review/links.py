"""The address of each move, and where each control leads from it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse


@dataclass(frozen=True)
class Links:
    match_id: str
    move_counts: Sequence[int]
    # Carries a private match's key to its review.
    query: str

    def last_move(self, round_number: int) -> int:
        return self.move_counts[round_number - 1]

    def to(self, round_number: int, move_number: int = 1) -> str:
        return reverse("review_move", args=[self.match_id, round_number, move_number]) + self.query

    def to_ending(self, round_number: int) -> str:
        return self.to(round_number, self.last_move(round_number))

    def controls(self, round_number: int, move_number: int) -> dict[str, str]:
        """A control with nowhere to go leads to the move itself."""
        here, last_round = self.to(round_number, move_number), len(self.move_counts)
        earlier = self.to_ending(round_number - 1) if round_number > 1 else here
        later = self.to(round_number + 1) if round_number < last_round else here
        is_ending = move_number == self.last_move(round_number)
        return {
            "first": self.to(1),
            "earlier": self.to(round_number if move_number > 1 else max(1, round_number - 1)),
            "back": self.to(round_number, move_number - 1) if move_number > 1 else earlier,
            "forward": later if is_ending else self.to(round_number, move_number + 1),
            "later": later if round_number < last_round else self.to_ending(last_round),
            "last": self.to_ending(last_round),
        }
