"""What happens in the demo, day by day."""

import random
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction

from games.management.demo import cast as casting
from games.management.demo import events, tables
from games.management.demo.past_play import PastPlay
from games.matches.models import Match, Status

_DAYS = (
    ("a knockout, played to the end", events.hold_cup),
    ("a rated duel", tables.play_rated_duel),
    ("a round robin", events.start_round_robin),
    ("a double knockout", events.start_double_knockout),
    ("a best-of-three knockout", events.start_knockout),
    ("a Swiss", events.start_swiss),
)


@transaction.atomic
def play(password: str, now: datetime, rng: random.Random, report: Callable[[str], None]) -> None:
    past = PastPlay(timedelta(days=len(_DAYS)), now, rng)
    cast = casting.create(password, past.now)
    ladder = tables.found_club(past, cast)
    for day, (what, happen) in enumerate(_DAYS):
        report(f"Day {day + 1}: a club night, and {what}")
        past.skip_to(timedelta(days=len(_DAYS) - day))
        tables.play_club_night(past, cast, ladder)
        happen(past, cast)

    report("Today: a room, open tables, entries, and the moves that leave turns waiting")
    past.skip_to(timedelta(hours=2))
    tables.play_in_a_room(past, cast)
    past.skip_to(timedelta(minutes=20))
    events.open_entries(past, cast)
    tables.open_tables(past, cast)
    tables.start_friendlies(past, cast)
    for match in Match.objects.filter(status=Status.PLAYING):
        past.leave_waiting(match, cast.newcomer)
    past.follow_events()
    # The hints and tasks are for work that is done. With Redis down, each would wait and warn.
    transaction.get_connection().run_on_commit.clear()
