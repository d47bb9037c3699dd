"""A match has one result, on which every page agrees, and one way to correct it."""

import pytest

from accounts.models import Player
from games.engine.clocks import DAY
from games.ladders import rulings
from games.matches import career
from games.matches.errors import InvalidInput
from games.matches.models import Match
from games.matches.queries import record_of
from games.matches.replay import first_difference
from games.tournaments import ending, leaving
from tests.support import ladders, tables, tournaments
from tests.support.html import text
from tests.support.outbox import plain_text, run_at
from tests.support.times import NOON, at


@pytest.fixture(autouse=True)
def _at_noon(time_machine):
    time_machine.move_to(NOON, tick=False)


@pytest.fixture
def everywhere(client, api):
    """Asserts that everything which names a winner names this one, or nobody."""

    def agree(match, winner, loser):
        def read(path):
            return text(client.get(path))

        for player, result in ((winner, "won"), (loser, "lost")):
            for wanted in ("won", "lost"):
                listed = client.get(f"/players/{player}?result={wanted}").context["tables"]
                assert (match.pk in [each.id for each in listed]) == (wanted == result)
        (rival,) = career.head_to_head(winner, None)
        assert (rival.above, rival.below, record_of(loser)) == (1, 0, (1, 0))
        assert f"{winner} wins" in read(f"/m/{match.pk}")
        assert f"won by {winner}" in read(f"/m/{match.pk}/review")
        for found in (
            api(loser).get(f"/matches/{match.pk}"),
            client.get(f"/m/{match.pk}/review.json"),
        ):
            places = {seat["player"]: seat["place"] for seat in found.json()["seats"]}
            assert places == {winner.username: 1, loser.username: 2}
        assert first_difference(match.pk) is None

    return agree


@pytest.mark.slow
def test_a_ladders_correction_shows_everywhere_and_can_be_taken_back(ada, bo, boss, everywhere):
    club = ladders.club(boss)
    match = ladders.result(club, ada, bo)
    for winner, loser, ruling in ((bo, ada, "corrected"), (ada, bo, "")):
        rulings.correct(club.pk, match.pk, {winner.pk: 1, loser.pk: 2}, boss, "A slip", NOON)
        ladders.tend(club)
        everywhere(match, winner, loser)
        assert ladders.ratings(club, winner, loser) == [1520, 1480]
        assert Match.objects.get().ruling == ruling
        ladders.assert_sound(club)


def test_a_void_match_counts_for_nobody(ada, bo, boss, client, api):
    club = ladders.club(boss)
    match = ladders.result(club, ada, bo)
    rulings.void(club.pk, match.pk, boss, "Shared hands", NOON)
    assert (record_of(ada), career.head_to_head(ada, None)) == ((0, 0), [])
    for path in ("", "/review"):
        page = text(client.get(f"/m/{match.pk}{path}"))
        assert ("void" in page.lower(), "ada wins" in page, "won by" in page) == (
            True,
            False,
            False,
        )
    assert api(ada).get(f"/matches/{match.pk}").json()["ruling"] == "void"
    assert first_difference(match.pk) is None


@pytest.mark.slow
def test_a_stuck_ladder_match_is_awarded_from_the_desk(ada, bo, boss, pages, everywhere, mailbox):
    club, desk = ladders.club(boss), pages(boss)
    match = ladders.start(club, ada, bo, now=at(hours=-1))
    path = f"/ladders/{club.slug}/desk/matches/{match.pk}"
    assert path in desk.get(f"/ladders/{club.slug}/desk/matches").text
    assert "Give a reason" in desk.post(path, {"winner": bo.pk, "reason": " "}).text
    assert Match.objects.get().status == "playing"
    desk.post(path, {"winner": bo.pk, "reason": "Paused since May"})
    run_at(at(hours=1))
    everywhere(match, bo, ada)
    assert ladders.ratings(club, bo, ada) == [1520, 1480]
    (mail,) = (plain_text(each) for each in mailbox.mails if each["To"] == bo.email)
    assert "An organiser has awarded the match. You won the match." in mail
    assert "boss awarded this match" in text(desk.get(f"/m/{match.pk}/rating"))
    assert "is not being played" in desk.post(path, {"winner": ada.pk}, follow=True).text
    rulings.void(club.pk, match.pk, boss, "A mistake", NOON)
    assert (Match.objects.get().ruling, first_difference(match.pk)) == ("void", None)


