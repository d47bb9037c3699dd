"""Lays tables for a regular. It runs inside the site, through `Site.shell`."""

import json

from django.db import transaction

from accounts.actions import create_scripted_player
from tests.support import tables
from tools.benchmarks.site_speed.inside.people import signed_in


@transaction.atomic
def lay(plans):
    """Each plan is a game, its rules, and moves that leave ada to move. The first is most urgent.

    Prints ada's session, bo's, and the tables' paths.
    """
    ada, bo = map(create_scripted_player, ("ada", "bo"))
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
