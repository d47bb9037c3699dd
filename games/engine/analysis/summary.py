"""Each player's match in a few figures, all from the rounds that a call revealed."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.analysis.moves import Mark, ReviewedRound


@dataclass(frozen=True)
class Summary:
    """The result is the judgement plus the luck."""

    seat: int
    showdowns: int
    result: int
    judgement: float
    luck: float
    bold_bluffs: int
    poor_calls: int


def sum_up(rounds: Sequence[ReviewedRound], seat: int) -> Summary:
    stakes = [stake for round in rounds for stake in round.stakes if stake.seat == seat]
    marks = [move.mark for round in rounds for move in round.moves if move.seat == seat]
    return Summary(
        seat=seat,
        showdowns=len(stakes),
        result=sum(stake.actual for stake in stakes),
        judgement=sum(stake.expected for stake in stakes),
        luck=sum(stake.luck for stake in stakes),
        bold_bluffs=marks.count(Mark.BOLD_BLUFF),
        poor_calls=marks.count(Mark.POOR_CALL),
    )