@pytest.mark.slow
@pytest.mark.parametrize("how", ["corrected", "forfeited", "awarded", "cancelled"])
def test_a_tournaments_ruling_shows_everywhere(ada, bo, boss, everywhere, how):
    cup = tournaments.start(boss, [ada, bo], "round_robin", cycles=2, ladder=ladders.site_ladder())
    (match,) = tournaments.running(cup)
    if how != "awarded":
        tournaments.beat(cup, ada, bo)
    if how == "cancelled":
        ending.cancel(cup.pk, boss, "Cheating", NOON)
    order = {bo: 1} if how == "forfeited" else {bo: 1, ada: 2}
    tournaments.rule(cup, tournaments.pairing_of(cup, ada, 1), order)
    everywhere(match, bo, ada)
    assert ladders.ratings(cup.ladder, bo) == [1500 if how in ("forfeited", "awarded") else 1520]
    assert (cup.status == "cancelled") == (how == "cancelled")
    tournaments.assert_sound(cup)


@pytest.mark.slow
def test_an_adjudication_shows_everywhere(ada, bo, boss, everywhere):
    cup = tournaments.start(boss, [ada, bo], stage_seconds=2 * DAY)
    (match,) = tournaments.running(cup)
    mover, idle = tables.in_turn_order(match)
    tables.play(match, "1x3")
    tournaments.run(cup, at(days=2))
    everywhere(match, mover, idle)


def test_a_tournaments_match_is_corrected_only_at_its_table(ada, bo, boss, pages):
    club = ladders.club(boss)
    cup = tournaments.start(boss, [ada, bo], ladder=club)
    match, path = tournaments.beat(cup, ada, bo), f"/desk/tables/{cup.pairings.get().pk}"
    assert path in pages(boss).get(f"/m/{match.pk}/rating").text
    refused = pages(boss).post(f"/m/{match.pk}/rating", {"winner": bo.pk, "reason": "A slip"})
    assert "Rule on its table there" in refused.text
    with pytest.raises(InvalidInput, match="belongs to a tournament"):
        rulings.void(club.pk, match.pk, boss, "Odd", NOON)
    assert (ladders.ratings(club, ada), record_of(ada)) == ([1520], (1, 1))


@pytest.mark.slow
@pytest.mark.parametrize("is_forfeit", [False, True])
def test_an_overturned_series_has_one_winner(ada, bo, boss, everywhere, is_forfeit):
    cup = tournaments.start(boss, [ada, bo], "knockout", best_of=3, ladder=ladders.site_ladder())
    _, last = (tournaments.beat(cup, ada, bo) for _ in range(2))
    as_played = ladders.ratings(cup.ladder, ada, bo)
    tournaments.rule(cup, cup.pairings.get(), {bo: 1} if is_forfeit else {bo: 1, ada: 2})
    everywhere(last, bo, ada)
    assert ladders.ratings(cup.ladder, bo) == [1500 if is_forfeit else 1520]
    tournaments.rule(cup, cup.pairings.get(), {ada: 1, bo: 2})
    assert (record_of(ada), ladders.ratings(cup.ladder, ada, bo)) == ((2, 2), as_played)
    tournaments.assert_sound(cup)


@pytest.mark.slow
@pytest.mark.parametrize("how", ["no-show", "withdrawal"])
def test_a_forfeit_shows_everywhere_and_is_not_rated(ada, bo, boss, everywhere, how):
    cup = tournaments.start(boss, [ada, bo], ladder=ladders.site_ladder())
    (match,) = tournaments.running(cup)
    absent, present = tables.in_turn_order(match)
    if how == "no-show":
        tables.let_time_run_out(match)
    else:
        leaving.leave(cup.pk, absent, "Ill", NOON)
    assert tournaments.points(tournaments.run(cup, at(days=2)))[present.username] == 1
    everywhere(match, present, absent)
    assert (cup.pairings.get().decision, ladders.ratings(cup.ladder, present)) == (
        "forfeit",
        [1500],
    )
    tournaments.assert_sound(cup)


def test_an_admins_act_on_a_match_is_logged_with_its_reason(ada, bo, boss, pages):
    club, admin = ladders.club(boss), pages(Player.objects.create_superuser("admin"))
    cup = tournaments.start(boss, [ada, bo])
    keys = [tournaments.running(cup)[0].pk, ladders.start(club, ada, bo).pk]
    sent = {"action": "call_off", "_selected_action": keys, "reason": "A hand was seen"}
    admin.post("/admin/matches/match/", sent)
    for path, words in (
        (f"{cup.get_absolute_url()}/log", "Called off the match at table 1 of stage 1"),
        (f"/ladders/{club.slug}/desk/log", f"admin called match {keys[1]} off"),
    ):
        page = text(admin.get(path))
        assert (words in page, "A hand was seen" in page) == (True, True)
    ladders.follow_events()
    ladders.assert_sound(club)
