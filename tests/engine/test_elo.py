import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import elo
from games.engine.elo import Finisher

ratings = st.floats(500, 2500)
ks = st.sampled_from([20, 40])
finishers = st.builds(Finisher, ratings, ks, st.integers(1, 8))
tables = st.lists(finishers, min_size=2, max_size=8)

# The worked example of Wikipedia's "Elo rating system", taken from a quotation of it: a player
# rated 1613 plays five games at K = 32. The longer decimals are computed, not published.
WORKED_OPPONENTS = [1609, 1477, 1388, 1586, 1720]


def in_finishing_order(ratings, k):
    return [Finisher(rating, k, place) for place, rating in enumerate(ratings, 1)]


@pytest.mark.parametrize(
    ("ratings", "k", "changes"),
    [
        ([1500, 1500], 40, [20, -20]),
        ([1400, 1600], 20, [15.195, -15.195]),
        ([1500, 1500, 1500, 1500], 40, [20, 6.667, -6.667, -20]),
    ],
)
def test_the_changes_of_a_table(ratings, k, changes):
    assert elo.changes(in_finishing_order(ratings, k)) == pytest.approx(changes, abs=0.0005)


def test_the_expected_scores_of_the_worked_example():
    scores = [elo.expected(1613, theirs) for theirs in WORKED_OPPONENTS]
    assert [round(score, 2) for score in scores] == [0.51, 0.69, 0.79, 0.54, 0.35]
    assert scores == pytest.approx([0.505756, 0.6863, 0.785027, 0.538778, 0.350705], abs=1e-6)


@pytest.mark.parametrize(
    ("scores", "published", "computed"),
    [([0, 0.5, 1, 1, 0], 1601, 1601.2699), ([0, 0.5, 1, 1, 0.5], 1617, 1617.2699)],
)
def test_the_new_rating_of_the_worked_example(scores, published, computed):
    # Its K is not divided among the five opponents, so as one table it needs five times the K.
    me, place_for = Finisher(1613, 5 * 32, 2), {0: 1, 0.5: 2, 1: 3}
    others = [
        Finisher(rating, 32, place_for[score])
        for rating, score in zip(WORKED_OPPONENTS, scores, strict=True)
    ]
    after = me.rating + elo.changes([me, *others])[0]
    assert after == pytest.approx(computed, abs=0.0001)
    assert elo.shown(after) == published


def test_each_player_moves_by_their_own_k():
    assert elo.changes([Finisher(1500, 40, 1), Finisher(1500, 20, 2)]) == [20, -10]


def test_a_shared_place_costs_the_favourite():
    drawn = [Finisher(1400, 20, 1), Finisher(1600, 20, 1)]
    assert elo.changes(drawn) == pytest.approx([5.195, -5.195], abs=0.0005)


def test_k_is_40_for_the_first_30_matches_then_20():
    assert [elo.k_after(played) for played in range(32)] == [40] * 30 + [20] * 2


def test_a_rating_is_provisional_until_10_matches_are_played():
    assert [played for played in range(40) if elo.is_provisional(played)] == list(range(10))


@given(tables)
def test_the_points_from_each_opponent_add_up_to_the_change(table):
    me, *others = table
    shares = [elo.points_from(me, other, len(table)) for other in others]
    assert sum(shares) == pytest.approx(elo.changes(table)[0], abs=1e-9)


@given(tables, ks)
def test_changes_sum_to_zero_at_equal_k(table, k):
    assert sum(elo.changes([each._replace(k=k) for each in table])) == pytest.approx(0, abs=1e-9)


@given(tables)
def test_a_worse_place_never_gains_more(table):
    me, *others = table
    gains = [elo.changes([me._replace(place=place), *others])[0] for place in range(10)]
    assert gains == sorted(gains, reverse=True)
    assert gains[0] > 0 > gains[-1]
    assert gains[0] - gains[-1] == pytest.approx(me.k)


@given(tables)
def test_the_stake_for_a_place_is_the_change_that_it_brings(table):
    me, *others = table
    ahead = sum(other.place < me.place for other in others)
    level = sum(other.place == me.place for other in others)
    stake = elo.stake(me.rating, me.k, [other.rating for other in others], 1 + ahead + level / 2)
    assert stake == pytest.approx(elo.changes(table)[0], abs=1e-9)


@pytest.mark.parametrize(
    ("rating", "shown"), [(1500.49, 1500), (1500.5, 1501), (1501.5, 1502), (1499.51, 1500)]
)
def test_a_shown_rating_rounds_a_half_up(rating, shown):
    assert elo.shown(rating) == shown


@given(ratings, st.lists(st.floats(-40, 40), min_size=1, max_size=20))
def test_shown_changes_add_up_to_the_shown_rating(rating, changes):
    on_the_page = elo.shown(rating)
    for change in changes:
        on_the_page += elo.shown_change(rating, change)
        rating += change
        assert on_the_page == elo.shown(rating)


@pytest.mark.parametrize(
    ("rating", "per_cent", "change"),
    [(1700, 25, -50), (1300, 50, 100), (1700, 0, 0), (1700, 100, -200), (1500, 50, 0)],
)
def test_a_pull_goes_its_share_of_the_way_to_1500(rating, per_cent, change):
    assert elo.pull(rating, per_cent) == change


@given(ratings, ratings, st.integers(0, 100))
def test_a_pull_shrinks_every_lead_by_its_share(mine, theirs, per_cent):
    lead = mine + elo.pull(mine, per_cent) - theirs - elo.pull(theirs, per_cent)
    assert lead == pytest.approx((mine - theirs) * (1 - per_cent / 100), abs=1e-9)
