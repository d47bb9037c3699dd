"""From the start to the podium, with no organiser."""

import random
from itertools import count

import pytest

from accounts.models import Player
from games.engine import bots
from games.engine.clocks import DAY
from games.ladders.models import RatedMatch
from games.matches import officials, turns
from games.matches.models import Round
from games.tournaments import director, leaving, pairing_matches, starting
from liars.lib import broadcast
from tests.support import ladders, tables, tournaments
from tests.support.times import NOON, at


def play_by_the_rules(match, rng):
    while match.status == "playing":
        view = tables.view(match, match.turn_player).round
        tables.play(match, bots.choose_move("easy", match.set_up_game(), view, rng))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "stages", "settings"),
    [
        (2, {2}, {"format": "round_robin", "cycles": 2, "game": "duel"}),
        (3, {3}, {"format": "round_robin", "all_at_once": True, "rules": {"out_at": 3}}),
        (3, {2}, {"format": "swiss", "rules": {"out_at": 3, "wild_twos": False}}),
        (5, {2}, {"format": "swiss", "table_size": 3, "stage_count": 2, "rules": {"out_at": 3}}),
        (3, {2}, {"format": "knockout", "best_of": 3, "rules": {"out_at": 3}}),
        (6, {2}, {"format": "knockout", "table_size": 4, "rules": {"out_at": 3, "board": 3}}),
        (4, {4, 5}, {"format": "double_knockout", "rules": {"out_at": 3}}),
    ],
)
def test_each_format_is_played_to_its_end_through_the_turn_service(boss, players, stages, settings):
    field, rng = ladders.players(players), random.Random(0)
    cup = tournaments.start(boss, field, **settings)
    while matches := tournaments.running(cup):
        for match in matches:
            assert match.rules == cup.rules
            play_by_the_rules(match, rng)
        tournaments.run(cup)
    report = tournaments.report(cup)
    assert (report.status, report.standings[0].place, cup.due_at) == ("finished", 1, None)
    assert len(report.stages) in stages
    assert {table.decision for stage in report.stages for table in stage.tables} == {"played"}
    assert all(tournaments.news(player).count("it is over") == 1 for player in field)
    tournaments.assert_sound(cup)


def test_the_next_stage_waits_for_the_last_match_and_is_announced_once(ada, bo, cy, dee, boss):
    cup = tournaments.start(boss, [ada, bo, cy, dee])
    tournaments.beat(cup, ada, cy)
    assert tournaments.stages(cup) == [["ada cy", "bo dee"]]
    tournaments.beat(cup, dee, bo)
    assert tournaments.stages(cup)[1] == ["ada dee", "bo cy"]
    assert tournaments.news(cy) == ["you are entered", "stage 1 has begun", "stage 2 has begun"]
    tournaments.play_out(cup)
    assert tournaments.places(cup) == {"ada": 1, "dee": 2, "bo": 3, "cy": 4}
    assert [each.final_place for each in cup.entrants.all()] == [1, 3, 4, 2]


def test_all_the_stages_of_a_round_robin_can_start_at_once(ada, bo, cy, dee, boss):
    cup = tournaments.start(boss, [ada, bo, cy, dee], "round_robin", all_at_once=True)
    assert len(tournaments.running(cup)) == 6
    assert tournaments.news(ada) == ["you are entered", "stages 1 to 3 have begun"]


def test_a_series_ends_once_it_is_won(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], "knockout", best_of=5)
    for order in ((bo, ada), (ada, bo), (bo, ada), (bo, ada)):
        tournaments.beat(cup, *order)
    assert (cup.status, cup.pairing_matches.count()) == ("finished", 4)
    assert tournaments.places(cup) == {"bo": 1, "ada": 2}


def draw(cup):
    """As a Duel that ends level is stored."""
    (match,) = tournaments.running(cup)
    turns.resign(match.pk, match.turn_player, NOON)
    match.seats.update(place=1)
    tournaments.run(cup)


