import pytest

from games.jobs import sweep
from games.ladders import organising, queries, replay, rulings, standings
from games.ladders.models import Season
from games.matches.errors import InvalidInput
from tests.support import ladders
from tests.support.times import NOON, at

END = at(days=10)


@pytest.fixture
def ladder(boss):
    return ladders.club(boss, now=NOON, season_ends_at=END, season_pull=25)


def final_table(number=1):
    lines = standings.final_table(Season.objects.get(number=number))
    return [(line.rank, line.name, round(line.rating)) for line in lines]


def test_the_end_freezes_the_table_awards_trophies_and_pulls_ratings(ada, bo, cy, dee, boss):
    ladder = ladders.club(boss, seats=4, now=NOON, season_ends_at=END, season_pull=25)
    ladders.result(ladder, ada, bo, cy, dee, now=NOON)
    sweep.tend_ladders(lambda: at(days=10, seconds=-1))
    assert not Season.objects.exists()
    for _ in range(2):
        sweep.tend_ladders(lambda: END)
    assert final_table() == [(1, "ada", 1520), (2, "bo", 1507), (3, "cy", 1493), (4, "dee", 1480)]
    assert ladders.ratings(ladder, ada, bo, cy, dee) == pytest.approx([1515, 1505, 1495, 1485])
    assert [len(queries.trophies_of(each)) for each in (ada, bo, cy, dee)] == [1, 1, 1, 0]
    assert "You finished 2nd of 4, and take the silver trophy." in ladders.news(bo)[0]
    assert "no end date until you set one" in ladders.news(boss)[0]
    assert (ladders.member(ladder, ada).wins, ladders.member(ladder, ada).matches) == (0, 1)
    ladders.assert_sound(ladder)


def test_a_late_worker_still_puts_each_match_in_its_own_season(ladder, ada, bo, cy):
    before, after = (ladders.start(ladder, ada, each, now=NOON) for each in (bo, cy))
    ladders.end(before, ada, bo, now=at(days=10, seconds=-1))
    ladders.end(after, cy, ada, now=END)
    ladders.tend(ladder, at(days=12))
    assert final_table() == [(1, "ada", 1520), (2, "bo", 1480)]
    assert [entry.before for entry in after.rating.entries.order_by("place")] == [1500, 1515]
    ladders.assert_sound(ladder)


def test_a_ruling_on_a_past_season_changes_todays_ratings_and_not_its_table(ladder, ada, bo, boss):
    match = ladders.result(ladder, ada, bo, now=NOON)
    ladders.tend(ladder, END)
    places = {ada.pk: 2, bo.pk: 1}
    rulings.correct(ladder.pk, match.pk, places, boss, "Swapped", END)
    ladders.tend(ladder, END)
    assert ladders.ratings(ladder, ada, bo) == [1485, 1515]
    assert final_table() == [(1, "ada", 1520), (2, "bo", 1480)]
    ladders.assert_sound(ladder)


def test_nobody_keeps_a_title_by_sitting_still_and_equals_share_one(ladder, ada, bo, cy, dee, boss):
    for pair in ((ada, bo), (cy, dee)):
        ladders.result(ladder, *pair, now=NOON)
    ladders.tend(ladder, END)
    organising.change(ladder.pk, {"season_ends_at": at(days=20)}, boss, "Season two", END)
    ladders.result(ladder, bo, dee, now=at(days=11))
    ladders.tend(ladder, at(days=20))
    assert [line[:2] for line in final_table()] == [(1, "ada"), (1, "cy"), (3, "bo"), (3, "dee")]
    assert final_table(2) == [(1, "bo", 1505), (2, "dee", 1465)]


def test_an_end_that_has_passed_cannot_be_moved(ladder, boss):
    with pytest.raises(InvalidInput, match="has just ended"):
        organising.change(ladder.pk, {"season_ends_at": at(days=30)}, boss, "I am second", END)


@pytest.mark.parametrize("looks_at", [END, at(days=10, seconds=2)], ids=["prompt", "late"])
def test_the_table_leaves_out_the_idle_but_not_whoever_was_playing(ada, bo, cy, boss, looks_at):
    ladder = ladders.club(boss, now=NOON, season_ends_at=END, idle_days=7)
    match = ladders.result(ladder, ada, cy, now=NOON)
    ladders.result(ladder, ada, bo, now=NOON)
    long_match = ladders.start(ladder, ada, cy, now=NOON)
    rulings.void(ladder.pk, match.pk, boss, "Odd", at(days=8))
    replay.bring_up_to_date(ladder.pk, at(days=8))
    if looks_at > END:
        ladders.end(long_match, ada, cy, now=at(days=10, seconds=1))
    ladders.tend(ladder, looks_at)
    assert final_table() == [(1, "ada", 1520)]


def test_a_season_is_ended_at_once_and_only_once(ada, bo, boss, pages):
    ladder = ladders.club(boss)
    ladders.result(ladder, ada, bo)
    path, sent = f"/ladders/{ladder.slug}/desk/end-season", {"season": 1, "reason": "The party"}
    assert "Season 1 has ended." in pages(boss).post(path, sent, follow=True).text
    assert "Season 1 has already ended." in pages(boss).post(path, sent, follow=True).text
    final = ladder.seasons.get().standings.values_list("member__player__username", "rank")
    assert (dict(final), ladders.ratings(ladder, ada)) == ({"ada": 1, "bo": 2}, [1510])
    assert "ended season 1" in pages(boss).get(f"/ladders/{ladder.slug}/desk/log").text
    ladders.assert_sound(ladder)
