import random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.jobs import bot_turns
from games.matches import turns
from games.matches.models import Bid, Match, Round, Seat
from games.matches.replay import first_difference
from tests.support import tables
from tests.support.rigged import VARIANTS


@pytest.mark.slow
def test_matches_of_every_variant_replay(ada, bo, capsys):
    rng = random.Random(0)
    for game, rules, seats in VARIANTS.values():
        match = tables.start(ada, game=game, rules=rules, bots=["easy"] * (seats - 1))
        while match.status == "playing" and match.version < 30:
            if match.waits_for_bot:
                bot_turns.take_turn(match.pk, timezone.now(), rng)
            else:
                tables.call_or_raise(match)
            match.refresh_from_db()
    tables.open_table(ada)
    turns.resign(tables.start(ada, bo).pk, bo, timezone.now())
    call_command("verify")
    assert f"replayed: {len(VARIANTS) + 2}. None differs" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("rows", "change", "report"),
    [
        (Round.objects.filter(number=1), {"loser": 1 - F("loser")}, "the result of round 1"),
        (Round.objects.filter(number=2), {"opener": 1 - F("opener")}, "the opener of round 2"),
        (Round.objects.filter(number=2), {"hands": [["AS"], ["AS"]]}, "does not fit"),
        (Bid.objects.all(), {"code": "9xK"}, "1 to 8"),
        (Seat.objects.all(), {"place": 1}, "seat "),
        (Match.objects.all(), {"version": 99}, "the version is stored as 99"),
        (Match.objects.all(), {"status": "aborted"}, "the status"),
        (Match.objects.all(), {"rules_version": 7}, "the rules' version"),
    ],
)
def test_a_changed_record_is_named(ada, bo, capsys, rows, change, report):
    match = tables.start(ada, bo)
    tables.finish(match)
    rows.update(**change)
    sound = tables.start(ada, bo)
    with pytest.raises(CommandError, match="1 of 2 matches differ"):
        call_command("verify")
    output = capsys.readouterr().out
    assert output.startswith(f"Match {match.pk}: ")
    assert report in output
    assert sound.pk not in output


def test_a_replay_reads_no_clock(ada, bo):
    match = tables.start(ada, bo)
    with CaptureQueriesContext(connection) as queries:
        assert first_difference(match.pk) is None
    assert not any("clockcredit" in query["sql"] for query in queries)
