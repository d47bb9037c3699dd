"""What an organiser does when things go wrong."""

import pytest

from accounts.models import Player
from games import player_actions
from games.engine.clocks import DAY
from games.ladders.models import RatedMatch
from games.matches.errors import Forbidden, InvalidInput
from games.matches.queries import record_of
from games.notifications.models import Notice
from games.tournaments import (
    byes,
    ending,
    entries,
    leaving,
    queries,
    rulings,
    snapshot,
    stages,
    timing,
)
from games.tournaments.access import Outdated, WrongTime
from games.tournaments.effects import preview
from tests.support import ladders, tables, tournaments
from tests.support.times import NOON, at
from tests.support.tournaments import pairing_of


@pytest.fixture
def four(ada, bo, cy, dee):
    return [ada, bo, cy, dee]


def test_pairings_under_review_are_private_until_published(four, ada, bo, cy, dee, boss):
    cup = tournaments.start(boss, four, reviews_pairings=True)
    assert (tournaments.stages(cup), tournaments.running(cup)) == ([], [])
    assert tournaments.news(boss) == ["stage 1 awaits your review"]
    seen = stages.digest_of_drafts(cup)
    with pytest.raises(InvalidInput, match="different tables"):
        stages.swap(cup.pk, ada, cy, boss, "Family", NOON)
    stages.swap(cup.pk, cy, bo, boss, "Family", NOON)
    with pytest.raises(Outdated):
        stages.publish(cup.pk, seen, boss, NOON)
    stages.publish(cup.pk, stages.digest_of_drafts(cup), boss, NOON)
    assert tournaments.stages(tournaments.run(cup)) == [["ada bo", "cy dee"]]
    with pytest.raises(WrongTime):
        stages.swap(cup.pk, cy, bo, boss, "Family", NOON)

    tournaments.favourites_win(cup)
    stages.swap(cup.pk, cy, bo, boss, "Family", NOON)
    leaving.leave(cup.pk, dee, "Ill", NOON)
    assert tournaments.logged(cup)[-1].endswith(
        "paired afresh. Of its 2 swapped tables, 1 could be kept."
    )


def draft_of(cup):
    so_far = snapshot.read(tournaments.run(cup), with_drafts=True)
    tables = so_far.event.tables_in(so_far.event.last_stage)
    return sorted(" ".join(sorted(map(so_far.name, table.players))) for table in tables)


@pytest.mark.parametrize("kind", ["swiss", "knockout"])
def test_a_withdrawal_during_a_review_keeps_the_swaps(boss, kind):
    p = ladders.players(8)
    cup = tournaments.start(boss, p, kind, reviews_pairings=True)
    stages.swap(cup.pk, p[0], p[1], boss, "Family", NOON)
    chosen = {each for each in draft_of(cup) if "p00" in each or "p01" in each}
    leaving.leave(cup.pk, p[2], "Ill", NOON)
    assert tournaments.logged(cup)[-1].endswith("Its swaps are kept.")
    leaving.leave(cup.pk, p[3], "Ill too", NOON)
    assert chosen < set(draft_of(cup))
    stages.publish(cup.pk, None, boss, NOON)
    playing = [
        each
        for match in tournaments.running(tournaments.run(cup))
        for each in tournaments.seated(match)
    ]
    assert (len(playing), {p[2], p[3]} & set(playing)) == (6 if kind == "swiss" else 4, set())


def test_a_late_entry_during_a_review_gives_no_second_bye(four, ada, bo, boss):
    eve, fay = ladders.players(2)
    cup = tournaments.start(boss, [*four, eve], reviews_pairings=True)
    stages.swap(cup.pk, ada, eve, boss, "Away that week", NOON)
    assert draft_of(cup) == ["ada", "bo dee", "cy p00"]
    tournaments.add(cup, fay)
    assert ("cy p00" in draft_of(cup), len(draft_of(cup)), cup.has_lost_swaps) == (True, 3, True)


def test_a_round_robin_that_starts_at_once_is_reviewed_once(four, boss):
    cup = tournaments.start(boss, four, "round_robin", all_at_once=True, reviews_pairings=True)
    assert (len(cup.drafts), tournaments.running(cup)) == (3, [])
    stages.publish(cup.pk, None, boss, NOON)
    assert len(tournaments.running(tournaments.run(cup))) == 6


