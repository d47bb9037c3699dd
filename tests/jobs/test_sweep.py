import random
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.jobs import bot_turns, match_events, sweep
from games.matches import agreements, heartbeat, orders, presence, turns, vacations
from games.matches.models import Event, Match, Offer, Presence
from games.notifications import actions as notices
from games.notifications.models import Notice
from tests.support import tables

pytestmark = pytest.mark.on_postgres

SECOND = timedelta(seconds=1)


def status(match):
    return Match.objects.get(pk=match.pk).status


def bots_turn(player):
    match = tables.start(player, bots=["easy"])
    if not match.waits_for_bot:
        tables.play(match, "1x3")
    return match


def test_nobody_is_timed_out_early(ada, bo):
    match = tables.start(ada, bo)
    tables.sweep_at(match.deadline - SECOND)
    assert status(match) == "playing"
    tables.sweep_at(match.deadline)
    assert status(match) == "aborted"


def test_a_match_that_raises_is_postponed_and_blocks_no_other(ada, bo, caplog):
    broken, sound = tables.start(ada, bo), tables.start(ada, bo)
    Match.objects.filter(pk=broken.pk).update(game="chess")
    tables.sweep_at(sound.deadline)
    assert (status(broken), status(sound)) == ("playing", "aborted")
    assert f"Match {broken.pk} failed" in caplog.text
    Match.objects.filter(pk=broken.pk).update(game="poker")
    tables.sweep_at(sound.deadline + sweep.LEASE)
    assert status(broken) == "aborted"


def name_no_seat(match):
    match.events.update(kind=Event.Kind.TIMEOUT, seat=9)


def make_unreadable(match):
    never = {"sqlite": "2026-13-45 00:00:00", "postgresql": "infinity"}[connection.vendor]
    with connection.cursor() as cursor:
        cursor.execute("UPDATE matches_match SET created_at = %s WHERE id = %s", [never, match.pk])


@pytest.mark.parametrize("spoil", [name_no_seat, make_unreadable])
def test_an_event_that_raises_is_postponed_and_blocks_no_other(ada, bo, caplog, spoil):
    broken, sound, later = tables.start(ada, bo), tables.start(ada, bo), timezone.now() + 5 * SECOND
    broken.events.exclude(version=1).delete()
    spoil(broken)
    tables.sweep_at(later)
    waiting = Event.objects.exclude(due_at=None).get()
    assert (waiting.match_id, waiting.due_at) == (broken.pk, later + sweep.LEASE)
    assert "A batch of events failed" in caplog.text
    assert f"Event {waiting.pk} failed" in caplog.text
    assert Notice.objects.filter(match=sound, kind=Notice.Kind.STARTED).count() == 2


def test_an_event_whose_task_was_lost_is_followed_once(ada, bo):
    match = tables.start(ada, bo)
    tables.sweep_at(timezone.now() + 5 * SECOND)
    assert not Event.objects.filter(due_at__isnull=False).exists()
    match.events.update(due_at=timezone.now())
    match_events.follow(match.events.get(version=1).pk, timezone.now())
    kinds = sorted(Notice.objects.values_list("kind", flat=True))
    assert kinds == ["low_time", "started", "started", "your_turn"]


def test_a_late_bot_is_woken_and_not_timed_out(ada, django_capture_on_commit_callbacks):
    match = bots_turn(ada)
    match.events.update(due_at=None)
    with django_capture_on_commit_callbacks() as woken:
        tables.let_time_run_out(match)
    assert match.waits_for_bot
    assert [callback.args for callback in woken] == [("games.jobs.tasks.move_bot", (match.pk,))]


def test_a_bot_moves_only_on_its_turn(ada):
    match = tables.start(ada, game="duel", bots=["easy"])
    before = match.version + match.waits_for_bot
    for _ in range(3):
        bot_turns.take_turn(match.pk, timezone.now(), random.Random(0))
    match.refresh_from_db()
    assert (match.version, match.turn_player) == (before, ada)


def test_presence_lapses_if_its_process_dies(ada, bo):
    match, now = tables.start(ada, bo), timezone.now()
    presence.renew("socket", match.pk, ada, now)
    assert presence.present_keys(match.pk, now + 100 * SECOND) == {ada.pk}
    assert presence.present_keys(match.pk, now + 200 * SECOND) == set()
    tables.sweep_at(now + 200 * SECOND)
    assert not Presence.objects.exists()


def test_bots_left_to_themselves_queue_apart(ada, django_capture_on_commit_callbacks):
    match = tables.start(ada, bots=["easy", "easy"])
    turns.resign(match.pk, ada, timezone.now())
    with django_capture_on_commit_callbacks() as woken:
        match_events.follow(match.events.get(version=2).pk, timezone.now())
    assert [callback.args[0] for callback in woken] == ["games.jobs.tasks.move_unawaited_bot"]


