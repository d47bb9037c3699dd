import pytest

from accounts.models import AuditEntry
from games.engine.clocks import DAY, HOUR
from games.matches import agreements, officials, turns
from games.matches.errors import Forbidden, InvalidInput, NotPlaying, StaleVersion
from games.matches.models import Match, Offer
from games.matches.queries import standing_offer
from games.matches.replay import first_difference
from games.rules.errors import AlreadyOut
from tests.support import tables
from tests.support.times import NOON, at

PAUSE, RESUME, CALL_OFF = Offer.Kind.PAUSE, Offer.Kind.RESUME, Offer.Kind.CALL_OFF


@pytest.fixture
def match(ada, bo, cy):
    return tables.start(ada, bo, cy, now=NOON)


def answer(match, player, now, agrees=True):
    agreements.answer(match.pk, player, standing_offer(match.pk, now).pk, agrees, now)


def all_agree(match, kind, now, until=None):
    first, *others = tables.in_turn_order(match)
    agreements.propose(match.pk, first, kind, until, now)
    for other in others:
        answer(match, other, now)
    match.refresh_from_db()


def test_opponents_add_up_to_one_clock_to_one_turn(match):
    mover, second, third = tables.in_turn_order(match)
    agreements.give_time(match.pk, second, 1, 18 * HOUR, NOON)
    with pytest.raises(InvalidInput, match="up to 6 hours"):
        agreements.give_time(match.pk, third, 1, 7 * HOUR, NOON)
    agreements.give_time(match.pk, third, 1, 6 * HOUR, NOON)
    with pytest.raises(InvalidInput, match="already been given a whole clock"):
        agreements.give_time(match.pk, third, 1, 1, NOON)
    with pytest.raises(Forbidden):
        agreements.give_time(match.pk, mover, 1, 1, NOON)
    assert tables.deadline(match) == at(days=2)
    tables.play(match, "1x3", now=NOON)
    assert (match.version, tables.deadline(match)) == (2, at(days=1))
    with pytest.raises(StaleVersion):
        agreements.give_time(match.pk, third, 1, 1, NOON)


def test_a_pause_waits_for_everyone_and_one_no_ends_the_offer(match):
    first, second, third = tables.in_turn_order(match)
    agreements.propose(match.pk, first, PAUSE, None, NOON)
    offer = standing_offer(match.pk, NOON)
    answer(match, second, NOON)
    answer(match, second, NOON)
    assert tables.deadline(match) == at(days=1)
    answer(match, third, NOON, agrees=False)
    agreements.propose(match.pk, second, CALL_OFF, None, NOON)
    with pytest.raises(NotPlaying, match="no longer stands"):
        agreements.answer(match.pk, third, offer.pk, True, NOON)


def test_any_player_ends_a_pause_without_a_date(match):
    all_agree(match, PAUSE, at(hours=23))
    for day in range(1, 60, 7):
        tables.sweep_at(at(days=day))
    agreements.propose(match.pk, tables.in_turn_order(match)[2], RESUME, None, at(days=60))
    match.refresh_from_db()
    assert (match.version, match.deadline, match.due_at) == (1, at(days=61), at(days=61))


@pytest.mark.parametrize(("away", "notice"), [(0.1, 0.1), (27, 24)])
def test_on_a_short_clock_the_others_get_time_to_come_back(ada, bo, away, notice):
    match = tables.start(ada, bo, seconds_per_move=900, now=NOON)
    mover, other = tables.in_turn_order(match)
    all_agree(match, PAUSE, NOON)
    agreements.propose(match.pk, other, RESUME, None, at(hours=away))
    assert tables.deadline(match) == at(hours=away + notice, minutes=15)
    answer(match, mover, at(hours=away, minutes=1))
    assert tables.deadline(match) == at(hours=away, minutes=16)


def test_an_offer_takes_effect_when_its_last_holdout_goes_out(match, ada, bo, cy):
    agreements.propose(match.pk, ada, PAUSE, at(days=5), NOON)
    answer(match, bo, NOON)
    turns.resign(match.pk, cy, NOON)
    tables.sweep_at(at(seconds=3))
    assert tables.deadline(match) == at(days=6)


def test_players_cannot_undo_an_officials_pause(match, ada, cy):
    officials.pause(match.pk, cy, "In hospital", NOON)
    with pytest.raises(Forbidden, match="only an organiser can resume"):
        agreements.propose(match.pk, ada, RESUME, None, at(hours=1))
    with pytest.raises(InvalidInput, match="already paused"):
        agreements.propose(match.pk, ada, PAUSE, None, at(hours=1))


def test_offers_and_gifts_are_limited(match):
    giver = tables.in_turn_order(match)[1]
    for _ in range(agreements.MOST_ACTS_A_TURN):
        agreements.give_time(match.pk, giver, 1, 1, NOON)
    with pytest.raises(InvalidInput, match="You have made 20"):
        agreements.propose(match.pk, giver, PAUSE, None, NOON)


