"""The address of each move, and where each control leads from it."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.urls import reverse


@dataclass(frozen=True)
class Links:
    match_id: str
    # By the round's number, in the order in which the rounds ended.
    move_counts: Mapping[int, int]
    # Carries a private match's key to its review.
    query: str

    def to(self, round_number: int, move_number: int = 1) -> str:
        return reverse("review_move", args=[self.match_id, round_number, move_number]) + self.query

    def to_ending(self, round_number: int) -> str:
        return self.to(round_number, self.move_counts[round_number])

    def controls(self, round_number: int, move_number: int) -> dict[str, str]:
        """A control with nowhere to go leads to the move itself."""
        here, rounds = self.to(round_number, move_number), list(self.move_counts)
        index = rounds.index(round_number)
        previous, is_last = rounds[max(0, index - 1)], round_number == rounds[-1]
        earlier = self.to_ending(previous) if index else here
        later = self.to_ending(round_number) if is_last else self.to(rounds[index + 1])
        is_ending = move_number == self.move_counts[round_number]
        return {
            "first": self.to(rounds[0]),
            "earlier": self.to(round_number if move_number > 1 else previous),
            "back": self.to(round_number, move_number - 1) if move_number > 1 else earlier,
            "forward": later if is_ending else self.to(round_number, move_number + 1),
            "later": later,
            "last": self.to_ending(rounds[-1]),
        }
