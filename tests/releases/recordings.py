"""Matches as plain JSON: played at random through the rules, and replayed through them later."""

import random

from games.rules.catalogue import GAMES, set_up
from games.rules.errors import InvalidRules
from games.rules.house_rules import ChoiceRule
from games.rules.state import CALL, Deal, Outcome

TIMEOUT, RESIGN = "timeout", "resign"


def record_all():
    """Every choice of every house rule, and then more until each game has ended in every way."""
    rng, matches = random.Random(0), []
    for key, game in GAMES.items():
        for rule in game.house_rules:
            for value in rule.choices if isinstance(rule, ChoiceRule) else ():
                matches.append(_record(_table(key, {rule.name: value}, rng), 0.01, rng))
    seen = {ending_of(match) for match in matches}
    for tries in range(20_000):
        # A killing shot is rare in random play.
        if tries >= 400 and {outcome for _, outcome, _ in seen} == set(Outcome):
            return matches
        match = _record(_table(rng.choice(list(GAMES)), {}, rng), rng.choice([0, 0.2]), rng)
        if ending_of(match) not in seen:
            seen.add(ending_of(match))
            matches.append(match)
    raise AssertionError(f"Some outcome never came up. These did: {seen}")


def ending_of(match):
    return match["game"], match["outcome"], match["places"].count(1) > 1


def replay(match):
    """The recording that today's rules make of the same deals and moves."""
    game = set_up(match["game"], match["rules"], match["seats"])
    state, rounds = game.start(match["rounds"][0]["opener"]), []
    for round in match["rounds"]:
        deal = Deal(
            tuple(tuple(hand.split()) for hand in round["hands"]), (*round["board"].split(),)
        )
        state, played = _play_round(game, state, deal, lambda _, n, r=round: r["moves"][n])
        rounds.append(played)
    return match | _summary(state, rounds)


def _table(key, fixed, rng):
    choices = [rule for rule in GAMES[key].house_rules if isinstance(rule, ChoiceRule)]
    while True:
        rules = {rule.name: rng.choice(list(rule.choices)) for rule in choices} | fixed
        try:
            return set_up(key, rules, rng.choice(GAMES[key].seat_counts[:3]))
        except InvalidRules:
            continue


def _record(game, mishaps, rng):
    def choose(state, _):
        if rng.random() < mishaps:
            return rng.choice([[state.turn, TIMEOUT], [rng.choice(state.still_in), RESIGN]])
        moves = game.legal_moves(game.view(state, state.turn))
        calls = CALL in moves and rng.random() < 0.4
        return [state.turn, CALL if calls else rng.choice(moves[: rng.choice([8, len(moves)])])]

    state, rounds = game.start(rng.randrange(game.seat_count)), []
    while state.outcome is None:
        state, played = _play_round(game, state, game.deal(state, rng), choose)
        rounds.append(played)
    terms = {"game": game.key, "rules_version": game.version, "seats": game.seat_count}
    return {**terms, "rules": dict(game.rules), **_summary(state, rounds)}


def _play_round(game, state, deal, choose):
    """A deal, and the play until the next one. With several rounds open, none need end in it."""
    opener, moves, result = state.undealt.opener, [], None
    state = game.begin_round(state, deal)
    while state.turn is not None:
        seat, move = choose(state, len(moves))
        moves.append([seat, move])
        if move == TIMEOUT:
            state, result = game.time_out(state)
        elif move == RESIGN:
            state, result = game.resign(state, seat)
        else:
            state, result = game.play(state, seat, move)
    return state, {
        "opener": opener,
        "hands": [" ".join(hand) for hand in deal.hands],
        "board": " ".join(deal.board),
        "moves": moves,
        **{name: result and getattr(result, name) for name in ("ended_by", "loser", "went_out")},
        "cards": [seat.cards for seat in state.seats],
        "health": [seat.health for seat in state.seats],
    }


def _summary(state, rounds):
    places = [seat.place for seat in state.seats]
    return {"outcome": state.outcome, "places": places, "rounds": rounds}
