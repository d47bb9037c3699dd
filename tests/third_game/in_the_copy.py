"""What `test_third_game.py` runs in a copy of the source that has Reds."""

import argparse
import random
import re
from datetime import timedelta

from django.utils import timezone

from games.engine import length
from games.engine.arena import command as arena
from games.engine.clocks import DAY
from games.jobs import bot_turns
from games.matches.models import Match
from games.rules.catalogue import set_up
from tests.support import ladders, tables, tournaments
from tests.support.html import text
from tests.web.reader import Reader


def played_out(client):
    table = {"game": "reds", "seats": 3, "bots": ["easy", "hard"], "rules": {"hand": 2}}
    match = client.post("/matches", table).json()
    path, rng = f"/matches/{match['id']}", random.Random(0)
    while match["status"] == "playing":
        legal = client.get(f"{path}/legal-moves").json()
        if legal["moves"]:
            move = {"version": legal["version"], "move": legal["moves"][-1]}
            assert client.post(f"{path}/moves", move).status_code == 200
        else:
            bot_turns.take_turn(match["id"], timezone.now(), rng)
        match = client.get(path).json()
    return match


def test_reds_is_played_against_bots_through_the_api_and_reviewed(api, pages, ada):
    match = played_out(api(ada))
    assert sorted(seat["place"] for seat in match["seats"]) == [1, 2, 3]
    review = pages(ada).get(f"/m/{match['id']}/review.json").json()
    for round in review["rounds"]:
        stakes = {stake["seat"]: stake for stake in round["stakes"]}
        assert stakes[round["result"]["loser"]]["actual"] == -1
        assert sum(stake["expected"] for stake in stakes.values()) == 0


def test_reds_is_offered_explained_and_played_on_the_pages(pages, ada, bo):
    for path in ("/", "/new", "/ladders", "/rules/poker", "/rules/reds"):
        assert "Reds" in text(pages(ada).get(path)), path
    match = tables.start(ada, bo, game="reds", coach=True)
    first, second = tables.in_turn_order(match)
    table, bid = f"/m/{match.pk}", tables.view(match, first).legal_moves[0]
    for player, move, button in (
        (first, bid, "Bid"),
        (second, "call", match.set_up_game().call_name),
    ):
        assert "Your turn" in text(pages(player).get(table))
        reader = Reader(pages(player), f"{table}?say={move}")
        reader.press(button)
    assert re.search(r"[0-9] cards? (was|were) red", reader.words)
    match.refresh_from_db()
    tables.finish(match)
    reader = Reader(pages(first), table)
    reader.follow("Review")
    assert pages(first).get(f"{table}/review/1/2").status_code == 200


def test_reds_has_a_ladder(pages, ada, bo):
    ladder = ladders.site_ladder("reds")
    ladders.result(ladder, ada, bo)
    assert "Your rating 1480" in text(pages(bo).get("/ladders/reds"))


def test_a_tournament_of_reds_is_adjudicated_for_whoever_has_more_cards(ada, bo, boss):
    event = tournaments.start(boss, [ada, bo], "knockout", game="reds", stage_seconds=2 * DAY)
    (match,) = tournaments.running(event)
    while match.round_number == 1:
        tables.call_or_raise(match)
    # So that nobody has stalled.
    late = timezone.now() + timedelta(days=2, seconds=1)
    match.seats.update(seconds_taken=1, turns_taken=1)
    Match.objects.update(turn_started_at=late)
    tournaments.run(event, late)
    assert tournaments.places(event)[str(match.seats.latest("cards").player)] == 1


def test_reds_is_played_in_the_arena(capsys):
    parser = argparse.ArgumentParser()
    arena.add_options(parser)
    arena.run(parser.parse_args(["hard", "lowest-raise", "--game", "reds", "--matches", "60"]))
    heading, _, hard, _ = capsys.readouterr().out.splitlines()
    assert heading.startswith("Reds: 2 seats, 60 matches")
    assert float(hard.split()[1].rstrip("%")) > 60


def test_reds_does_without_an_estimate_of_its_length():
    game = set_up("reds", {}, 4)
    assert (length.expected_play(game), length.shorter_preset(game)) == (None, None)
