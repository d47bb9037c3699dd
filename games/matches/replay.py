"""Plays a stored match through the rules again, to show that the record holds together."""

from dataclasses import replace

from games.matches import record, results
from games.matches.access import match_named
from games.matches.models import Closure, Match, Round, Status
from games.rules.game import Game
from games.rules.state import CALL, Ending, State


class Difference(ValueError):
    pass


def first_difference(match_id: str) -> str | None:
    """What differs between the stored match and its replay. It names no hidden card."""
    try:
        _replay(record.read(match_named(match_id), rounds_from=1))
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
    state, version = game.start(rows.rounds[0].opener), 1
    for round in rows.rounds:
        state = _replay_round(game, state, round)
        verdict = record.verdict_on(match, round) if round.ending == Ending.CALL else (None, None)
        stored = (round.called_seat, round.called_bid_was_true)
        _expect(f"the called bid of round {round.number}", stored, verdict)
        version += len(round.bids.all()) + bool(round.ending)
    status, outcome, turn = record.status_of(match, state), state.outcome or "", state.turn
    standings = record.standings_to_store(match, state)
    if _was_cut_short(match, state):
        status = Status.FINISHED if match.outcome == Closure.AWARDED else Status.ABORTED
        version, outcome, turn = version + 1, match.outcome, None
        standings = [replace(standing, place=None) for standing in standings]
    _expect("the version", match.version, version)
    _expect("the status", match.status, status)
    _expect("the outcome", match.outcome, outcome)
    _expect("the round", match.round_number, state.round_number)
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


def _replay_round(game: Game, state: State, round: Round) -> State:
    name = f"round {round.number}"
    _expect(f"{name} being due", True, bool(state.undealt))
    _expect(f"the number of {name}", round.number, state.round_number)
    _expect(f"the opener of {name}", round.opener, state.round.opener)
    _expect(f"the health in {name}", round.health, [seat.health for seat in state.seats])
    state = game.begin_round(state, record.deal_of(round))
    for seat, code in round.placed_bids:
        state = game.play(state, seat, code).state
    stored = record.result_of(round)
    if stored is None:
        return state
    if stored.ending is Ending.CALL:
        step = game.play(state, stored.ended_by, CALL)
    elif stored.ending is Ending.TIMEOUT:
        step = game.time_out(state)
    else:
        step = game.resign(state, stored.ended_by)
    _expect(f"the result of {name}", stored, step.result)
    return step.state
