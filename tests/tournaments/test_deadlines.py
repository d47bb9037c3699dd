"""Stage deadlines, adjudication and pauses."""

from datetime import time

import pytest

from games.clocks import DAY, HOUR, Reason
from games.matches import officials, turns, vacations
from games.matches.errors import InvalidInput
from games.matches.models import ClockCredit, Seat
from games.notifications.models import Notice
from games.tournaments import director, timing
from tests.support import ladders, tables, tournaments
from tests.support.outbox import plain_text, run_at
from tests.support.times import NOON, at

TERMS = {"now": NOON, "stage_seconds": 10 * DAY, "seconds_per_move": 5 * DAY}


def duel_of_paces(boss, ada, bo, ahead_hours, behind_hours, **settings):
    """Two rounds, of which the second is still on. Who has fewer cards, and who more."""
    cup = tournaments.start(boss, [ada, bo], **TERMS | settings)
    (match,) = tournaments.running(cup)
    ahead, behind = tables.in_turn_order(match)
    tables.deal(match, "KS KH", "4C 7D")
    tables.play(match, "1xK", now=at(hours=ahead_hours))
    tables.play(match, "call", now=at(hours=ahead_hours + behind_hours))
    assert [Seat.objects.get(match=match, player=each).cards for each in (ahead, behind)] == [2, 3]
    return cup, match, ahead, behind


def deadline(cup):
    return tournaments.report(cup).stages[-1].tables[0].deadline


@pytest.mark.parametrize(("ahead_hours", "stalled"), [(159, False), (161, True)])
def test_fewest_cards_wins_unless_twice_as_slow(ada, bo, boss, ahead_hours, stalled):
    ladder = ladders.site_ladder()
    terms = {"ladder": ladder, "seconds_per_move": 7 * DAY, "stage_seconds": 14 * DAY}
    cup, match, ahead, behind = duel_of_paces(boss, ada, bo, ahead_hours, 80, **terms)
    cup.pairings.update(deadline=at(hours=ahead_hours + 81))
    director.notice_end_of(match.pk, NOON)
    assert tournaments.run(cup, at(hours=ahead_hours + 81, seconds=-1)).status == "playing"
    tournaments.run(cup, at(hours=ahead_hours + 81))
    winner, loser = (behind, ahead) if stalled else (ahead, behind)
    assert tournaments.points(cup) == {winner.username: 1, loser.username: 0}
    assert ("over twice the others’ time" in tournaments.logged(cup)[-2]) == stalled
    match.refresh_from_db()
    assert (match.outcome, tables.view(match, None).last_round.number) == ("adjudicated", 1)
    assert ladders.ratings(ladder, ada, bo) == [1500, 1500]
    tournaments.assert_sound(cup)


def test_sitting_on_the_last_turn_while_ahead_does_not_pay(ada, bo, boss):
    cup, match, ahead, behind = duel_of_paces(boss, ada, bo, 1, 1)
    while match.turn_player != ahead:
        tables.play(match, "1x3", now=at(hours=3))
    vacations.start(ahead, 14, at(hours=4))
    tournaments.run(cup, at(days=10))
    assert tournaments.points(cup) == {behind.username: 1, ahead.username: 0}


def test_quiet_hours_and_pauses_are_not_a_players_time(ada, bo, boss):
    for player in (ada, bo):
        player.quiet_from, player.quiet_until = time(22), time(8)
        player.save()
    cup = tournaments.start(boss, [ada, bo], now=NOON)
    (match,) = tournaments.running(cup)
    mover = match.turn_player
    officials.pause(match.pk, boss, "Lunch", at(hours=1))
    officials.resume(match.pk, boss, "Back", at(hours=3))
    tables.play(match, "1x3", now=at(hours=21))
    seat = match.seats.get(player=mover)
    assert (seat.seconds_taken, seat.turns_taken) == (9 * HOUR, 1)


def level_at_the_deadline(cup):
    for match in tournaments.running(cup):
        for step in range(1, match.seat_count + 1):
            move = tables.view(match, match.turn_player).legal_moves[0]
            tables.play(match, move, now=at(days=10 * step / (match.seat_count + 1)))
    return tournaments.run(cup, at(days=10))


@pytest.mark.parametrize("game", ["poker", "duel"])
def test_a_level_match_is_a_draw_but_in_a_knockout_goes_to_the_higher_seed(ada, bo, boss, game):
    swiss = level_at_the_deadline(tournaments.start(boss, [bo, ada], game=game, **TERMS))
    assert tournaments.points(swiss) == {"ada": 0.5, "bo": 0.5}
    cup = level_at_the_deadline(tournaments.start(boss, [bo, ada], "knockout", game=game, **TERMS))
    assert tournaments.places(cup) == {"bo": 1, "ada": 2}


def test_most_health_wins_a_duel(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], game="duel", **TERMS)
    Seat.objects.filter(player=ada).update(health=1)
    assert tournaments.points(level_at_the_deadline(cup)) == {"bo": 1, "ada": 0}


def test_games_won_come_before_the_running_match(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], "knockout", best_of=3, **TERMS)
    tournaments.beat(cup, bo, ada, now=NOON)
    Seat.objects.filter(player=bo, place=None).update(cards=4)
    assert tournaments.places(level_at_the_deadline(cup)) == {"bo": 1, "ada": 2}


