"""What one viewer may know of a match, leaving its cards aside. It holds no model."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from accounts.models import Player
from accounts.names import BotName, GuestName, is_former
from games.engine.bots.names import LEVEL_BY_NAME, NAMES
from games.engine.bots.orders import Order
from games.engine.clocks import Deadline, Reason
from games.matches.custom_wording import game_as_shown, unheard_hosts
from games.matches.deadlines import Credits
from games.matches.models import Match, Ruling, Seat, Status, seat_of
from games.rules.game import Game


@dataclass(frozen=True)
class Sitter:
    number: int
    name: str
    player_id: int | None
    is_you: bool
    is_host: bool
    # In the round that must be answered next. A view that reads no round has `next_cards` here.
    cards: int
    next_cards: int
    health: int | None
    place: int | None
    missed_last_turn: bool
    # Of their latest vacation, which may be over.
    vacation_end: datetime | None

    @property
    def is_site_bot(self) -> bool:
        """Not a bot account, which has a clock like anyone's."""
        return self.player_id is None

    @property
    def is_guest(self) -> bool:
        return isinstance(self.name, GuestName)

    @property
    def is_bot(self) -> bool:
        return isinstance(self.name, BotName)

    @property
    def bot_level(self) -> str | None:
        """Only the site's own bots have one."""
        return LEVEL_BY_NAME[self.name] if self.is_site_bot else None


@dataclass(frozen=True)
class TableView:
    id: str
    game: Game
    status: str
    outcome: str
    ruling: str
    version: int
    private: bool
    seconds_per_move: int
    allows_vacation: bool
    pauses_weekends: bool
    least_reliability: int
    refereed: bool
    tournament_name: str
    rated: bool
    drawn: bool
    coach: bool
    # Of the round that must be answered next, or in which the match ended.
    round_number: int
    rounds_ended: int
    seats: tuple[Sitter, ...]
    awaited: tuple[str, ...]
    you: int | None
    you_are_challenged: bool
    turn: int | None
    # The version at which the turn began.
    turn_version: int
    clock: Deadline | None
    # When a tournament adjudicates the match. None while it, or the whole site, is paused.
    stage_deadline: datetime | None
    # The clock's or the stage's, whichever is first, or the end of an open table's wait.
    deadline: datetime | None
    # By round.
    your_orders: Mapping[int, Order]
    ended_at: datetime | None
    rematch_id: str | None
    invitation_key: str | None
    seen_round: int | None
    seen_at: datetime | None
    talk_read_at: datetime | None
    party_id: int | None = None

    @property
    def your_seat(self) -> Sitter | None:
        return None if self.you is None else self.seats[self.you]

    @property
    def you_are_in(self) -> bool:
        return self.status == Status.PLAYING and bool(self.your_seat and not self.your_seat.place)

    @property
    def your_turn(self) -> bool:
        return self.turn is not None and self.turn == self.you

    @property
    def moves_this_turn(self) -> int:
        return 0 if self.turn is None else self.version - self.turn_version

    @property
    def your_order(self) -> Order | None:
        """For the round that must be answered next."""
        return self.your_orders.get(self.round_number)

    @property
    def stage_ends_first(self) -> bool:
        return self.stage_deadline is not None and self.stage_deadline == self.deadline

    @property
    def on_turn(self) -> Sitter | None:
        return None if self.turn is None else self.seats[self.turn]

    @property
    def host(self) -> Sitter:
        return next(seat for seat in self.seats if seat.is_host)

    @property
    def others(self) -> tuple[Sitter, ...]:
        """Everyone else, clockwise from the viewer's left."""
        if self.you is None:
            return self.seats
        return self.seats[self.you + 1 :] + self.seats[: self.you]

    @property
    def has_former_player(self) -> bool:
        return any(is_former(seat.name) for seat in self.seats)

    @property
    def free_seats(self) -> int:
        return self.game.seat_count - len(self.seats) - len(self.awaited)

    @property
    def placings(self) -> list[Sitter]:
        return sorted((seat for seat in self.seats if seat.place), key=lambda seat: seat.place or 0)

    @property
    def winners(self) -> list[Sitter]:
        return [seat for seat in self.seats if seat.place == 1 and self.ruling != Ruling.VOID]


