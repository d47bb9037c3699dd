"""Plays a stored match through the rules again, to show that the record holds together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.matches import record, results
from games.matches.access import match_named
from games.matches.models import Closure, Match, Round, Status
from games.rules.game import Game
from games.rules.state import CALL, Ending, PlacedBid, State, Step


class Difference(ValueError):
    pass


def first_difference(match_id: str) -> str | None:
    """What differs between the stored match and its replay. It names no hidden card."""
    try:
        _replay(record.read(match_named(match_id), results_from=1))
    except (ValueError, TypeError, IndexError) as error:
        return str(error)
    return None


def _expect(what: str, stored: object, replayed: object) -> None:
    if stored != replayed:
        raise Difference(f"{what} is stored as {stored}, but replays as {replayed}")


def _replay(rows: record.Record) -> None:
    match, game = rows.match, rows.match.set_up_game()
    if match.rules_version > game.version:
        raise Difference(f"the rules' version is {match.rules_version}, from a later release")
    if not rows.rounds:
        _expect("the version", match.version, 0)
        _expect("having started", match.status in (Status.PLAYING, Status.FINISHED), False)
        return
    state, version, round_number = _replay_rounds(match, rows.rounds)
    status, outcome, turn = record.status_of(match, state), state.outcome or "", state.turn
    standings = record.standings_to_store(match, state)
    if _was_cut_short(match, state):
        status = Status.FINISHED if match.outcome == Closure.AWARDED else Status.ABORTED
        version, outcome, turn = version + 1, match.outcome, None
        standings = [replace(standing, place=None) for standing in standings]
    _expect("the version", match.version, version)
    _expect("the status", match.status, status)
    _expect("the outcome", match.outcome, outcome)
    _expect("the round", match.round_number, round_number)
    _expect("the last deal", rows.rounds[-1].number, state.round_number)
    _expect("the turn", match.turn, turn)
    mover = None if turn is None else rows.seats[turn].player_id
    _expect("the player to move", match.turn_player_id, mover)
    for seat, standing in zip(rows.seats, standings, strict=True):
        played = replace(record.standing_of(seat), place=results.place_as_played(match, seat))
        _expect(f"seat {seat.number}", played, standing)


def _was_cut_short(match: Match, state: State) -> bool:
    if match.outcome == Closure.CALLED_OFF:
        return len(state.still_in) == len(state.seats)
    by_tournament = match.outcome in (Closure.ADJUDICATED, Closure.STOPPED)
    by_ladder = match.outcome == Closure.AWARDED
    may_stop = (by_tournament and match.refereed) or (by_ladder and match.rated)
    return may_stop and state.outcome is None


def _replay_rounds(match: Match, rounds: Sequence[Round]) -> tuple[State, int, int]:
    """The last state, its version, and the number of the round in which play stands or ended."""
    game = match.set_up_game()
    state = _dealt(game, game.start(rounds[0].opener), rounds)
    version, results, current = 1, 0, state.round.number
    moves: Counter[int] = Counter()
    closed_by: dict[int, int] = {}
    bids_left: dict[int, tuple[PlacedBid, ...]] = {}
    for before, (state, result) in moves_of(game, rounds):
        played = before.round
        version, results = version + 1, results + bool(result)
        moves[played.number] += 1
        bids_left |= {round.number: round.bids for round in state.rounds}
        closed = [played] if state.outcome else before.without(*state.rounds).rounds
        for round in closed:
            closed_by[round.number] = results
            if result and result.ending is Ending.CALL and round is not played:
                bids_left[round.number] = ()
        current = played.number if state.outcome else state.round.number
    for stored in rounds:
        number, name = stored.number, f"round {stored.number}"
        move_count = len(stored.recorded_bids) + bool(stored.ending)
        _expect(f"the number of moves in {name}", move_count, moves[number])
        _expect(f"the result that closed {name}", stored.result_number, closed_by.get(number))
        _expect(f"the bidding of {name}", stored.placed_bids, bids_left.get(number, ()))
        is_called = stored.ending == Ending.CALL
        verdict = record.verdict_on(match, stored) if is_called else (None, None)
        _expect(
            f"the called bid of {name}", (stored.called_seat, stored.called_bid_was_true), verdict
        )
    _expect("the number of results", match.rounds_ended, results)
    return state, version, current


def moves_of(game: Game, rounds: Sequence[Round]) -> Iterator[tuple[State, Step]]:
    """Each move in the order of play, with the state before it. `rounds` are all, by number.

    No order is stored. The rules say which round is answered next, and that round says how.
    """
    state = _dealt(game, game.start(rounds[0].opener), rounds)
    bids = {round.number: iter(round.recorded_bids) for round in rounds}
    while state.outcome is None:
        round = rounds[state.round.number - 1]
        stored = record.result_of(round)
        if bid := next(bids[round.number], None):
            step, stored = game.play(state, bid.seat, bid.code), None
        elif stored is None:
            return
        elif stored.ending is Ending.CALL:
            step = game.play(state, stored.ended_by, CALL)
        elif stored.ending is Ending.TIMEOUT:
            step = game.time_out(state)
        else:
            step = game.resign(state, stored.ended_by)
        _expect(f"the result of round {round.number}", stored, step.result)
        before, state = state, _dealt(game, step.state, rounds)
        yield before, Step(state, step.result)


def _dealt(game: Game, state: State, rounds: Sequence[Round]) -> State:
    while due := state.undealt:
        name = f"round {due.number}"
        _expect(f"{name} being dealt", due.number <= len(rounds), True)
        round = rounds[due.number - 1]
        _expect(f"the number of {name}", round.number, due.number)
        _expect(f"the opener of {name}", round.opener, due.opener)
        _expect(f"the health in {name}", round.health, [seat.health for seat in state.seats])
        state = game.begin_round(state, record.deal_of(round))
    return state
