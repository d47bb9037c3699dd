"""Makes signed-in players and their tables. It runs inside the site, through `Site.shell`."""

import json
from datetime import timedelta
from urllib.parse import urlsplit

from django.db import transaction
from django.utils import timezone

from accounts.actions import create_scripted_player
from accounts.models import Player
from games.ladders import seeks
from games.matches.models import Match
from tests.support import clubs, ladders, tables
from tools.benchmarks.site_speed.inside.sign_ins import signed_in


def _new_player(name=None):
    return create_scripted_player(name or f"regular-{Player.objects.count()}")


@transaction.atomic
def enrol(name):
    """Prints a new player's session."""
    print(signed_in(_new_player(name)).session)


@transaction.atomic
def lay(names, plans):
    """Each plan is a game, its rules, and moves that leave the first of two new players to move.

    The first plan is the most urgent. Prints both players' sessions, and the tables' paths.
    """
    ada, bo = map(create_scripted_player, names)
    paths = []
    for hours, (game, rules, moves) in enumerate(plans, 1):
        while True:
            with transaction.atomic():
                match = tables.start(ada, bo, game=game, rules=rules, seconds_per_move=3600 * hours)
                tables.play(match, *moves)
                if match.turn_player == ada:
                    break
                transaction.set_rollback(True)
        paths.append(f"/m/{match.pk}")
    print(json.dumps([signed_in(ada).session, signed_in(bo).session, paths]))


@transaction.atomic
def lay_table(seats, moves, options):
    """Prints the path of a table of new players, and their sessions from the one to move."""
    match = tables.start(*(_new_player() for _ in range(seats)), **options)
    tables.play(match, *moves)
    sessions = [signed_in(player).session for player in tables.in_turn_order(match)]
    print(json.dumps([f"/m/{match.pk}", sessions]))


@transaction.atomic
def lay_ladder():
    """Two members each want one match. Prints the sessions of the organiser and of one member,
    and the other's token."""
    boss, *seekers = (_new_player() for _ in range(3))
    boss.is_organiser = True
    boss.save()
    club = clubs.create(boss, *seekers)
    ladder = ladders.club(boss, "duel", club=club)
    for seeker in seekers:
        seeks.keep_going(ladder.pk, seeker, 1, 2, ladder.seconds_per_move, timezone.now())
    print(signed_in(boss).session, signed_in(seekers[0]).session, signed_in(seekers[1]).token)


def skip_the_wait(url):
    """A standing order waits for up to half an hour, so this makes the turn an hour old."""
    now = timezone.now()
    match = Match.objects.filter(pk=urlsplit(url).path.removeprefix("/m/"))
    assert match.update(turn_started_at=now - timedelta(hours=1), due_at=now) == 1
