"""Stage deadlines, adjudication and pauses."""

from datetime import time, timedelta

import pytest

from accounts.actions import create_scripted_player
from games.engine.clocks import DAY, HOUR, Reason
from games.matches import officials, orders, turns, vacations
from games.matches.errors import InvalidInput
from games.matches.models import ClockCredit, Seat
from games.matches.queries import awaiting_move
from games.notifications.models import Notice
from games.tournaments import director, organising, queries, timing
from games.tournaments.access import Outdated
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


@pytest.mark.parametrize(("ahead_hours", "stalled"), [(247, False), (248, True)])
def test_fewest_cards_wins_unless_a_whole_clock_slower(ada, bo, boss, ahead_hours, stalled):
    ladder = ladders.site_ladder()
    terms = {"ladder": ladder, "seconds_per_move": 7 * DAY, "stage_seconds": 14 * DAY}
    cup, match, ahead, behind = duel_of_paces(boss, ada, bo, ahead_hours, 80, **terms)
    cup.pairings.update(deadline=at(hours=ahead_hours + 81))
    director.notice_end_of(match.pk, NOON)
    assert tournaments.run(cup, at(hours=ahead_hours + 81, seconds=-1)).status == "playing"
    tournaments.run(cup, at(hours=ahead_hours + 81))
    winner, loser = (behind, ahead) if stalled else (ahead, behind)
    assert tournaments.points(cup) == {winner.username: 1, loser.username: 0}
    assert ("but stalled" in tournaments.logged(cup)[-2]) == stalled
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


def test_an_orders_delay_is_not_a_players_time_and_the_desk_cannot_tell(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], now=NOON)
    (match,) = tournaments.running(cup)
    schemer = tables.in_turn_order(match)[1]
    orders.set_order(match.pk, schemer, 1, "", "KK")
    tables.play(match, "1x3", now=NOON)
    tables.sweep_at(at(seconds=5))
    match.refresh_from_db()
    played_at = match.due_at
    tables.sweep_at(played_at)
    tables.play(match, "2xA", now=played_at)
    assert round(Seat.objects.get(player=schemer).seconds_taken) == 0
    (holdup,), _ = queries.holdups(cup, 1, played_at)
    assert abs(holdup.mean_seconds - (played_at - NOON).total_seconds()) < 1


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
    assert dict(match.seats.values_list("player__username", "place")) == {
        "ada": 3,
        "bo": 1,
        "cy": 1,
    }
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
        tournaments.extend(cup, DAY, " ", NOON)
    assert deadline(cup) is None
    tournaments.extend(cup, 3 * DAY, "Too slow", at(days=1))
    tournaments.extend(cup, DAY, "Holidays", at(days=2))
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
    tournaments.extend(cup, DAY, "Slow", NOON)
    tournaments.rule(cup, tournaments.pairing_of(cup, ada, 1), None)
    tournaments.extend(cup, DAY, "Slow", NOON)
    assert {each.deadline for each in cup.pairings.all()} == {at(days=2)}


def test_an_outage_moves_the_deadline_at_once(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], **TERMS)
    ClockCredit.objects.create(reason=Reason.OUTAGE, starts_at=at(days=1), ends_at=at(days=2))
    assert deadline(tournaments.run(cup, at(days=2))) == at(days=11)
    assert tournaments.logged(cup)[-1] == "The site was stopped, so deadlines are 1 day later."


def test_whoever_never_moved_does_not_beat_the_one_who_did(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], **TERMS)
    (match,) = tournaments.running(cup)
    opener, idle = tables.in_turn_order(match)
    tables.play(match, "1x3", now=at(days=4))
    vacations.start(idle, 14, at(days=5))
    tournaments.run(cup, at(days=10))
    assert tournaments.points(cup) == {opener.username: 1, idle.username: 0}
    assert f"{idle} 2nd (2 cards, but never moved)" in tournaments.logged(cup)[-2]


def test_no_deadline_is_set_nearer_than_one_clock(ada, bo, cy, dee, boss):
    cup = tournaments.start(boss, [ada, bo, cy, dee], now=NOON)
    with pytest.raises(InvalidInput, match="at least one move’s time, which is 1 day"):
        tournaments.extend(cup, DAY - 1, "Hurry", NOON)
    tournaments.extend(cup, DAY, "Hurry", NOON)
    tournaments.rule(cup, tournaments.pairing_of(cup, ada, 1), None, now=at(hours=23))
    assert tournaments.pairing_of(cup, ada, 1).deadline == at(hours=47)


