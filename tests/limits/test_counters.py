"""In Redis if REDIS_URL names one, and else in the process."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from games.limits import keys, open_sockets, rates
from games.limits.rates import Rate
from games.matches.errors import TooMany

pytestmark = pytest.mark.both_databases

THREE_A_MINUTE = Rate("That is too many tries.", 3, 60)


def at(seconds):
    return datetime(2027, 1, 4, tzinfo=UTC) + timedelta(seconds=seconds)


def wait(seconds, who="ada", rate=THREE_A_MINUTE):
    try:
        rate.spend(who, at(seconds))
    except TooMany as refusal:
        return refusal.retry_after
    return 0


def test_an_allowance_returns_evenly_and_a_refusal_costs_nothing():
    assert [wait(0) for _ in range(5)] == [0, 0, 0, 20, 20]
    assert wait(0, "bo") == 0
    assert [wait(19.5), wait(20), wait(20)] == [1, 0, 20]
    assert [wait(1000) for _ in range(4)] == [0, 0, 0, 20]
    with pytest.raises(TooMany, match=r"That is too many tries\. Try again in 20 seconds\."):
        THREE_A_MINUTE.spend("ada", at(1000))


def test_giving_back_never_adds_to_a_full_allowance():
    for _ in range(5):
        THREE_A_MINUTE.give_back("ada", at(0))
    assert [wait(0) for _ in range(4)] == [0, 0, 0, 20]
    THREE_A_MINUTE.give_back("ada", at(0))
    assert [wait(0), wait(0)] == [0, 20]


def test_a_clock_that_is_set_back_locks_nobody_out():
    assert wait(86_400) == 0
    assert [wait(0), wait(20)] == [20, 0]


def test_parallel_calls_get_exactly_the_allowance():
    rate = Rate("That is too many tries.", 50, 3600)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: wait(0, rate=rate), range(120))).count(0) == 50


def test_the_process_remembers_only_so_many(settings, monkeypatch):
    settings.REDIS_URL = None
    monkeypatch.setattr(rates._local_buckets, "_max_entries", 3)
    rates._local_buckets.clear()
    waits = [(wait(0), wait(0, f"passer-by-{number}"))[0] for number in range(6)]
    assert (waits, len(rates._local_buckets._cache)) == ([0, 0, 0, 20, 20, 20], 3)


def test_nothing_is_counted_while_limits_are_off(settings):
    settings.RATE_LIMITS = False
    assert {wait(0) for _ in range(10)} == {0}
    assert open_sockets.take("ada", "tab", 0, at(0)) is None


def test_a_slot_that_is_given_up_can_be_taken():
    first, _ = (open_sockets.take("ada", tab, 2, at(0)) for tab in "12")
    with pytest.raises(TooMany, match="2 sockets open"):
        open_sockets.take("ada", "3", 2, at(0))
    assert open_sockets.take("bo", "4", 2, at(0))
    open_sockets.give_up(first)
    assert open_sockets.take("ada", "5", 2, at(0))


@pytest.mark.parametrize(
    ("address", "key"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("", "unknown"),
        ("whatever a header said", "unknown"),
    ],
)
def test_an_address_stands_for_its_household(address, key):
    assert keys.of_address(address) == key


def test_a_long_wait_is_rounded_up_to_the_minute():
    rate, now = Rate("That is too many.", 1, 3661), at(0)
    rate.spend("ada", now)
    with pytest.raises(TooMany, match="Try again in 1 hour 2 minutes"):
        rate.spend("ada", now)
