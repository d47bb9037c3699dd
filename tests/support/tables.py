"""Sets matches up through the same actions as the site."""

import random
from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

from django.db import transaction
from django.utils import timezone

from games.jobs import sweep
from games.lobby import actions as lobby
from games.lobby.plans import TablePlan
from games.matches import turns
from games.matches.access import lock
from games.matches.models import Heartbeat, Match, Round
from games.matches.queries import table_for
from games.matches.seat_view import match_view
from games.rooms import dealing
from games.rules.catalogue import set_up


@contextmanager
def seeded_shuffles(seed):
    """Seats, openers and cards then fall the same way in every run of this process."""
    rng = random.Random(seed)
    with patch.object(turns, "_shuffler", rng), patch.object(dealing, "_shuffler", rng):
        yield


def open_table(host, game="poker", seats=2, rules=None, now=None, **plan):
    plan = TablePlan(set_up(game, rules or {}, seats), **plan)
    return Match.objects.get(pk=lobby.open_table(host, plan, now or timezone.now()))


def start(host, *guests, now=None, **options):
    now = now or timezone.now()
    match = open_table(
        host, seats=1 + len(guests) + len(options.get("bots", ())), now=now, **options
    )
    for guest in guests:
        lobby.join(match.pk, guest, match.invitation_key, now)
    match.refresh_from_db()
    return match


def in_turn_order(match):
    """The players, from the one to move."""
    match.refresh_from_db()
    players = [seat.player for seat in match.seats.all()]
    return players[match.turn :] + players[: match.turn]


def view(match, player):
    return match_view(table_for(match.pk, player), player)


def play(match, *moves, now=None):
    """Each move is made by whoever is on turn."""
    for move in moves:
        match.refresh_from_db()
        turns.move(match.pk, match.turn_player, match.version, move, now or timezone.now())
    match.refresh_from_db()


def call_or_raise(match):
    match.refresh_from_db()
    moves = view(match, match.turn_player).legal_moves
    play(match, "call" if "call" in moves else moves[0])


def finish(match):
    while match.status == "playing":
        call_or_raise(match)


def deal(match, *hands):
    """Replaces this round's hands, given from the player to move onward."""
    match.refresh_from_db()
    split = len(hands) - match.turn
    Round.objects.filter(match=match, number=match.round_number).update(
        hands=[hand.split() for hand in hands[split:] + hands[:split]]
    )


def stay_up_until(now):
    """As if the web process had kept its heartbeat all the while."""
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": now})


def sweep_at(now):
    stay_up_until(now)
    sweep.run(lambda: now)


def deadline(match):
    return table_for(match.pk, match.host).deadline


def let_time_run_out(match):
    match.refresh_from_db()
    sweep_at(match.deadline + timedelta(seconds=1))
    match.refresh_from_db()


@transaction.atomic
def time_out(match, now):
    turns.time_out(*lock(match.pk), now)
