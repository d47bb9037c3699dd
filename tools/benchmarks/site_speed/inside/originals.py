"""A few matches, played through the turn service, from which a site of any size is copied."""

import random
from datetime import timedelta

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from accounts.actions import create_scripted_player
from games.jobs import tasks
from games.ladders.models import Ladder
from games.lobby import actions as lobby
from games.lobby.plans import TablePlan
from games.matches import turns
from games.matches.access import lock
from games.matches.models import Event, Match
from games.notifications.models import Fate, Notice
from games.rules.catalogue import set_up
from games.rules.state import CALL
from tools.benchmarks.site_speed.inside.sign_ins import signed_in
from tools.benchmarks.site_speed.play import CHANCE_OF_A_CALL, KINDS, Cast, Originals

# Any first few of these average 20 or so, and all five exactly that.
BIDS = (20, 14, 26, 8, 32)


def play(player_count, lengths):
    call_command("migrate", verbosity=0)
    rng = random.Random(0)
    with transaction.atomic():
        four = [create_scripted_player(f"original{n}") for n in range(4)]
        running = [_running(four, kind, bids, rng) for bids in BIDS[:lengths] for kind in KINDS]
        finished = [_finished(four, rng) for _ in range(lengths)]
        waiting = [lobby.open_table(four[0], _plan(**kind), timezone.now()) for kind in KINDS]
        _send_notices(running)
        players = [signed_in(create_scripted_player(f"player{n}")) for n in range(player_count)]
        originals = Originals(four[0].pk, running, finished, waiting)
        return Cast(signed_in(four[0]), players, originals)


def _plan(game, seats, ladder=None):
    return TablePlan(set_up(game, {}, seats), ladder=ladder and Ladder.objects.get(slug=ladder))


def seat(players, plan):
    match_id = lobby.open_table(players[0], plan, timezone.now())
    for guest in players[1 : plan.game.seat_count]:
        lobby.join(match_id, guest, "", timezone.now())
    return match_id


def make_a_move(match_id, wants_to_call, may_end=False):
    """The lowest raise or a call. It returns None in place of ending a match that must go on."""
    match, seats = lock(match_id)
    game, (_, state) = match.set_up_game(), turns.round_in_play(match, seats)
    moves = game.legal_moves(game.view(state, state.turn))
    if CALL in moves and not may_end and game.play(state, state.turn, CALL).state.outcome:
        moves.remove(CALL)
    if not moves:
        return None
    code = CALL if wants_to_call and CALL in moves else moves[0]
    turns.move(match_id, seats[state.turn].player, match.version, code, timezone.now())
    return code


def _running(players, kind, bids, rng):
    with transaction.atomic():
        match_id, made = seat(players, _plan(**kind)), 0
        while code := make_a_move(match_id, rng.random() < CHANCE_OF_A_CALL):
            made += code != CALL
            if made == bids:
                return match_id
        transaction.set_rollback(True)
    return _running(players, kind, bids, rng)


def _finished(players, rng):
    match_id = seat(players, _plan(**KINDS[0]))
    while Match.objects.filter(pk=match_id, ended_at=None).exists():
        make_a_move(match_id, rng.random() < CHANCE_OF_A_CALL, may_end=True)
    return match_id


def _send_notices(running):
    """As a while after the last move: its mail has gone, and a warning waits for its time."""
    for match_id in running:
        last = Event.objects.filter(match=match_id).latest("pk")
        Event.objects.filter(pk=last.pk).update(due_at=last.at)
        tasks.follow_event(last.pk)
    Event.objects.update(due_at=None)
    now = timezone.now()
    Notice.objects.filter(kind=Notice.Kind.LOW_TIME).update(due_at=now + timedelta(hours=18))
    Notice.objects.exclude(kind=Notice.Kind.LOW_TIME).update(fate=Fate.SENT, due_at=None)
