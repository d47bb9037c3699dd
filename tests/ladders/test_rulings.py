import random

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from games.ladders import replay, rulings, verify
from games.ladders.ledger import Recount
from games.ladders.models import Entry, Ladder, Member, RatedMatch
from games.matches.errors import Forbidden, InvalidInput
from tests.support import ladders


@pytest.fixture
def ladder(boss):
    return ladders.club(boss)


def void(ladder, match, by, reason="Shared hands"):
    rulings.void(ladder.pk, match.pk, by, reason, timezone.now())


def correct(ladder, match, by, places):
    keys = {player.pk: place for player, place in places.items()}
    rulings.correct(ladder.pk, match.pk, keys, by, "Misrecorded", timezone.now())


@pytest.mark.slow
def test_after_rulings_the_ratings_are_those_of_a_ladder_that_had_only_the_valid_results(boss):
    rng, players = random.Random(1), ladders.players(4)
    ruled, clean = (ladders.club(boss, seats=3, name=name) for name in ("Ruled", "Clean"))
    orders = [rng.sample(players, 3) for _ in range(8)]
    matches = [ladders.result(ruled, *order) for order in orders]
    void(ruled, matches[1], boss)
    orders[4].reverse()
    correct(ruled, matches[4], boss, {each: n for n, each in enumerate(orders[4], start=1)})
    ladders.tend(ruled)
    for order in orders[:1] + orders[2:]:
        ladders.result(clean, *order)
    tallies = ("rating", "matches", "wins", "draws", "losses")
    assert list(ruled.members.order_by("player").values_list(*tallies)) == [
        pytest.approx(row) for row in clean.members.order_by("player").values_list(*tallies)
    ]
    ladders.assert_sound(ruled)


def test_a_voiding_tells_its_players_and_whoever_it_moves_and_leaves_a_row(
    ladder, ada, bo, cy, dee, boss
):
    ladders.result(ladder, dee, boss)
    match = ladders.result(ladder, ada, bo)
    ladders.result(ladder, cy, ada)
    void(ladder, match, boss)
    ladders.tend(ladder)
    assert ladders.ratings(ladder, ada, bo, cy) == [1480, 1500, 1520]
    assert "was voided. It no longer changes anybody’s rating. Shared hands" in ladders.news(bo)[0]
    assert "Yours went from 1521.2 to 1520.0" in ladders.news(cy)[0]
    assert ladders.news(dee) == []
    assert not ladders.member(ladder, bo).listed
    row, keys = ladder.log.last(), [str(ada.pk), str(bo.pk)]
    assert (row.by, row.act, row.match_id, row.reason) == (boss, "void", match.pk, "Shared hands")
    assert (row.before, row.after) == (dict(zip(keys, [1, 2], strict=True)), {})


def test_a_void_result_can_count_again_even_as_a_draw(ladder, ada, bo, boss):
    match = ladders.result(ladder, ada, bo)
    void(ladder, match, boss)
    ladders.tend(ladder)
    correct(ladder, match, boss, {ada: 2, bo: 2})
    ladders.tend(ladder)
    assert list(ladder.members.values_list("rating", "draws", "listed")) == [(1500, 1, True)] * 2
    ladders.assert_sound(ladder)


def test_a_match_that_ends_during_a_replay_waits_for_it(ladder, ada, bo, boss):
    void(ladder, ladders.result(ladder, ada, bo), boss)
    later = ladders.result(ladder, bo, ada)
    assert not Entry.objects.filter(result=later.pk).exists()
    replay.bring_up_to_date(ladder.pk, timezone.now())
    ladders.assert_sound(ladder)
    ladders.tend(ladder)
    assert ladders.ratings(ladder, ada, bo) == [1480, 1520]


@pytest.mark.parametrize("reader", [replay, verify])
def test_a_reckoning_that_a_later_ruling_overtakes_starts_again(
    ladder, ada, bo, cy, boss, monkeypatch, reader
):
    first, second, _ = [ladders.result(ladder, *pair) for pair in ((ada, bo), (bo, cy), (cy, ada))]
    waiting = [second]

    def overtaken(ladder_as_read):
        recount = Recount(ladder_as_read)
        if waiting:
            void(ladder, waiting.pop(), boss)
            replay.bring_up_to_date(ladder.pk, timezone.now())
        return recount

    monkeypatch.setattr(reader, "Recount", overtaken)
    void(ladder, first, boss)
    replay.bring_up_to_date(ladder.pk, timezone.now())
    ladders.assert_sound(ladder)
    assert ladders.ratings(ladder, ada, bo, cy) == [1480, 1500, 1520]
    assert ladder.entries.order_by("pk").last().before == 1500


def test_only_the_ladders_own_organiser_rules_and_only_with_a_reason(ladder, ada, bo, boss):
    match, rival = ladders.result(ladder, ada, bo), Player.objects.create(is_organiser=True)
    for outsider in (ada, rival):
        with pytest.raises(Forbidden, match="Only this ladder’s organiser"):
            void(ladder, match, outsider)
    with pytest.raises(InvalidInput, match="not on this ladder"):
        void(ladders.club(rival, name="Rivals"), match, rival)
    with pytest.raises(InvalidInput, match="Give a reason"):
        void(ladder, match, boss, " ")
    with pytest.raises(InvalidInput, match="already count"):
        correct(ladder, match, boss, {ada: 1, bo: 2})
    assert RatedMatch.objects.get().state == "counted"


@pytest.mark.parametrize(
    ("rows", "change", "report"),
    [
        (
            Member.objects.filter(player__username="bo"),
            {"rating": 1481},
            "bo’s rating is stored as 1481",
        ),
        (Member.objects.all(), {"wins": 5}, "ada’s wins is stored as 5, but replays as 1"),
        (Entry.objects.all(), {"change": F("change") + 0.001}, "ada’s entry for match"),
        (Entry.objects.all(), {"place": 1}, "other places in the ledger than at the table"),
        (RatedMatch.objects.all(), {"state": "void"}, "void, but nobody ruled so"),
        (RatedMatch.objects.all(), {"state": "unsettled"}, "finished, but not in the ledger"),
        (Ladder.objects.filter(slug="the-club"), {"headcounts": {}}, "headcounts"),
    ],
)
def test_verify_names_a_changed_rating(ladder, ada, bo, capsys, rows, change, report):
    ladders.result(ladder, ada, bo)
    call_command("verify")
    assert "Every rating is as its results give" in capsys.readouterr().out
    rows.update(**change)
    with pytest.raises(CommandError, match=r"1 of \d ladders differ"):
        call_command("verify")
    assert report in capsys.readouterr().out