@pytest.mark.slow
def test_a_knockouts_draw_is_played_again_twice_and_then_goes_to_the_higher_seed(ada, bo, boss):
    cup = tournaments.start(boss, [bo, ada], "knockout", game="duel")
    for _ in range(3):
        draw(cup)
    assert tournaments.places(cup) == {"bo": 1, "ada": 2}
    swiss = tournaments.start(boss, [bo, ada], game="duel")
    draw(swiss)
    assert (tournaments.points(swiss), swiss.status) == ({"ada": 0.5, "bo": 0.5}, "finished")


def fail_to_show(cup, absent):
    match = tournaments.match_of(cup, absent)
    while match.turn_player != absent:
        tables.play(match, tables.view(match, match.turn_player).legal_moves[0], now=NOON)
    tables.let_time_run_out(match)
    return match


@pytest.mark.slow
def test_a_no_show_forfeits_unrated_and_a_second_withdraws(ada, bo, cy, dee, boss):
    ladder = ladders.site_ladder()
    cup = tournaments.start(boss, [ada, bo, cy, dee], "round_robin", now=NOON, ladder=ladder)
    for _ in range(2):
        assert cup.entrants.get(player=dee).status == "entered"
        (other,) = set(tournaments.running(cup)) - {tournaments.match_of(cup, dee)}
        ladders.end(other, *sorted(tournaments.seated(other), key=str))
        match = fail_to_show(cup, dee)
        tournaments.run(cup, max(at(days=2), match.ended_at))
        assert RatedMatch.objects.get(pk=match.pk).state == "unplayed"
    assert "Withdrew dee for never making a first move in 2 matches." in tournaments.logged(cup)
    tournaments.play_out(cup, at(days=3, seconds=1))
    assert tournaments.points(cup) == {"ada": 3, "bo": 2, "cy": 1, "dee": 0}
    assert [ladders.member(ladder, each).matches for each in (ada, bo, cy, dee)] == [2, 2, 2, 0]
    tournaments.assert_sound(cup)


def test_a_no_show_at_a_larger_table_counts_too(ada, bo, cy, boss):
    cup = tournaments.start(boss, [ada, bo, cy], now=NOON, table_size=3, most_no_shows=1)
    fail_to_show(cup, ada)
    tournaments.beat(cup, bo, cy, now=at(days=2))
    assert cup.entrants.get(player=ada).status == "withdrawn"
    assert tournaments.points(cup) == {"bo": 1, "cy": 0.5, "ada": 0}


@pytest.mark.slow
def test_leaving_a_match_that_one_has_moved_in_is_a_rated_loss(ada, bo, boss):
    ladder = ladders.site_ladder()
    for has_moved, rating in ((False, 1500), (True, 1480)):
        cup = tournaments.start(boss, [ada, bo], "knockout", ladder=ladder)
        (match,) = tournaments.running(cup)
        leaver, stayer = tables.in_turn_order(match)
        if has_moved:
            tables.play(match, "1x3")
        leaving.leave(cup.pk, leaver, "Too busy", NOON)
        tournaments.run(cup)
        assert tournaments.places(cup) == {stayer.username: 1, leaver.username: 2}
        assert ladders.ratings(ladder, leaver) == [rating]
        tournaments.assert_sound(cup)


def test_when_both_sides_withdraw_the_next_opponent_has_a_bye(ada, bo, cy, dee, boss):
    cup = tournaments.start(boss, [ada, bo, cy, dee], "knockout")
    for player in (ada, dee):
        leaving.withdraw(cup.pk, player, boss, "Both ill", NOON)
    tournaments.beat(cup, cy, bo)
    assert (tournaments.stages(cup)[1], cup.status) == (["cy"], "finished")
    assert tournaments.places(cup)["cy"] == 1


def test_with_nobody_left_it_is_cancelled(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], "round_robin", cycles=2)
    for player in (ada, bo):
        leaving.leave(cup.pk, player, "Bored", NOON)
    assert tournaments.run(cup).status == "cancelled"
    assert not tournaments.running(cup)