def test_half_point_byes(four, ada, bo, cy, dee, boss):
    cup = tournaments.start(boss, four, stage_count=3, half_point_byes=1)
    for stage in (1, 3):
        with pytest.raises(InvalidInput, match="has not begun and is not the last"):
            byes.request(cup.pk, ada, stage, "A wedding", NOON)
    byes.request(cup.pk, ada, 2, "A wedding", NOON)
    byes.request(cup.pk, bo, 2, "A wedding", NOON)
    byes.take_back(cup.pk, bo, 2, bo, NOON)
    with pytest.raises(Forbidden):
        byes.take_back(cup.pk, ada, 2, bo, NOON)
    byes.grant(cup.pk, dee, 2, boss, "Asked by phone", NOON)
    tournaments.favourites_win(cup)
    assert tournaments.stages(cup)[1] == ["ada", "bo cy", "dee"]
    assert tournaments.points(cup) == {"ada": 1.5, "bo": 1, "cy": 0, "dee": 0.5}


def test_a_late_entrant_to_a_swiss_can_be_given_the_stage_that_they_missed(four, dee, boss):
    cup = tournaments.start(boss, four[:3], stage_count=2)
    assert tournaments.add(cup, dee) == ["entered"]
    byes.grant(cup.pk, dee, 1, boss, "Our mistake", NOON)
    assert tournaments.points(cup)["dee"] == 0.5
    tournaments.favourites_win(cup)
    assert len(tournaments.running(cup)) == 2
    with pytest.raises(WrongTime, match="too late"):
        tournaments.add(cup, boss)


@pytest.mark.parametrize("all_at_once", [False, True])
def test_a_late_entrant_to_a_round_robin_meets_everyone(four, dee, boss, all_at_once):
    cup = tournaments.start(boss, four[:3], "round_robin", all_at_once=all_at_once)
    tournaments.add(cup, dee)
    tournaments.play_out(cup)
    assert tournaments.points(cup) == {"ada": 3, "bo": 2, "cy": 1, "dee": 0}


def test_a_late_entrant_to_a_knockout_takes_a_bye_if_there_is_one(four, ada, dee, boss):
    cup = tournaments.start(boss, four[:3], "knockout")
    tournaments.add(cup, dee)
    assert tournaments.stages(cup) == [["ada dee", "bo cy"]]
    assert tournaments.news(ada)[-1] == "your bye is gone"
    with pytest.raises(WrongTime, match="no place for boss"):
        tournaments.add(cup, boss)
    assert not cup.entrants.filter(player=boss).exists()
    assert tournaments.play_out(cup).status == "finished"


def test_somebody_who_withdrew_comes_back_with_their_points(four, ada, cy, boss):
    cup = tournaments.start(boss, four, stage_count=3)
    tournaments.beat(cup, cy, ada)
    leaving.leave(cup.pk, cy, "Ill", NOON)
    tournaments.favourites_win(cup)
    assert tournaments.add(cup, cy) == ["passed_over"]
    entries.let_back(cup.pk, cy, boss, "Better now", NOON)
    tournaments.favourites_win(cup)
    assert ["cy" in " ".join(stage) for stage in tournaments.stages(cup)] == [True, False, True]
    assert tournaments.points(cup)["cy"] == 1


def test_a_disqualification_after_the_end_passes_the_trophy_on(four, ada, bo, boss):
    cup = tournaments.play_out(tournaments.start(boss, four, "round_robin"))
    ended_at = cup.ended_at
    leaving.disqualify(cup.pk, ada, boss, "Two accounts", NOON)
    assert (tournaments.run(cup).status, cup.ended_at) == ("finished", ended_at)
    assert [each.final_place for each in cup.entrants.all()] == [None, 1, 2, 3]
    assert tournaments.news(bo)[-1] == "your place has changed"


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["swiss", "round_robin", "knockout", "double_knockout"])
def test_a_disqualification_after_the_end_can_be_undone(four, boss, kind):
    cup = tournaments.play_out(tournaments.start(boss, four, kind))
    before = [each.final_place for each in cup.entrants.all()]
    for player in (four[0], four[-1]):
        leaving.disqualify(cup.pk, player, boss, "Two accounts", NOON)
        assert tournaments.run(cup).entrants.get(player=player).final_place is None
        entries.let_back(cup.pk, player, boss, "They were twins", NOON)
        assert tournaments.run(cup).status == "finished"
        assert [each.final_place for each in cup.entrants.all()] == before


def test_a_withdrawal_in_the_last_stage_can_be_undone(four, ada, cy, boss, pages):
    cup = tournaments.start(boss, four, stage_count=1)
    leaving.withdraw(cup.pk, ada, boss, "The wrong ada", NOON)
    page = pages(boss).get(f"{tournaments.run(cup).get_absolute_url()}/desk/players/ada").text
    assert f'/{pairing_of(cup, ada, 1).pk}">have that table played again' in page
    entries.let_back(cup.pk, ada, boss, "Sorry", NOON)
    tournaments.beat(tournaments.run(cup), ada, cy)
    assert (cup.entrants.get(player=ada).status, tournaments.points(cup)["ada"]) == ("entered", 1)


