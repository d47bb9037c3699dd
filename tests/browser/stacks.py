"""A table with several rounds open. It runs inside the site, through `Site.shell`."""

from django.db import transaction

from accounts.actions import create_scripted_player
from tests.support import tables
from tools.benchmarks.site_speed.inside.sign_ins import signed_in


@transaction.atomic
def lay():
    """Prints its path, and the sessions of the player to move and the next. Four rounds wait."""
    players = [create_scripted_player(f"stacker{number}") for number in range(4)]
    match = tables.start(*players, rules={"open_rounds": 4})
    tables.play(match, "1x4", "1x5", "1x6", "1x7", "1x8", "1x9")
    sessions = [signed_in(player).session for player in tables.in_turn_order(match)[:2]]
    print(f"/m/{match.pk}", *sessions)