def test_a_match_that_an_admin_calls_off_is_dealt_again(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo])
    (first,) = tournaments.running(cup)
    officials.call_off(first.pk, boss, "A fault", NOON)
    (second,) = tournaments.running(tournaments.run(cup))
    assert tournaments.report(cup).stages[0].tables[0].matches == [second.pk]
    assert Round.objects.filter(match=second).count() == 1


def test_a_club_ladder_takes_its_tournaments_players_in_but_not_the_removed(ada, bo, cy, dee, boss):
    club = ladders.club(boss, by_invitation=True, drawn_only=True, clock=DAY)
    club.club.members.create(player=dee, status="removed", since=NOON)
    cup = tournaments.start(boss, [ada, bo, cy, dee], ladder=club)
    assert [match.rated for match in tournaments.running(cup)] == [True, False]
    tournaments.beat(cup, ada, cy)
    assert ladders.ratings(club, ada, cy) == [1520, 1480]


@pytest.mark.slow
def test_a_no_show_at_a_larger_table_forfeits_and_leaves_it_unrated(boss):
    field = ladders.players(6)
    cup = tournaments.start(boss, field, "knockout", table_size=3, ladder=ladders.site_ladder())
    for days in (1, 2):
        tables.sweep_at(at(days=days))
    first, second = tournaments.report(tournaments.run(cup, at(days=2))).stages
    assert [sorted(table.points) for table in first.tables] == [[0, 0, 1]] * 2
    assert [len(table.players) for table in second.tables] == [2]
    assert ladders.ratings(cup.ladder, *field) == [1500] * 6
    tournaments.assert_sound(cup)


def test_players_who_are_withdrawn_before_they_move_give_nobody_a_rating(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo, boss], table_size=3, ladder=ladders.site_ladder())
    for player in (ada, bo):
        leaving.withdraw(cup.pk, player, boss, "Mine now", NOON)
    assert tournaments.report(tournaments.run(cup)).stages[0].tables[0].forfeited == ["ada", "bo"]
    assert ladders.ratings(cup.ladder, ada, bo, boss) == [1500] * 3
    tournaments.assert_sound(cup)


def test_one_day_away_from_matches_that_run_side_by_side_is_one_no_show(ada, bo, cy, dee, boss):
    cup = tournaments.start(boss, [ada, bo, cy, dee], "round_robin", all_at_once=True)
    for match in tournaments.running(cup):
        if dee not in tournaments.seated(match):
            ladders.end(match, *tournaments.seated(match))
        elif match.turn_player != dee:
            tables.play(match, "1x3")
    tables.sweep_at(at(days=1))
    entrant = tournaments.run(cup, at(days=1)).entrants.get(player=dee)
    assert (entrant.status, entrant.no_shows.count()) == ("entered", 1)


def test_each_batch_of_matches_is_dealt_with_its_whole_clock(boss):
    cup = tournaments.create(boss, "round_robin", all_at_once=True)
    tournaments.add(cup, *ladders.players(6))
    starting.start(cup.pk, boss, NOON)
    seconds = count()
    director.advance(cup.pk, lambda: at(seconds=next(seconds)))
    assert len({match.turn_started_at for match in tournaments.running(cup)}) == 2


def test_players_hear_of_each_match_as_it_is_dealt_and_watchers_once_at_the_end(
    transactional_db, boss, monkeypatch
):
    async def send(message):
        heard.append(message["hint"]["kind"])

    def start_match(*args, usual=pairing_matches.start_drawn):
        heard.append("dealing")
        return usual(*args)

    tournament = tournaments.create(boss)
    tournaments.add(tournament, *(Player.objects.create_user(f"p{n}") for n in range(4)))
    heard = []
    monkeypatch.setattr(broadcast, "_send", send)
    monkeypatch.setattr(pairing_matches, "_MOST_STARTED_AT_ONCE", 1)
    monkeypatch.setattr(pairing_matches, "start_drawn", start_match)
    starting.start(tournament.pk, boss, NOON)
    director.advance(tournament.pk, lambda: NOON)
    assert heard == ["dealing", "play", "dealing", "play", "tournament"]
