"""Rooms. Whoever has a code may join, and only a member may read."""

from dataclasses import replace
from datetime import datetime

from django.utils import timezone
from ninja import Router, Status
from pydantic import BaseModel, Field

from accounts.names import exported
from games.api.common import TokenRequest, answers, refuse_a_body
from games.api.schemas import Body
from games.matches.table_view import TableView
from games.rooms import access, actions, dealing, models, queries, score
from games.rooms.terms import Pace, Terms

router = Router()


class RoomTerms(Body):
    # Not translated: the schema.
    preset: str = Field("classic", description="It also names the game.", examples=["duel"])
    pace: Pace = Field(Pace.NOW, strict=False)
    # Not translated: the schema.
    forfeits: dict[str, str] = Field({}, examples=[{"out": "Make the tea"}])
    bots: list[str] = Field([], examples=[["easy"]])
    # Not translated: the schema.
    open_rounds: int | None = Field(1, description="Null suits the pace and each table's size.")


class SittingOut(Body):
    sits_out: bool = True


class RoomMember(BaseModel):
    id: int
    player: str
    guest: bool
    bot: bool
    host: bool
    away: bool
    sits_out: bool


class ScoreLine(BaseModel):
    rank: int
    member: int
    player: str
    points: int
    wins: int
    matches: int


class Honour(BaseModel):
    kind: models.Honour.Kind
    player: str
    match: str
    round: int
    bid: str
    chance: float


class Board(BaseModel):
    score: list[ScoreLine]
    honours: list[Honour]


class RoomMatch(BaseModel):
    id: str
    status: str
    # Not translated: the schema.
    you: int | None = Field(description="Your seat, if you have one.")


class Room(BaseModel):
    code: str
    locked: bool
    # Not translated: the schema.
    you: int = Field(description="Your id as a member.")
    may_deal: bool
    game: str
    seconds_per_move: int
    terms: RoomTerms
    members: list[RoomMember]
    tonight: Board
    all_time: Board
    # Not translated: the schema.
    matches: list[RoomMatch] = Field(description="Those in play, and then the latest 20.")


class Rooms(BaseModel):
    # Not translated: the schema.
    rooms: list[str] = Field(description="The codes of your rooms, the last played first.")


def _found(request: TokenRequest, code: str) -> models.Room:
    return access.find(code, request.auth, request.META.get("REMOTE_ADDR", ""), timezone.now())


def _shown(request: TokenRequest, room_id: int, now: datetime) -> Room:
    room, player = models.Room.objects.get(pk=room_id), request.auth
    own = access.own_member(room, player)
    members, boards, terms = queries.members(room, now), score.score_of(room, now), room.terms
    tables = [*queries.tables_in_play(room, player), *queries.past_tables(room, player)]
    return Room(
        code=room.code,
        locked=room.is_locked,
        you=own.pk,
        may_deal=queries.may_deal(members, player),
        game=terms.game().key,
        seconds_per_move=terms.seconds_per_move,
        terms=RoomTerms(
            preset=terms.preset,
            pace=terms.pace,
            forfeits=queries.forfeits_for(room, player, now),
            bots=list(terms.bots),
            open_rounds=terms.open_rounds,
        ),
        members=[_member(each) for each in members],
        tonight=_board(boards.tonight),
        all_time=_board(boards.all_time),
        matches=[_match(table) for table in tables],
    )


def _member(member: queries.MemberView) -> RoomMember:
    return RoomMember(
        id=member.id,
        player=exported(member.player.name),
        guest=member.player.is_guest,
        bot=member.player.is_bot,
        host=member.is_host,
        away=member.is_away,
        sits_out=member.sits_out,
    )


def _board(board: score.Board) -> Board:
    return Board(
        score=[
            ScoreLine(
                rank=line.rank,
                member=line.member_id,
                player=exported(line.name),
                points=line.points,
                wins=line.wins,
                matches=line.matches,
            )
            for line in board.lines
        ],
        honours=[
            Honour(
                kind=each.kind,
                player=exported(each.name),
                match=each.match_id,
                round=each.round_number,
                bid=each.bid,
                chance=each.chance,
            )
            for each in board.honours
        ],
    )


def _match(table: TableView) -> RoomMatch:
    return RoomMatch(id=table.id, status=table.status, you=table.you)


@router.post("/rooms", response=answers(Room, 201))
def create_room(request: TokenRequest, body: RoomTerms) -> Status[Room]:
    now = timezone.now()
    room = actions.open_room(request.auth, now, Terms(**dict(body)))
    return Status(201, _shown(request, room.pk, now))


@router.get("/rooms", response=answers(Rooms))
def list_rooms(request: TokenRequest) -> Rooms:
    return Rooms(rooms=[room.code for room in queries.rooms_of(request.auth)])


@router.get("/rooms/{code}", response=answers(Room))
def get_room(request: TokenRequest, code: str) -> Room:
    return _shown(request, _found(request, code).pk, timezone.now())


@router.post("/rooms/{code}/join", response=answers(Room))
def join_room(request: TokenRequest, code: str) -> Room:
    """A member joins again to say that they are here, which holds for five minutes."""
    refuse_a_body(request)
    room, now = _found(request, code), timezone.now()
    actions.join(room.pk, request.auth, now)
    return _shown(request, room.pk, now)


@router.post("/rooms/{code}/leave", response=answers(Rooms))
def leave_room(request: TokenRequest, code: str) -> Rooms:
    """It also resigns your match there."""
    refuse_a_body(request)
    actions.leave(_found(request, code).pk, request.auth, timezone.now())
    return list_rooms(request)


@router.post("/rooms/{code}/deal", response=answers(Room))
def deal(request: TokenRequest, code: str) -> Room:
    refuse_a_body(request)
    room, now = _found(request, code), timezone.now()
    dealing.deal(room.pk, request.auth, now)
    return _shown(request, room.pk, now)


@router.post("/rooms/{code}/sit-out", response=answers(Room))
def sit_out(request: TokenRequest, code: str, body: SittingOut) -> Room:
    """For the next deal only."""
    room = _found(request, code)
    actions.sit_out(room.pk, request.auth, body.sits_out)
    return _shown(request, room.pk, timezone.now())


@router.post("/rooms/{code}/terms", response=answers(Room))
def change_terms(request: TokenRequest, code: str, body: RoomTerms) -> Room:
    """What is left out stays as it is."""
    room, now = _found(request, code), timezone.now()
    terms = replace(room.terms, **body.model_dump(exclude_unset=True))
    actions.change_terms(room.pk, request.auth, terms, now)
    return _shown(request, room.pk, now)
