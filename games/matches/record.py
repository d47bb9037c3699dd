"""Converts between stored rows and the rules' values."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace

from games.matches.models import Match, Round, Seat, Status
from games.rules.state import Deal, Ending, Outcome, PlacedBid, RoundResult, Standing, State

STANDING_FIELDS = [field.name for field in fields(Standing)]


@dataclass(frozen=True)
class Record:
    """A match's rows as they stood at one version."""

    match: Match
    seats: list[Seat]
    rounds: list[Round]


def read(match_id: str, rounds_from: int) -> Record:
    """Reads without a lock, again if a move landed between the queries."""
    match = Match.objects.get(pk=match_id)
    while True:
        seats = list(match.seats.select_related("player"))
        rounds = list(match.rounds.filter(number__gte=rounds_from).prefetch_related("bids"))
        before, match = match, Match.objects.get(pk=match_id)
        if match.version == before.version:
            return Record(match, seats, rounds)


def standing_of(seat: Seat) -> Standing:
    return Standing(**{name: getattr(seat, name) for name in STANDING_FIELDS})


def deal_of(round: Round) -> Deal:
    return Deal(tuple(tuple(hand) for hand in round.hands), tuple(round.board))


def bids_of(round: Round) -> tuple[PlacedBid, ...]:
    return tuple(PlacedBid(bid.seat, bid.code) for bid in round.bids.all())


def result_of(round: Round) -> RoundResult | None:
    if round.ended_by is None:
        return None
    return RoundResult(Ending(round.ending), round.ended_by, round.loser, round.went_out)


def state_of(seats: Sequence[Seat], round: Round) -> State:
    """The state during a round that has not ended."""
    standings = tuple(standing_of(seat) for seat in seats)
    return State(standings, round.number, round.opener, deal_of(round), bids_of(round))


def status_of(state: State) -> Status:
    if state.outcome is None:
        return Status.PLAYING
    return Status.ABORTED if state.outcome is Outcome.NO_SHOW else Status.FINISHED


def standings_to_store(state: State) -> list[Standing]:
    """The seats' standings. An aborted match places nobody."""
    aborted = status_of(state) is Status.ABORTED
    return [replace(standing, place=None) if aborted else standing for standing in state.seats]


def store_standings(seats: Sequence[Seat], state: State) -> None:
    for seat, standing in zip(seats, standings_to_store(state), strict=True):
        if standing_of(seat) != standing:
            Seat.objects.filter(pk=seat.pk).update(**asdict(standing))


def store_deal(match: Match, state: State, deal: Deal) -> None:
    match.rounds.create(
        number=state.round_number,
        opener=state.opener,
        hands=deal.hands,
        board=deal.board,
        health=[standing.health for standing in state.seats],
    )
