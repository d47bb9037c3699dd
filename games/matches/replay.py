"""Plays a stored match through the rules again, to show that the record holds together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from games.matches import record, results
from games.matches.access import match_named
from games.matches.models import Closure, Match, Round, Status
from games.rules.game import Game
from games.rules.state import CALL, Ending, State, Step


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
    while state.outcome is None:
        round = rounds[state.round.number - 1]
        step = _next_move(game, state, round)
        if step is None:
            break
        version, results = version + 1, results + bool(step.result)
        moves[round.number] += 1
        before, state = state, _dealt(game, step.state, rounds)
        closed = [before.round] if state.outcome else before.without(*state.rounds).rounds
        closed_by |= {each.number: results for each in closed}
        current = round.number if state.outcome else state.round.number
    for stored in rounds:
        number, name = stored.number, f"round {stored.number}"
        move_count = len(stored.placed_bids) + bool(stored.ending)
        _expect(f"the number of moves in {name}", move_count, moves[number])
        _expect(f"the result that closed {name}", stored.result_number, closed_by.get(number))
        is_called = stored.ending == Ending.CALL
        verdict = record.verdict_on(match, stored) if is_called else (None, None)
        _expect(
            f"the called bid of {name}", (stored.called_seat, stored.called_bid_was_true), verdict
        )
    _expect("the number of results", match.rounds_ended, results)
    return state, version, current


def _next_move(game: Game, state: State, round: Round) -> Step | None:
    """No order of moves is stored. The rules say which round is next, and its rows say how."""
    if unplayed := round.placed_bids[len(state.round.bids) :]:
        step = game.play(state, *unplayed[0])
        _expect(f"the result of a bid in round {round.number}", None, step.result)
        return step
    stored = record.result_of(round)
    if stored is None:
        return None
    if stored.ending is Ending.CALL:
        step = game.play(state, stored.ended_by, CALL)
    elif stored.ending is Ending.TIMEOUT:
        step = game.time_out(state)
    else:
        step = game.resign(state, stored.ended_by)
    _expect(f"the result of round {round.number}", stored, step.result)
    return step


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
