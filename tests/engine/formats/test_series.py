import pytest

from games.engine.formats.series import game_wins, series_winner


@pytest.mark.parametrize(
    ("results", "best_of", "winner"),
    [
        ([], 1, None),
        ([2], 1, 2),
        ([None, None], 1, None),
        ([None, None, 2], 1, 2),
        ([None, None, None], 1, 1),
        ([2, 1], 3, None),
        ([2, None, None, None, 2], 3, 2),
        ([2, 2, 2], 7, None),
    ],
)
def test_a_series_is_won_by_most_of_its_games(results, best_of, winner):
    assert series_winner(results, best_of, higher_seed=1) == winner


def test_each_game_has_its_own_two_replays():
    assert game_wins([None, None, 2, None, None], higher_seed=1) == {2: 1}
    assert game_wins([None] * 8, higher_seed=1) == {1: 2}
