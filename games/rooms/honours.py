"""Picks the moves that a room will argue about, from what a spectator saw of an ended match."""

from collections.abc import Iterator, Sequence

from games.engine.analysis.rounds import SeenRound
from games.matches import seen_rounds
from games.matches.announce import hint_party
from games.matches.models import Match, Seat, Status
from games.matches.queries import table_for_nobody
from games.rooms.models import Honour
from games.rules.game import Game
from games.rules.state import CALL

Kind = Honour.Kind
# A round can hold thousands of bids. Its bluffs come last.
_BIDS_JUDGED = 12


def settle(match: Match, seats: Sequence[Seat]) -> None:
    """Safe to run twice."""
    if match.party_id is None or match.status != Status.FINISHED:
        return
    table = table_for_nobody(match, seats)
    rounds = seen_rounds.read(table, seen_rounds.outline(table))
    found = (each for round in rounds if round.shown for each in _in(table.game, round, seats))
    best: dict[str, Honour] = {}
    for honour in sorted(found, key=_merit, reverse=True):
        if honour.seat.player_id and _merit(honour) > 0:
            best.setdefault(honour.kind, honour)
    Honour.objects.bulk_create(best.values(), ignore_conflicts=True)
    hint_party(match.party_id, "room")


def _merit(honour: Honour) -> float:
    return 1 - honour.chance if honour.kind == Kind.BEST_BLUFF else honour.chance


def _in(game: Game, round: SeenRound, seats: Sequence[Seat]) -> Iterator[Honour]:
    """A bluff is a false bid, against the odds, that the next player raised.

    The likelier a bid looked, the better a right call of it is, and the worse a wrong one.
    """
    assert round.shown is not None
    assert round.result is not None

    def honour(kind: Kind, seat: int, bids_made: int, bid: str) -> Honour:
        return Honour(
            seat=seats[seat],
            kind=kind,
            round_number=round.number,
            move_number=bids_made + 1,
            bid=bid,
            chance=float(game.chance(round.view(seat, bids_made), bid)),
        )

    *raised, called = round.bids
    for index, (seat, bid) in list(enumerate(raised))[-_BIDS_JUDGED:]:
        if not game.is_true(round.shown, bid):
            bluff = honour(Kind.BEST_BLUFF, seat, index, bid)
            if bluff.chance < 0.5:
                yield bluff

    caller, bids_made = round.result.ended_by, len(round.bids)
    if game.legal_moves(round.view(caller, bids_made)) == [CALL]:
        return
    if not game.is_true(round.shown, called.code):
        yield honour(Kind.BEST_CALL, caller, bids_made, called.code)
    elif _has_lost(game, round, caller, called.seat):
        yield honour(Kind.WORST_CALL, caller, bids_made, called.code)


def _has_lost(game: Game, round: SeenRound, seat: int, rival: int) -> bool:
    """Where a round has no loser, as in a Duel, it is whoever came off worse."""
    if round.result and round.result.loser is not None:
        return round.result.loser == seat
    harm = [game.lives(round.before[n]) - round.lives_left[n] for n in (seat, rival)]
    return harm[0] > harm[1]