def test_coming_back_restores_every_table_that_leaving_forfeited(four, ada, bo, boss):
    cup = tournaments.start(boss, four, "round_robin", all_at_once=True)
    leaving.withdraw(cup.pk, ada, boss, "The wrong ada", NOON)
    assert len(tournaments.running(tournaments.run(cup))) == 3
    entries.let_back(cup.pk, ada, boss, "Sorry", NOON)
    assert len(tournaments.running(tournaments.run(cup))) == 6
    assert (set(tournaments.points(cup).values()), record_of(bo)) == ({0}, (0, 0))
    assert tournaments.news(bo)[-1] == "your opponent is back"
    tournaments.assert_sound(cup)


def test_nobody_returns_to_a_bracket_that_would_owe_them_a_table(boss):
    p = ladders.players(8)
    cup = tournaments.start(boss, p, "knockout", table_size=4)
    first, second = (sorted(tournaments.seated(each), key=str) for each in tournaments.running(cup))
    tournaments.beat(cup, *first)
    leaving.leave(cup.pk, first[0], "Ill", NOON)
    tournaments.beat(cup, *second)
    with pytest.raises(WrongTime, match="has moved on without"):
        entries.let_back(cup.pk, first[0], boss, "Better", NOON)


def test_an_awarded_result_stops_the_match_unrated(four, ada, cy, boss):
    cup = tournaments.start(boss, four, ladder=ladders.site_ladder())
    match = tournaments.match_of(cup, ada)
    effects = tournaments.rule(cup, pairing_of(cup, ada, 1), {cy: 1, ada: 2})
    match.refresh_from_db()
    assert (effects.stopped_matches, match.outcome) == ([match.pk], "stopped")
    assert (tournaments.points(cup)["cy"], ladders.ratings(cup.ladder, cy)) == (1, [1500])
    assert tournaments.logged(cup)[-1] == (
        "Awarded table 1 of stage 1: ada and cy are still playing → cy beats ada."
    )
    assert not cup.pairing_matches.exclude(owed_ruling=None).exists()
    tournaments.assert_sound(cup)


def test_a_match_that_ends_just_after_an_award_is_not_rated(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], ladder=ladders.site_ladder())
    pairing, order = cup.pairings.get(), {bo.pk: 1, ada.pk: 2}
    digest = preview(cup, pairing.pk, order, boss).digest
    rulings.rule(cup.pk, pairing.pk, order, digest, boss, "Agreed", NOON)
    tournaments.beat(cup, ada, bo)
    assert tournaments.places(cup) == {"bo": 1, "ada": 2}
    assert ladders.ratings(cup.ladder, ada, bo) == [1500, 1500]


@pytest.mark.slow
def test_a_forfeit_can_be_played_again_with_a_whole_stages_time(four, ada, bo, cy, dee, boss):
    cup = tournaments.start(boss, four, now=NOON, stage_seconds=10 * DAY, stage_count=3)
    tournaments.rule(cup, pairing_of(cup, ada, 1), {ada: 1}, now=NOON)
    tournaments.favourites_win(cup, at(days=8))
    tournaments.rule(cup, pairing_of(cup, ada, 1), None, now=at(days=12))
    assert [pairing_of(cup, ada, n).deadline for n in (1, 2)] == [at(days=22), at(days=18)]
    for match in tournaments.running(cup)[:2]:
        ladders.end(match, *tournaments.seated(match), now=at(days=13))
    assert len(tournaments.stages(tournaments.run(cup, at(days=13)))) == 2
    tournaments.beat(cup, cy, ada, now=at(days=13))
    assert len(tournaments.stages(cup)) == 3


@pytest.mark.slow
def test_a_restart_deals_again_and_the_old_match_counts_for_nothing(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], "knockout", best_of=3, ladder=ladders.site_ladder())
    won = tournaments.beat(cup, ada, bo)
    tournaments.rule(cup, cup.pairings.get(), None)
    assert RatedMatch.objects.get(pk=won.pk).state == "void"
    tournaments.beat(cup, ada, bo)
    assert cup.status == "playing"
    tournaments.assert_sound(cup)


