"""One short run, whose evidence passes every check and, once doctored, fails each."""

from copy import deepcopy
from dataclasses import replace

import pytest

from tests.faults import checks, figures, stored
from tests.faults.record import Span
from tests.faults.run import Plan, run
from tests.faults.schedule import Kind, acts

pytestmark = pytest.mark.postgres

PLAN = Plan(
    seed=1,
    matches=12,
    cycles=1,
    players=4,
    tables=2,
    bot_tables=1,
    tournaments=1,
    stages=3,
    hurries=True,
)


@pytest.fixture(scope="module")
def evidence(stack, migrated_site):
    stack.postgres.load_copy_of(migrated_site.env["DATABASE_URL"])
    record, held = run(stack, PLAN)
    print(figures.table(record, held))
    return record, held


@pytest.mark.parametrize("check", checks.CHECKS)
def test_the_site_comes_through(evidence, check):
    assert list(check(*evidence)) == []


def test_the_run_had_every_kind_of_match_and_an_outage_longer_than_a_clock(evidence):
    record, held = evidence
    played = [held.matches[key] for key in record.played]
    has_bot = {any(not seat["username"] for seat in match["seats"]) for match in played}
    assert {match["game"] for match in played} == {"poker", "duel"}
    assert {match["rated"] for match in played} == has_bot == {True, False}
    assert any(
        match["times"][1] < down.start and down.start + match["seconds_per_move"] < down.end
        for match in (held.matches[key] for key in record.controls)
        for down in record.site_down
    )


def spare_beat(record, held):
    del record.faults[Kind.BEAT]


def lose_a_move(record, held):
    held.moves.remove(record.acknowledged[0])


def play_a_move_again(record, held):
    held.moves.append(record.acknowledged[0]._replace(version=1000))


def acknowledge_a_move_twice(record, held):
    record.acknowledged.append(record.acknowledged[0])


def leave_a_match_running(record, held):
    held.matches[record.played[0]]["ended_at"] = None


def enter_a_result_twice(record, held):
    held.entries.append({**held.entries[0], "change": 0})


def nudge_a_rating(record, held):
    held.members[0]["rating"] += 0.01


def begin_a_stage_twice(record, held):
    held.log_lines.append({"slug": record.tournaments[0]["id"], "text": "Stage 2 began."})


def count_a_win_twice(record, held):
    record.tournaments[0]["standings"][0]["points"] += 1


def deal_a_spare_match(record, held):
    held.matches[record.left[0]]["refereed"] = True


def lose_the_mail_that_was_in_flight(record, held):
    held.mails = [mail for mail in held.mails if mail.to != record.invited[0]]


def lose_the_mail_about_a_match(record, held):
    match = record.tournaments[0]["stages"][0]["tables"][0]["matches"][0]
    held.mails = [mail for mail in held.mails if match not in mail.text]


def give_no_time_back(record, held):
    times = held.matches[record.controls[0]]["times"]
    times[2] = times[1] + 12
    record.site_down = [Span(times[1] + 1, times[1] + 11)]


def time_nobody_out(record, held):
    held.moves = [move for move in held.moves if move.code != "timeout"]


def wait_for_redis(record, held):
    record.redis_down.append(Span(0, 5))
    record.move_times += [Span(0, 5)] * 3


def crash_a_request(record, held):
    record.retried.append("500")


@pytest.mark.parametrize(
    ("doctor", "check"),
    [
        (spare_beat, checks.every_fault_happened),
        (lose_a_move, checks.acknowledged_moves_are_there_once),
        (acknowledge_a_move_twice, checks.acknowledged_moves_are_there_once),
        (play_a_move_again, checks.no_move_is_there_unsent),
        (leave_a_match_running, checks.matches_end_and_replay),
        (enter_a_result_twice, checks.ratings_are_applied_once),
        (nudge_a_rating, checks.ratings_are_applied_once),
        (begin_a_stage_twice, checks.stages_are_applied_once),
        (count_a_win_twice, checks.stages_are_applied_once),
        (deal_a_spare_match, checks.stages_are_applied_once),
        (lose_the_mail_that_was_in_flight, checks.due_notices_are_sent),
        (lose_the_mail_about_a_match, checks.due_notices_are_sent),
        (give_no_time_back, checks.nobody_is_timed_out_for_an_outage),
        (time_nobody_out, checks.whoever_stays_away_is_timed_out),
        (wait_for_redis, checks.moves_are_quick_without_redis),
        (wait_for_redis, checks.no_move_takes_a_second_without_redis),
        (crash_a_request, checks.no_answer_is_a_500),
    ],
)
def test_a_check_fails_on_doctored_evidence(evidence, doctor, check):
    doctored = deepcopy(evidence)
    doctor(*doctored)
    assert list(check(*doctored))


def test_a_doctored_database_does_not_replay(stack, evidence):
    record, held = evidence
    match = record.acknowledged[0].match
    with stack.postgres.connect() as database:
        database.execute("UPDATE matches_seat SET place = 7 WHERE match_id = %s", [match])
    (problem,) = checks.matches_end_and_replay(record, replace(held, verdict=stored.verdict(stack)))
    assert match in problem


def test_the_schedule_follows_from_the_seed_and_each_cycle_has_every_fault():
    assert acts(7, cycles=3) == acts(7, cycles=3) != acts(8, cycles=3)
    for cycle in acts(7, cycles=3):
        assert sorted(fault.kind for act in cycle for fault in act.faults) == sorted(Kind)
