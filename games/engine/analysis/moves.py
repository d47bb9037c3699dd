"""The odds on each move of a round, which moves stand out, and each player's match in figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.engine.analysis.rounds import SeenRound, Stake
from games.engine.analysis.yardsticks import YARDSTICKS
from games.rules.errors import IllegalMove
from games.rules.game import Game
from games.rules.state import CALL, SeatView

_LONG_SHOT = 0.25


class Mark(StrEnum):
    BOLD_BLUFF = "bold_bluff"
    POOR_CALL = "poor_call"


@dataclass(frozen=True)
class ReviewedBid:
    """Whatever would take a hand that the viewer never saw is None."""

    number: int
    seat: int
    code: str
    chance: float | None
    next_seat: int
    next_chance: float | None
    was_true: bool | None
    mark: Mark | None


@dataclass(frozen=True)
class ReviewedEnding:
    """A round's last move: a call, a timeout, a resignation, or nobody's if it had no result."""

    number: int
    seat: int | None
    better_raise: str | None = None
    better_chance: float | None = None

    @property
    def mark(self) -> Mark | None:
        return Mark.POOR_CALL if self.better_raise else None


ReviewedMove = ReviewedBid | ReviewedEnding


@dataclass(frozen=True)
class ReviewedRound:
    seen: SeenRound
    bids: tuple[ReviewedBid, ...]
    ending: ReviewedEnding
    stakes: tuple[Stake, ...]

    @property
    def moves(self) -> tuple[ReviewedMove, ...]:
        return (*self.bids, self.ending)


def review_round(game: Game, round: SeenRound) -> ReviewedRound:
    return ReviewedRound(
        seen=round,
        bids=tuple(_review_bid(game, round, index) for index in range(len(round.bids))),
        ending=_review_ending(game, round),
        stakes=stakes_of(game, round),
    )


def review_move(game: Game, round: SeenRound, number: int) -> ReviewedMove:
    is_bid = number <= len(round.bids)
    return _review_bid(game, round, number - 1) if is_bid else _review_ending(game, round)


def stakes_of(game: Game, round: SeenRound) -> tuple[Stake, ...]:
    return tuple(YARDSTICKS[game.key].stakes(game, round)) if round.shown else ()


def _review_bid(game: Game, round: SeenRound, index: int) -> ReviewedBid:
    seat, code = round.bids[index]
    view = round.view(seat, index)
    return ReviewedBid(
        number=index + 1,
        seat=seat,
        code=code,
        chance=_chance(game, view, code),
        next_seat=view.next_seat,
        next_chance=_chance(game, round.view(view.next_seat, index + 1), code),
        was_true=game.is_true(round.shown, code) if round.shown else None,
        mark=Mark.BOLD_BLUFF if round.shown and _is_bold(game, view, code) else None,
    )


def _review_ending(game: Game, round: SeenRound) -> ReviewedEnding:
    number = len(round.bids) + 1
    if round.result is None:
        return ReviewedEnding(number, seat=None)
    seat = round.result.ended_by
    view = round.view(seat, len(round.bids))
    if round.shown and (better := YARDSTICKS[game.key].better_than_calling(game, view)):
        return ReviewedEnding(number, seat, better, _chance(game, view, better))
    return ReviewedEnding(number, seat)


def _chance(game: Game, view: SeatView, code: str) -> float | None:
    return None if view.hand is None else float(game.chance(view, code))


def _is_bold(game: Game, view: SeatView, code: str) -> bool:
    """A long shot, from a seat that could have called or made a bid that was not one."""
    if game.chance(view, code) >= _LONG_SHOT:
        return False
    try:
        game.check(view, CALL)
    except IllegalMove:
        return any(game.chance(view, other) >= _LONG_SHOT for other in game.legal_moves(view))
    return True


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