def test_a_pause_until_a_date_ends_early_only_if_all_agree(match):
    all_agree(match, PAUSE, NOON, until=at(days=10))
    first, second, third = tables.in_turn_order(match)
    tables.play(match, "1x3", now=at(days=1))
    agreements.propose(match.pk, first, RESUME, None, at(days=2))
    answer(match, second, at(days=2))
    assert tables.deadline(match) == at(days=11)
    answer(match, third, at(days=3))
    assert tables.deadline(match) == at(days=4)


@pytest.mark.parametrize("until", [NOON, at(days=366)])
def test_a_pause_ends_within_a_year(match, ada, until):
    with pytest.raises(InvalidInput, match="within 365 days"):
        agreements.propose(match.pk, ada, PAUSE, until, NOON)


def test_calling_off_places_nobody_shows_nothing_and_replays(match, ada):
    tables.play(match, "1x3", "call", "1x3", now=NOON)
    all_agree(match, CALL_OFF, NOON)
    view = tables.view(match, ada)
    assert (match.status, match.outcome, match.version) == ("aborted", "called_off", 5)
    assert (view.round, view.last_round.number, view.table.placings) == (None, 1, [])
    assert (match.due_at, first_difference(match.pk)) == (None, None)
    Match.objects.update(version=4)
    assert "the version" in first_difference(match.pk)


def test_an_offer_to_call_off_lapses_with_its_round(match, ada):
    agreements.propose(match.pk, ada, CALL_OFF, None, NOON)
    tables.play(match, "1x3", now=NOON)
    assert standing_offer(match.pk, NOON)
    tables.play(match, "call", now=NOON)
    assert standing_offer(match.pk, NOON) is None


def test_once_somebody_is_out_it_cannot_be_called_off_and_they_have_no_say(match, ada, bo, cy):
    turns.resign(match.pk, cy, NOON)
    with pytest.raises(InvalidInput, match="Somebody is out"):
        agreements.propose(match.pk, ada, CALL_OFF, None, NOON)
    with pytest.raises(AlreadyOut):
        agreements.propose(match.pk, cy, PAUSE, None, NOON)
    agreements.propose(match.pk, ada, PAUSE, at(days=3), NOON)
    answer(match, bo, NOON)
    assert tables.deadline(match) == at(days=4)


def test_bots_agree_to_anything(ada):
    match = tables.start(ada, bots=["easy"], now=NOON)
    agreements.propose(match.pk, ada, CALL_OFF, None, NOON)
    assert Match.objects.get().outcome == "called_off"


def test_a_stale_move_is_explained_whatever_else_happened_at_that_version(match):
    mover, _, third = tables.in_turn_order(match)
    tables.play(match, "1x3", now=NOON)
    agreements.give_time(match.pk, third, 2, 60, NOON)
    with pytest.raises(StaleVersion, match="already moved"):
        turns.move(match.pk, mover, 1, "1x3", NOON)


def test_in_a_refereed_match_only_officials_do_these_things(ada, bo, cy):
    match = tables.start(ada, bo, refereed=True, now=NOON)
    waiting = tables.in_turn_order(match)[1]
    with pytest.raises(Forbidden, match="only an organiser"):
        agreements.give_time(match.pk, waiting, 1, DAY, NOON)
    for kind in Offer.Kind:
        with pytest.raises(Forbidden, match="only an organiser"):
            agreements.propose(match.pk, waiting, kind, None, NOON)
    officials.add_time(match.pk, cy, "Illness", NOON)
    officials.pause(match.pk, cy, "Dispute", NOON)
    officials.resume(match.pk, cy, "Settled", at(days=5))
    assert tables.deadline(match) == at(days=7)
    officials.call_off(match.pk, cy, "Wrong pairing", at(days=6))
    first, *_, last = AuditEntry.objects.filter(by=cy, subject_key=match.pk).order_by("pk")
    assert (first.text, first.reason) == (
        "Added time: due 2027-07-02 12:00:00 UTC → due 2027-07-03 12:00:00 UTC",
        "Illness",
    )
    assert (last.text.endswith("→ no result"), last.reason) == (True, "Wrong pairing")


def test_while_the_site_is_paused_nobody_times_out(ada, bo, cy):
    before = tables.start(ada, bo, seconds_per_move=HOUR, now=NOON)
    officials.pause_site(cy, "Moving house", at(minutes=59))
    during = tables.start(ada, bo, seconds_per_move=HOUR, now=at(days=1))
    with pytest.raises(InvalidInput, match="already paused"):
        officials.pause_site(cy, "Again", at(days=1))
    tables.sweep_at(at(days=2))
    officials.resume_site(cy, "Moved", at(days=2, minutes=1))
    tables.sweep_at(at(days=3))
    assert tables.deadline(before) == tables.deadline(during) == at(days=3, minutes=1)
    tables.sweep_at(at(days=3, minutes=1))
    assert set(Match.objects.values_list("status", flat=True)) == {"aborted"}
    assert AuditEntry.objects.filter(by=cy).count() == 2