@pytest.mark.slow
def test_a_correction_in_a_swiss_does_just_what_it_showed(four, ada, cy, boss):
    ladder = ladders.site_ladder()
    cup = tournaments.start(boss, four, stage_count=3, ladder=ladder)
    tournaments.favourites_win(tournaments.favourites_win(cup))
    before = (tournaments.stages(cup), tournaments.points(cup), tournaments.places(cup))
    order = {cy.pk: 1, ada.pk: 2}
    effects = preview(cup, pairing_of(cup, ada, 1).pk, order, boss)
    shifts = effects.rating_shifts()
    assert (tournaments.stages(cup), tournaments.points(cup), tournaments.places(cup)) == before

    tournaments.rule(cup, pairing_of(cup, ada, 1), {cy: 1, ada: 2})
    moved = {effects.so_far.name(new.key): new for _, new in effects.moves}
    assert tournaments.stages(cup) == before[0]
    assert tournaments.points(cup) == before[1] | {name: moved[name].points for name in moved}
    assert tournaments.places(cup) == before[2] | {name: moved[name].place for name in moved}
    assert (moved["ada"].points, moved["cy"].points) == (1, 2)
    ratings = {each.player.username: round(each.rating) for each in ladder.members.all()}
    assert {shift.name: shift.after for shift in shifts} == ratings
    tournaments.assert_sound(cup)


@pytest.mark.slow
def test_a_correction_in_a_knockout_strikes_out_only_what_followed_from_it(boss):
    p = ladders.players(8)
    cup = tournaments.start(boss, p, "knockout", ladder=ladders.site_ladder())
    tournaments.favourites_win(tournaments.favourites_win(cup))
    semi = pairing_of(cup, p[0], 2).pairing_matches.get().match_id
    (final,) = tournaments.running(cup)
    effects = tournaments.rule(cup, pairing_of(cup, p[0], 1), {p[7]: 1, p[0]: 2})
    assert [table.slot for table in effects.struck] == ["W2.1", "W3.1"]
    assert [table.players for table in effects.new_tables] == [(p[7].pk, p[3].pk)]
    assert effects.stopped_matches == [final.pk]
    assert tournaments.stages(cup)[1:] == [["p01 p02", "p03 p07"]]
    assert RatedMatch.objects.get(pk=semi).state == "void"
    assert "Struck out in stage 2: p00 beats p03." in tournaments.logged(cup)[-1]
    tournaments.beat(cup, p[7], p[3])
    tournaments.beat(cup, p[7], p[1])
    assert (cup.status, tournaments.places(cup)["p07"]) == ("finished", 1)
    tournaments.assert_sound(cup)


def test_a_correction_after_the_end_opens_a_knockout_again(four, ada, dee, boss):
    cup = tournaments.play_out(tournaments.start(boss, four, "knockout"))
    tournaments.rule(cup, pairing_of(cup, ada, 1), {dee: 1, ada: 2})
    assert (cup.status, tournaments.stages(cup)[1]) == ("playing", ["bo dee"])
    assert queries.trophies_of(ada) == []
    tournaments.play_out(cup)
    assert [each.final_place for each in cup.entrants.all()] == [3, 1, 3, 2]


def test_a_ruling_is_refused_if_play_has_changed_what_it_would_do(four, ada, dee, boss):
    cup = tournaments.start(boss, four, "knockout")
    tournaments.beat(cup, ada, dee)
    pairing, order = pairing_of(cup, ada, 1).pk, {dee.pk: 1}
    digest = preview(cup, pairing, order, boss).digest
    tournaments.favourites_win(cup)
    with pytest.raises(Outdated):
        rulings.rule(cup.pk, pairing, order, digest, boss, "A mistake", NOON)
    for order, cause in [
        ({ada.pk: 1, dee.pk: 1}, "needs a winner"),
        ({ada.pk: 1, dee.pk: 5}, "already counts"),
        ({boss.pk: 1}, "Only the players"),
    ]:
        with pytest.raises(InvalidInput, match=cause):
            preview(cup, pairing, order, boss)


def test_rulings_on_the_organisers_own_play_are_marked(ada, bo, cy, boss):
    cup = tournaments.start(boss, [ada, bo, boss, cy], stage_count=3)
    own, other = pairing_of(cup, boss, 1), pairing_of(cup, bo, 1)
    for pairing in (own, other):
        timing.add_time(
            cup.pk, pairing.pk, queries.mover_at(cup, pairing.pk).pk, boss, "Travelling", NOON
        )
    tournaments.extend(cup, DAY, "Slow", NOON)
    tournaments.rule(cup, other, {bo: 1})
    leaving.disqualify(cup.pk, ada, boss, "Rude", NOON)
    rows = cup.log.exclude(reason="").order_by("pk")
    assert [row.is_own for row in rows] == [True, False, True, False, True]
    assert [pairing_of(cup, each, 1).has_own_ruling for each in (boss, bo)] == [True, False]


