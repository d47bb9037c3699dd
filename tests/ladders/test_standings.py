import random

import pytest

from accounts.models import Player
from games import player_actions
from games.ladders import members, organising, ranks, report, seeks, standings
from games.ladders.models import Member
from games.matches.models import Match
from tests.support import ladders, tables
from tests.support.times import NOON, at


def names(ladder):
    ladder.refresh_from_db()
    return [line.name for line in standings.page(ladder, 0, 100)]


@pytest.mark.django_db
def test_ranks_and_pages_agree_with_plain_sorting():
    ladder, rng = ladders.site_ladder(), random.Random(0)
    # Ties, the edges of bands, and ratings below zero.
    ratings = [rng.choice([1500, 1504, 1496, -3.5, rng.gauss(1500, 12)]) for _ in range(150)]
    players = Player.objects.bulk_create(Player(username=f"p{n}") for n in range(len(ratings)))
    rows = Member.objects.bulk_create(
        Member(ladder=ladder, player=player, rating=rating, listed=number % 10 > 0)
        for number, (player, rating) in enumerate(zip(players, ratings, strict=True))
    )
    ranks.recount_all(ladder)
    listed = sorted((row for row in rows if row.listed), key=lambda row: -row.rating)
    truth = [(1 + sum(o.rating > m.rating for o in listed), m.player.username) for m in listed]
    for offset in range(0, len(listed) + 7, 7):
        lines = standings.page(ladder, offset, 20)
        assert [(line.rank, line.name) for line in lines] == truth[offset : offset + 20]
    assert [(line.rank, line.name) for line in standings.whole_table(ladder)] == truth
    assert [ranks.ahead_of(ladder, member) for member in listed] == list(range(len(listed)))


@pytest.mark.slow
def test_a_line_has_the_record_the_trend_of_five_and_a_provisional_mark(ada, bo):
    ladder = ladders.site_ladder()
    for number in range(10):
        assert all(line.is_provisional for line in standings.page(ladder, 0, 2))
        ladders.result(ladder, *((ada, bo) if number != 2 else (bo, ada)), now=at(days=number))
        if number == 4:
            (five_ago,) = ladders.ratings(ladder, ada)
    line = standings.page(ladder, 0, 1)[0]
    assert (line.name, line.wins, line.draws, line.losses) == ("ada", 9, 0, 1)
    assert (line.is_provisional, line.last_played_at) == (False, at(days=9))
    assert line.trend == pytest.approx(line.rating - five_ago)


def test_the_idle_drop_off_keep_their_rating_and_return_by_playing(ada, bo, cy, boss):
    ladder = ladders.club(boss, idle_days=30, now=NOON)
    ladders.result(ladder, ada, bo, now=NOON)
    long_match = ladders.start(ladder, bo, cy, now=NOON)
    ladders.tend(ladder, at(days=29))
    assert names(ladder) == ["ada", "bo"]
    ladders.tend(ladder, at(days=30))
    assert names(ladder) == ["bo"], "Nobody is idle in the middle of a match."
    assert [(line.rank, line.rating) for line in standings.search(ladder, "AD")] == [(None, 1520)]
    ladders.end(long_match, bo, cy, now=at(days=31))
    ladders.result(ladder, ada, cy, now=at(days=32))
    assert names(ladder) == ["ada", "bo", "cy"]
    ladders.assert_sound(ladder)


def test_a_longer_allowance_brings_the_idle_back(ada, bo, boss):
    ladder = ladders.club(boss, idle_days=30, now=NOON)
    ladders.result(ladder, ada, bo, now=NOON)
    ladders.tend(ladder, at(days=40))
    organising.change(ladder.pk, {"idle_days": 60}, boss, "Summer", at(days=40))
    ladders.tend(ladder, at(days=40))
    assert names(ladder) == ["ada", "bo"]


def test_leaving_hides_a_rating_but_does_not_shed_it(ada, bo):
    ladder = ladders.site_ladder()
    ladders.result(ladder, ada, bo, now=NOON)
    player_actions.leave_ladder(ladder.pk, bo, NOON)
    assert (names(ladder), standings.search(ladder, "bo")) == (["ada"], [])
    members.join(ladder.pk, bo, NOON)
    assert (names(ladder), ladders.ratings(ladder, bo)) == (["ada", "bo"], [1480])


@pytest.mark.parametrize(
    ("start", "found"),
    [("a", ["a-b", "A_z", "azzz"]), ("a_", ["A_z"]), ("A-B", ["a-b"]), ("%", []), ("\0", [])],
)
def test_search_is_by_the_start_of_a_members_name(ada, start, found):
    ladder = ladders.site_ladder()
    for name in ("a-b", "A_z", "azzz", "ba"):
        members.join(ladder.pk, Player.objects.create_user(name), NOON)
    assert [line.name for line in standings.search(ladder, start)] == found


def pairs(ladder, now=NOON):
    ladder.refresh_from_db()
    return [(*pair.names, pair.meetings) for pair in report.suspicious_pairs(ladder, now)]


def hard_fought(ladder, *best_first):
    match = ladders.result(ladder, *best_first, now=NOON)
    Match.objects.filter(pk=match.pk).update(rounds_ended=6)


def test_the_report_lists_a_pair_who_play_mostly_each_other(ada, bo, cy, dee, boss):
    ladder = ladders.club(boss, now=NOON)
    for _ in range(5):
        hard_fought(ladder, ada, bo)
    assert pairs(ladder) == [], "They have nobody else to play."
    for pair in ((cy, dee), (cy, ada), (dee, boss), (boss, cy)):
        hard_fought(ladder, *pair)
    (pair,) = report.suspicious_pairs(ladder, NOON)
    assert (pair.names, pair.wins, pair.share) == (["ada", "bo"], [5, 0], 1)
    assert pair.points[1] == pytest.approx(ladders.ratings(ladder, bo)[0] - 1500)
    assert pairs(ladder, at(days=181)) == []


def test_the_report_lists_thrown_matches_unless_the_tables_were_drawn(ada, bo, boss):
    ladder = ladders.club(boss, now=NOON)
    for player in (ada, bo):
        seeks.keep_going(ladder.pk, player, 1, 2, ladder.seconds_per_move, NOON)
    ladders.tend(ladder, NOON)
    drawn = Match.objects.get()
    ladders.end(drawn, *tables.in_turn_order(drawn), now=NOON)
    for _ in range(3):
        assert pairs(ladder) == []
        ladders.result(ladder, ada, bo, now=NOON)
    assert pairs(ladder) == [("ada", "bo", 3)]
