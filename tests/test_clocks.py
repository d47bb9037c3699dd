from datetime import UTC, datetime, timedelta

import pytest

from games import clocks

NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)


def test_the_warning_comes_at_four_fifths_of_the_clock():
    assert clocks.warning_time(NOON, 10 * clocks.HOUR) == NOON + timedelta(hours=8)
    assert clocks.deadline(NOON, 10 * clocks.HOUR) == NOON + timedelta(hours=10)


@pytest.mark.parametrize(
    ("seconds", "units", "words"),
    [
        (0, 2, "0 seconds"),
        (10, 4, "10 seconds"),
        (3600, 4, "1 hour"),
        (90_061, 4, "1 day 1 hour 1 minute 1 second"),
        (86_459, 2, "1 day"),
        (86_399, 2, "23 hours 59 minutes"),
        (1_209_600, 1, "14 days"),
    ],
)
def test_durations_in_words(seconds, units, words):
    assert clocks.in_words(seconds, units) == words