def _orders_of(seat: Seat, match: Match) -> dict[int, Order]:
    if seat.place or match.status != Status.PLAYING:
        return {}
    return {int(number): Order(**bids) for number, bids in seat.orders.items()}


def order_of(seat: Seat, match: Match) -> Order | None:
    """For the round that must be answered next."""
    return _orders_of(seat, match).get(match.round_number)


def may_move_unasked(seat: Seat, match: Match) -> bool:
    return bool(order_of(seat, match) or (seat.player and seat.player.automatic_forced_moves))


def table_view(
    match: Match,
    seats: Sequence[Seat],
    viewer: Player | None,
    credits: Credits,
    unheard: Collection[int] | None = None,
    sizes: Sequence[int] | None = None,
) -> TableView:
    """A list gives its `unheard` hosts, so that they are not looked up for each table."""
    if unheard is None:
        unheard = unheard_hosts([match], viewer)
    clock = credits.deadline(match)
    stage_deadline = _stage_deadline(match, clock)
    seated = [seat for seat in seats if seat.accepted]
    mine = seat_of(seats, viewer)
    is_open = match.status == Status.OPEN
    sitters = tuple(
        Sitter(
            number=number,
            name=name,
            player_id=seat.player_id,
            is_you=seat is mine,
            is_host=seat.player_id == match.host_id,
            cards=sizes[number] if sizes else seat.cards,
            next_cards=seat.cards,
            health=seat.health,
            place=seat.place,
            missed_last_turn=seat.missed_last_turn,
            vacation_end=credits.vacation_end(seat.player_id) if clock else None,
        )
        for number, (seat, name) in enumerate(zip(seated, _names(seated), strict=True))
    )
    return TableView(
        id=match.pk,
        game=game_as_shown(match, unheard),
        status=match.status,
        outcome=match.outcome,
        ruling=match.ruling,
        version=match.version,
        private=match.private,
        seconds_per_move=match.seconds_per_move,
        allows_vacation=match.allows_vacation,
        pauses_weekends=match.pauses_weekends,
        least_reliability=match.least_reliability,
        refereed=match.refereed,
        tournament_name=match.tournament_name,
        rated=match.rated,
        drawn=match.drawn,
        coach=match.coach,
        round_number=match.round_number,
        rounds_ended=match.rounds_ended,
        seats=sitters,
        awaited=tuple(_names([seat for seat in seats if not seat.accepted])),
        you=seated.index(mine) if mine and mine.accepted else None,
        you_are_challenged=bool(is_open and mine and not mine.accepted),
        turn=match.turn,
        turn_version=match.turn_version,
        clock=clock,
        stage_deadline=stage_deadline,
        deadline=min(clock.at, stage_deadline or clock.at) if clock else match.deadline,
        your_orders=_orders_of(mine, match) if mine else {},
        ended_at=match.ended_at,
        rematch_id=match.rematch_id if mine else None,
        invitation_key=match.invitation_key if is_open and mine and mine.accepted else None,
        seen_round=mine.seen_round if mine else None,
        seen_at=mine.seen_at if mine else None,
        talk_read_at=mine.talk_read_at if mine else None,
        party_id=match.party_id,
    )


def _stage_deadline(match: Match, clock: Deadline | None) -> datetime | None:
    """The tournament moves it only once a pause of the site has ended."""
    if clock is None:
        return None
    is_site_paused = any(c.reason == Reason.SITE_PAUSE and c.open_ended for c in clock.credits)
    return None if is_site_paused else match.stage_deadline


def _names(seats: Sequence[Seat]) -> list[str]:
    """Bots are named in the order in which they sat down, which drawing the seats leaves alone."""
    unused = {level: iter(names) for level, names in NAMES.items()}
    bots = sorted((seat for seat in seats if seat.bot_level), key=lambda seat: seat.pk)
    named = {seat.pk: BotName(next(unused[seat.bot_level])) for seat in bots}
    return [seat.player.name if seat.player else named[seat.pk] for seat in seats]
