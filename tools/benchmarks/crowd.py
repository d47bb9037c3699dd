"""Fills the poker ladder with results that were never played. It runs in a site's own shell."""

import random
from datetime import timedelta

from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from games.ladders import ranks
from games.ladders.models import Entry, Ladder, Member, RatedMatch
from games.ladders.tally import Tally, count_result
from games.matches.models import Match, Seat


def fill(members, results, seats):
    """Prints the session of an admin who is halfway down the list."""
    ladder, rng = Ladder.objects.get(slug="poker"), random.Random(0)
    # Everyone plays once, and then anyone with anyone.
    tables = [range(first, first + seats) for first in range(0, members, seats)]
    tables += [rng.sample(range(members), seats) for _ in range(results - len(tables))]
    tallies, places = [Tally() for _ in range(members)], range(1, seats + 1)
    steps = [count_result([tallies[each] for each in table], places) for table in tables]
    with transaction.atomic():
        rows = _add_members(ladder, tallies)
        for first in range(0, results, 5000):
            some = slice(first, first + 5000)
            _add_results(ladder, rows, first + 1, tables[some], steps[some])
        Ladder.objects.filter(pk=ladder.pk).update(ledger_length=results)
        ranks.recount_all(ladder)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # As it would have by itself, in time.

    viewer = ranks.lines(ladder, members // 2, 1)[0].player
    Player.objects.filter(pk=viewer.pk).update(is_superuser=True)
    client = Client()
    client.force_login(viewer)
    print(client.session.session_key)


def _add_members(ladder, tallies):
    players = Player.objects.bulk_create(Player(username=f"p{n}") for n in range(len(tallies)))
    shared = {"ladder": ladder, "listed": True, "last_played_at": timezone.now()}
    return Member.objects.bulk_create(
        Member(player=player, **{name: getattr(tally, name) for name in tally.__slots__}, **shared)
        for player, tally in zip(players, tallies, strict=True)
    )


def _add_results(ladder, members, first_position, tables, steps):
    then, game = timezone.now() - timedelta(days=1), ladder.set_up_game(len(tables[0]))
    keys = {f"{n:08}": n for n in range(first_position, first_position + len(tables))}
    terms = {"game": game.key, "rules": game.rules, "rules_version": game.version}
    terms |= {"seat_count": game.seat_count, "seconds_per_move": 86400, "private": False}
    terms |= {"host_id": members[0].player_id, "rated": True, "invitation_key": ""}
    terms |= {"status": "finished", "created_at": then, "ended_at": then}
    Match.objects.bulk_create(Match(pk=key, **terms) for key in keys)
    Seat.objects.bulk_create(
        Seat(match_id=key, number=seat, place=seat + 1, player_id=members[number].player_id)
        for key, table in zip(keys, tables, strict=True)
        for seat, number in enumerate(table)
    )
    RatedMatch.objects.bulk_create(
        RatedMatch(pk=key, ladder=ladder, state="counted", position=keys[key]) for key in keys
    )
    Entry.objects.bulk_create(
        Entry(
            ladder_id=ladder.pk,
            position=keys[key],
            result_id=key,
            member_id=members[number].pk,
            at=then,
            place=place,
            **step._asdict(),
        )
        for key, table, table_steps in zip(keys, tables, steps, strict=True)
        for place, (number, step) in enumerate(zip(table, table_steps, strict=True), start=1)
    )