def test_a_stale_desk_gives_no_deadline_or_time_to_what_came_next(ada, bo, cy, dee, boss):
    cup = tournaments.start(boss, [ada, bo, cy, dee], now=NOON)
    tournaments.extend(cup, 3 * DAY, "Slow", NOON)
    seen, match = timing.digest_of_deadline(cup), tournaments.running(cup)[0]
    mover = match.turn_player_id
    tables.play(match, "1x3", now=NOON)
    with pytest.raises(Outdated, match="has moved since"):
        timing.add_time(cup.pk, match.pairing_match.pairing_id, mover, boss, "Travelling", NOON)
    tournaments.favourites_win(cup, NOON)
    with pytest.raises(Outdated, match="has changed since"):
        timing.extend(cup.pk, DAY, seen, boss, "Holidays", NOON)
    assert (len(tournaments.stages(cup)), deadline(cup)) == (2, None)


def late_in_the_stage(boss, ada, bo):
    """On day 8 of 10, a turn begins whose own clock would run until day 13."""
    cup = tournaments.start(boss, [ada, bo], **TERMS)
    (match,) = tournaments.running(cup)
    tables.play(match, "1x3", now=at(days=4))
    run_at(at(days=5))
    tables.play(match, "1x4", now=at(days=8))
    return cup, match, *tables.in_turn_order(match)


def test_pages_and_the_api_show_the_stages_deadline_when_it_comes_first(
    ada, bo, boss, pages, api, time_machine
):
    _, match, mover, _ = late_in_the_stage(boss, ada, bo)
    time_machine.move_to(at(days=8), tick=False)
    casual = tables.start(mover, create_scripted_player("eve"), seconds_per_move=3 * DAY)
    if casual.turn_player != mover:
        tables.play(casual, "1x3")
    assert list(awaiting_move(mover)) == [match.pk, casual.pk]
    assert api(mover).get(f"/matches/{match.pk}").json()["deadline"] == "2027-07-11T12:00:00Z"
    vacations.start(mover, 7, at(days=8))
    assert "<strong>2 days</strong> <small>left" in pages(mover).get("/").text
    table = pages(mover).get(f"/m/{match.pk}").text
    assert "The stage ends on Sun 11 Jul, 12:00 UTC. If the match isn’t over" in table
    assert "Who wins a match that is unfinished at the deadline" in table


@pytest.mark.slow
def test_mail_gives_the_stages_deadline_and_warns_both_players_once(ada, bo, boss, mailbox):
    cup, _, mover, other = late_in_the_stage(boss, ada, bo)

    def mailed_at(moment):
        mailbox.mails.clear()
        tournaments.run(cup, moment)
        run_at(moment + timedelta(minutes=3))
        return {mail["To"]: f"{mail['Subject']} {plain_text(mail)}" for mail in mailbox.mails}

    (turn,) = mailed_at(at(days=8)).values()
    assert turn.startswith(f"[Your turn] Liar's Poker with {other}, in Winter Open")
    assert "The stage ends on Sunday 11 July, 12:00 UTC" in turn
    assert mailed_at(at(days=8, hours=23)) == {}
    warnings = mailed_at(at(days=9))
    assert warnings.keys() == {mover.email, other.email}
    assert warnings[other.email].startswith("[23 hours 57 minutes left in the stage]")

    start = at(days=9, hours=1)
    ClockCredit.objects.create(reason=Reason.OUTAGE, starts_at=start, ends_at=at(days=9, hours=2))
    assert mailed_at(at(days=9, hours=2)) == {}

    tournaments.extend(cup, 2 * DAY, "Holidays", at(days=9, hours=3))
    organising.change(cup.pk, {"name": "Spring Open"}, boss, "It ran late", at(days=9, hours=3))
    assert not any("left in the stage" in text for text in mailed_at(at(days=10)).values())
    again = mailed_at(at(days=11, hours=1))[other.email]
    assert f"left in the stage] Liar's Poker with {mover}, in Spring Open" in again


def test_a_paused_tournament_or_site_shows_no_stage_deadline(ada, bo, boss):
    cup, match, _, _ = late_in_the_stage(boss, ada, bo)
    officials.pause_site(boss, "Moving house", at(days=8))
    assert tables.view(match, ada).table.stage_deadline is None
    officials.resume_site(boss, "Moved", at(days=9))
    tournaments.run(cup, at(days=9))
    assert tables.deadline(match) == at(days=11)
    timing.pause(cup.pk, boss, "Storm", at(days=9))
    tournaments.run(cup, at(days=9))
    assert tables.view(match, ada).table.stage_deadline is None