def test_whoever_is_out_keeps_their_place_and_the_match_still_replays(ada, bo, cy, boss):
    cup = tournaments.start(boss, [ada, bo, cy], table_size=3, stage_count=1, **TERMS)
    (match,) = tournaments.running(cup)
    turns.resign(match.pk, ada, NOON)
    for days in (4, 8):
        match.refresh_from_db()
        tables.play(match, tables.view(match, match.turn_player).legal_moves[0], now=at(days=days))
    tournaments.run(cup, at(days=10))
    assert tournaments.points(cup) == {"bo": 0.75, "cy": 0.75, "ada": 0}
    assert not match.seats.exclude(place=None).exists()
    tournaments.assert_sound(cup)


def test_the_deadline_waits_for_an_outage_and_makes_up_for_it(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], **TERMS)
    tables.stay_up_until(at(days=9))
    director.advance(cup.pk, lambda: at(days=10, hours=1))
    assert tournaments.running(cup)
    ClockCredit.objects.create(reason=Reason.OUTAGE, starts_at=at(days=9), ends_at=at(days=11))
    tournaments.run(cup, at(days=11))
    assert (deadline(cup), cup.due_at) == (at(days=12), at(days=12))
    assert tournaments.run(cup, at(days=12)).status == "finished"


def test_a_deadline_is_extended_or_set_with_a_reason(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], now=NOON)
    with pytest.raises(InvalidInput, match="Give a reason"):
        timing.extend(cup.pk, DAY, boss, " ", NOON)
    assert deadline(cup) is None
    timing.extend(cup.pk, 3 * DAY, boss, "Too slow", at(days=1))
    timing.extend(cup.pk, DAY, boss, "Holidays", at(days=2))
    assert (deadline(cup), tournaments.run(cup, at(days=2)).due_at) == (at(days=5), at(days=5))
    assert tournaments.logged(cup)[-1] == "Extended the deadline by 1 day."
    assert tournaments.news(ada).count("a new deadline") == 2


def test_a_pause_stops_clocks_deadlines_and_the_next_stage(ada, bo, cy, dee, boss):
    cup = tournaments.start(boss, [ada, bo, cy, dee], **TERMS)
    timing.pause(cup.pk, boss, "Christmas", at(days=1))
    tournaments.run(cup, at(days=1))
    tables.sweep_at(at(days=20))
    assert len(tournaments.running(tournaments.run(cup, at(days=20)))) == 2
    timing.resume(cup.pk, boss, "New year", at(days=21))
    tournaments.run(cup, at(days=21))
    assert deadline(cup) == at(days=30)
    assert [tables.deadline(each) for each in tournaments.running(cup)] == [at(days=25)] * 2

    timing.pause(cup.pk, boss, "Easter", at(days=22))
    assert len(tournaments.stages(tournaments.favourites_win(cup, at(days=23)))) == 1
    timing.resume(cup.pk, boss, "Spring", at(days=24))
    assert deadline(tournaments.run(cup, at(days=24))) == at(days=34)


def test_a_nudge_goes_once_a_turn_and_not_after_the_move(ada, bo, cy, dee, boss, mailbox):
    cup = tournaments.start(boss, [ada, bo, cy, dee], now=NOON)
    run_at(at(hours=1))
    mailbox.mails.clear()
    slow, quick = tournaments.running(cup)
    for _ in range(2):
        timing.nudge(cup, [slow.pk, quick.pk], boss, at(hours=2))
    tables.play(quick, "1x3", now=at(hours=2))
    run_at(at(hours=3))
    nudged = [mail["To"] for mail in mailbox.mails if "asks you to move" in plain_text(mail)]
    assert nudged == [slow.turn_player.email]
    assert Notice.objects.filter(kind="nudge").count() == 2


def test_a_pause_holds_before_the_director_has_been_round(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo])
    timing.pause(cup.pk, boss, "Storm", at(hours=23))
    tables.sweep_at(at(hours=25))
    assert tournaments.running(cup)


def test_a_no_show_at_an_adjudicated_table_counts(ada, bo, cy, boss):
    terms = TERMS | {"table_size": 3, "most_no_shows": 1, "seconds_per_move": 5 * DAY}
    cup = tournaments.start(boss, [ada, bo, cy], **terms)
    absent = tournaments.running(cup)[0].turn_player
    tables.sweep_at(at(days=6))
    tournaments.run(cup, at(days=10))
    assert tournaments.report(cup).stages[0].tables[0].forfeited == [absent.username]
    assert cup.entrants.get(player=absent).status == "withdrawn"


def test_extending_reaches_a_restarted_table_that_had_no_deadline(ada, bo, cy, dee, boss):
    cup = tournaments.start(boss, [ada, bo, cy, dee])
    timing.extend(cup.pk, DAY, boss, "Slow", NOON)
    tournaments.rule(cup, tournaments.pairing_of(cup, ada, 1), None)
    timing.extend(cup.pk, DAY, boss, "Slow", NOON)
    assert {each.deadline for each in cup.pairings.all()} == {at(days=2)}


def test_an_outage_moves_the_deadline_at_once(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], **TERMS)
    ClockCredit.objects.create(reason=Reason.OUTAGE, starts_at=at(days=1), ends_at=at(days=2))
    assert deadline(tournaments.run(cup, at(days=2))) == at(days=11)
    assert tournaments.logged(cup)[-1] == "The site was stopped, so deadlines are 1 day later."