def test_cancelling_stops_every_match_and_gives_no_trophy(four, boss):
    cup = tournaments.start(boss, four, table_size=4, ladder=ladders.site_ladder())
    (match,) = tournaments.running(cup)
    tables.play(match, "1x3")
    ending.cancel(cup.pk, boss, "The club has closed", NOON)
    assert (tournaments.run(cup).status, tournaments.running(cup)) == ("cancelled", [])
    assert tournaments.news(four[0])[-1] == "cancelled"
    with pytest.raises(WrongTime, match="was cancelled"):
        preview(cup, cup.pairings.get().pk, None, boss)
    tournaments.assert_sound(cup)


@pytest.mark.slow
def test_playing_a_table_again_brings_back_whoever_it_needs(four, ada, dee, boss):
    cup = tournaments.start(boss, four, "knockout", most_no_shows=1)
    ladders.end(tournaments.match_of(cup, four[1]), *four[1:3])
    match = tournaments.match_of(cup, ada)
    absent = match.turn_player
    tables.let_time_run_out(match)
    assert len(tournaments.stages(tournaments.run(cup, at(days=2)))) == 2
    effects = tournaments.rule(cup, pairing_of(cup, ada, 1), None, now=at(days=2))
    entrant = cup.entrants.get(player=absent)
    assert effects.returning == [absent.pk]
    assert (entrant.status, entrant.no_shows.count()) == ("entered", 0)
    assert [set(tournaments.seated(each)) for each in tournaments.running(cup)] == [{ada, dee}]


@pytest.mark.slow
def test_a_deleted_account_is_not_dealt_another_match(four, ada, bo, dee, boss):
    cup = tournaments.play_out(tournaments.start(boss, four, "knockout"))
    player_actions.delete_account(bo, NOON)
    with pytest.raises(InvalidInput, match="disqualified or gone"):
        tournaments.rule(cup, pairing_of(cup, bo, 1), None)
    tournaments.rule(cup, pairing_of(cup, ada, 1), {dee: 1})
    assert (cup.status, tournaments.places(cup)["dee"]) == ("finished", 1)


@pytest.mark.slow
def test_on_the_sites_ladder_an_organiser_overrules_no_admin_and_rates_no_game_of_theirs(
    ada, bo, cy, boss
):
    ladder, admin = ladders.site_ladder(), Player.objects.create_superuser("admin")
    cup = tournaments.start(boss, [ada, bo, boss, cy], stage_count=1, ladder=ladder)
    tournaments.beat(cup, ada, boss)
    tournaments.beat(cup, bo, cy)
    tournaments.rule(cup, pairing_of(cup, bo, 1), {}, by=admin)
    for winner, loser in ((boss, ada), (cy, bo)):
        with pytest.raises(Forbidden, match="Ask an admin"):
            tournaments.rule(cup, pairing_of(cup, winner, 1), {winner: 1, loser: 2})
    assert tournaments.points(cup) == {"ada": 1, "boss": 0, "bo": 0, "cy": 0}
    assert ladders.ratings(ladder, boss, cy) == [1480, 1500]


@pytest.mark.slow
def test_a_restart_keeps_an_extension_and_players_are_told_dates_and_results(four, ada, cy, boss):
    Player.objects.filter(pk=ada.pk).update(time_zone="Asia/Tokyo")
    cup = tournaments.start(boss, four, stage_seconds=10 * DAY)
    tournaments.extend(cup, 20 * DAY, "Summer", NOON)
    tournaments.rule(cup, pairing_of(cup, ada, 1), None)
    assert pairing_of(cup, ada, 1).deadline == at(days=30)
    tournaments.rule(cup, pairing_of(cup, ada, 1), {cy: 1, ada: 2})
    told = Notice.objects.filter(player=ada, kind="tournament").order_by("pk")
    _, begun, extended, restarted, awarded = (notice.body for notice in told)
    assert "still running on Sunday 11 July, 21:00 JST" in begun
    assert "It is now Saturday 31 July, 21:00 JST" in extended
    assert restarted.startswith("Your table in stage 1 is played again.")
    assert awarded.startswith("In stage 1 you now count as 2nd of 2.")


@pytest.mark.slow
def test_whoever_only_forfeited_takes_no_trophy(four, ada, dee, boss):
    cup = tournaments.start(boss, four, "knockout")
    tournaments.rule(cup, pairing_of(cup, ada, 1), {ada: 1})
    assert tournaments.places(tournaments.play_out(cup))["dee"] == 3
    assert [len(queries.trophies_of(each)) for each in four] == [1, 1, 1, 0]