def test_only_a_move_that_calls_for_more_than_notices_wakes_a_task(
    ada, bo, django_capture_on_commit_callbacks
):
    def wakes_a_task(change):
        with django_capture_on_commit_callbacks() as callbacks:
            change()
        return any(
            "games.jobs.tasks.follow_event" in getattr(each, "args", ()) for each in callbacks
        )

    match = tables.start(ada, bo)
    assert not wakes_a_task(lambda: tables.play(match, "1x3"))
    waiting = ada if match.turn_player == bo else bo
    orders.set_order(match.pk, waiting, 1, "anything", "")
    assert wakes_a_task(lambda: tables.play(match, "1x4"))
    assert not wakes_a_task(lambda: turns.resign(match.pk, ada, timezone.now()))

    rated = tables.start(ada, bo)
    Match.objects.filter(pk=rated.pk).update(rated=True)
    assert wakes_a_task(lambda: turns.resign(rated.pk, ada, timezone.now()))

    with_bot = tables.start(ada, bots=["easy"])
    if with_bot.waits_for_bot:
        turns.move_for_seat(with_bot.pk, with_bot.turn, 1, "1x3", timezone.now())
        with_bot.refresh_from_db()
    assert wakes_a_task(lambda: tables.play(with_bot, "1x4"))


def test_a_backlog_of_events_delays_no_deadline(ada, bo, monkeypatch):
    match = tables.start(ada, bo)
    early = match.deadline - SECOND
    event = {"match": match, "version": 1, "kind": "clock", "at": early, "due_at": early}
    Event.objects.bulk_create(Event(**event) for _ in range(120))
    seen, schedule_for = [], notices.schedule_for

    def act_as_the_site_comes_up(*args):
        heartbeat.renew(lambda: match.deadline)
        seen.append(status(match))
        schedule_for(*args)

    monkeypatch.setattr(notices, "schedule_for", act_as_the_site_comes_up)
    sweep.run(lambda: match.deadline if seen else early)
    assert (seen[0], seen[60]) == ("playing", "aborted")


def test_a_batch_of_moves_takes_as_many_queries_as_one(ada, bo):
    def queries_to_follow(count):
        matches = [tables.start(ada, bo) for _ in range(count)]
        tables.sweep_at(timezone.now() + 5 * SECOND)
        for match in matches:
            tables.play(match, "1x3")
        with CaptureQueriesContext(connection) as queries:
            sweep.run(timezone.now)
        for match in matches:
            told = Notice.objects.filter(match=match, version=2, player=match.turn_player)
            assert sorted(told.values_list("kind", flat=True)) == ["low_time", "your_turn"]
        return len(queries)

    assert queries_to_follow(1) == queries_to_follow(4)


def test_a_move_made_during_a_sweep_that_has_caught_up_waits_for_the_next(ada, bo, monkeypatch):
    match, later = tables.start(ada, bo), timezone.now() + 60 * SECOND
    follow_together = match_events.follow_together

    def follow_and_move(*args):
        follow_together(*args)
        monkeypatch.setattr(match_events, "follow_together", follow_together)
        tables.play(match, "1x3")

    monkeypatch.setattr(match_events, "follow_together", follow_and_move)
    waiting = Event.objects.exclude(due_at=None).values_list("version", flat=True)
    for left in ([2], []):
        tables.sweep_at(later)
        assert list(waiting.all()) == left


def test_an_offer_is_left_alone_once_its_match_is_over(ada, bo):
    match = tables.start(ada, bo)
    tables.play(match, "1x3", "1x4")
    agreements.propose(match.pk, ada, Offer.Kind.CALL_OFF, None, timezone.now())
    expires_at = Offer.objects.get().expires_at
    turns.resign(match.pk, bo, timezone.now())
    tables.sweep_at(timezone.now() + 5 * SECOND)
    assert (status(match), Offer.objects.get().expires_at) == ("finished", expires_at)


def test_notices_that_two_batches_can_share_are_added_in_one_order(ada, bo, cy, dee):
    matches = [tables.start(ada, bo), tables.start(cy, dee)]
    for match in matches:
        vacations.start_in_place_of_timeout(match.turn_player, timezone.now())

    def added_for(batch):
        Notice.objects.all().delete()
        notices.schedule_for_turns(batch)
        return list(Notice.objects.order_by("pk").values_list("kind", "player"))

    added = added_for(matches)
    assert added == added_for(matches[::-1])
    # These belong to no match, so batches of other matches can hold them too.
    assert added[-2:] == [("vacation", match.turn_player_id) for match in matches]


def test_of_quick_moves_only_the_last_is_followed(ada, bo):
    match = tables.start(ada, bo)
    tables.sweep_at(timezone.now() + 5 * SECOND)
    tables.play(match, "1x3", "call", "1x3")
    match_events.drop_overtaken(timezone.now())
    assert [event.version for event in Event.objects.exclude(due_at=None)] == [4]
    tables.sweep_at(timezone.now())
    told = Notice.objects.filter(kind=Notice.Kind.YOUR_TURN, version__gt=1)
    assert [(each.player, each.version) for each in told] == [(match.turn_player, 4)]


def test_an_overtaken_call_still_ends_its_rounds_offer(ada, bo):
    match = tables.start(ada, bo)
    agreements.propose(match.pk, ada, Offer.Kind.CALL_OFF, None, timezone.now())
    tables.play(match, "1x3", "call", "1x3")
    tables.sweep_at(timezone.now())
    assert match.offers.get().expires_at == match.events.get(kind=Event.Kind.CALL).at
