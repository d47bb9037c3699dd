from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from accounts.names import exported
from games.engine import clocks
from games.matches.models import Ruling, Status
from games.matches.seat_view import MatchView, PastRound
from games.matches.table_view import Sitter
from games.rules.state import PlacedBid, SeatView


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewMatch(Body):
    game: str = Field(examples=["poker", "duel"])
    seats: int = 2
    rules: dict[str, Any] = {}
    seconds_per_move: int = clocks.DEFAULT_CLOCK
    private: bool = False
    allows_vacation: bool = True
    pauses_weekends: bool = False
    least_reliability: int = 0
    # Not translated: the schema.
    ladder: str | None = Field(None, description="A club's also sets seats, rules and clock.")
    bots: list[str] = Field([], examples=[["easy"]])
    # Not translated: the schema.
    challenge: list[str] = Field([], max_length=7, description="Players to hold a seat for.")
    # Not translated: the schema.
    coach: bool | None = Field(None, description="By default, on if bots fill every other seat.")


class Move(Body):
    version: int
    move: str = Field(examples=["2xK", "call"])


class Page(BaseModel):
    limit: int = Field(100, ge=1, le=1000)
    offset: int = Field(0, ge=0)


class Error(BaseModel):
    code: str
    detail: str


class Me(BaseModel):
    username: str
    bot: bool
    your_turn: list[str]
    # Not translated: the schema.
    invitations: list[str] = Field(description="Tables to which you are challenged.")


class LegalMoves(BaseModel):
    version: int
    moves: list[str]


class Seat(BaseModel):
    seat: int
    player: str
    # Not translated: the schema.
    bot: bool = Field(description="One of the site's bots, or a bot account.")
    # Not translated: the schema.
    guest: bool = Field(description="Has no account. `player` then ends in “ (guest)”.")
    # Not translated: the schema.
    level: str | None = Field(description="The level of one of the site's bots.")
    # Not translated: the schema.
    cards: int = Field(description="The size of the hand in `round`.")
    # Not translated: the schema.
    next_cards: int = Field(description="What the next deal gives.")
    health: int | None
    place: int | None


class Bid(BaseModel):
    seat: int
    bid: str


class Round(BaseModel):
    number: int
    hand: tuple[str, ...] | None
    board: tuple[str, ...]
    bids: list[Bid]
    # Not translated: the schema.
    cards_in_play: int = Field(description="In the hands and on the board.")
    # Not translated: the schema.
    sizes: list[int] = Field(description="The size of each seat's hand.")


class LastRound(BaseModel):
    number: int
    ending: Literal["call", "timeout", "resignation"]
    loser: int | None
    board: tuple[str, ...]
    bids: list[Bid]
    hands: tuple[tuple[str, ...], ...] | None


class Match(BaseModel):
    id: str
    game: str
    status: Status
    # Not translated: the schema.
    ruling: Ruling | None = Field(description="Why the result is not the one that play gave.")
    version: int
    rules: dict[str, Any]
    ladder: str | None
    # Not translated: the schema.
    drawn: bool = Field(description="The ladder seated the players, who did not choose each other.")
    # Not translated: the schema.
    coach: bool = Field(description="The table's page shows its players the chance of each bid.")
    seconds_per_move: int
    private: bool
    allows_vacation: bool
    pauses_weekends: bool
    least_reliability: int
    # Not translated: the schema.
    key: str | None = Field(description="Lets others into an open table. Only its players get it.")
    you: int | None
    turn: int | None
    deadline: datetime | None
    seats: list[Seat]
    # Not translated: the schema.
    round: Round | None = Field(description="The one that the player on turn must answer next.")
    # Not translated: the schema.
    rounds: list[Round] = Field(description="Every open round, oldest first.")
    last_round: LastRound | None


class Standing(BaseModel):
    player: str
    bot: bool
    rating: float
    matches: int


class Standings(BaseModel):
    total: int
    standings: list[Standing]


def match_from(view: MatchView, ladder: str | None) -> Match:
    table = view.table
    return Match(
        id=table.id,
        game=table.game.key,
        status=Status(table.status),
        ruling=Ruling(table.ruling) if table.ruling else None,
        version=table.version,
        rules=table.game.rules,
        ladder=ladder,
        drawn=table.drawn,
        coach=table.coach,
        seconds_per_move=table.seconds_per_move,
        private=table.private,
        allows_vacation=table.allows_vacation,
        pauses_weekends=table.pauses_weekends,
        least_reliability=table.least_reliability,
        key=table.invitation_key if table.private else None,
        you=table.you,
        turn=table.turn,
        deadline=table.deadline if view.round else None,
        seats=[_seat(sitter) for sitter in table.seats],
        round=_round(view.round) if view.round else None,
        rounds=[_round(each) for each in view.rounds],
        last_round=_last_round(view.last_round) if view.last_round else None,
    )


def _seat(sitter: Sitter) -> Seat:
    return Seat(
        seat=sitter.number,
        player=exported(sitter.name),
        bot=sitter.is_bot,
        guest=sitter.is_guest,
        level=sitter.bot_level,
        cards=sitter.cards,
        next_cards=sitter.next_cards,
        health=sitter.health,
        place=sitter.place,
    )


def _bids(bids: tuple[PlacedBid, ...]) -> list[Bid]:
    return [Bid(seat=seat, bid=code) for seat, code in bids]


def _round(view: SeatView) -> Round:
    return Round(
        number=view.round_number,
        hand=view.hand,
        board=view.board,
        bids=_bids(view.bids),
        cards_in_play=view.cards_in_play,
        sizes=[seat.cards for seat in view.seats],
    )


def _last_round(past: PastRound) -> LastRound:
    return LastRound(
        number=past.number,
        ending=past.result.ending.value,
        loser=past.result.loser,
        board=past.board,
        bids=_bids(past.bids),
        hands=past.hands,
    )
