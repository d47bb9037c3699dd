import pytest
from django.utils import timezone

from accounts.models import Player
from games import player_actions
from games.clubs import departures, membership
from games.ladders import members, organising
from games.lobby import actions as lobby
from games.matches.errors import Forbidden, InvalidInput, TooMany
from games.matches.models import Match
from games.rules.catalogue import PRESETS
from tests.support import clubs, ladders, tables
from tests.support.times import NOON, at


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_the_sites_ladders_take_every_preset_at_any_clock(ada, preset):
    ladder = ladders.site_ladder(preset.game.key)
    match = tables.open_table(
        ada, ladder.game, rules=preset.rules, seconds_per_move=10, ladder=ladder
    )
    assert (match.rated, match.drawn, ladders.member(ladder, ada).listed) == (True, False, False)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"rules": {"wild_twos": False}}, "no house rules"),
        ({"game": "duel"}, "is for Liar’s Poker"),
        ({"bots": ["easy"]}, "bot cannot be rated"),
    ],
)
def test_the_sites_ladders_refuse_other_terms(ada, terms, cause):
    ladder = ladders.site_ladder()
    with pytest.raises(InvalidInput, match=cause):
        tables.open_table(ada, ladder=ladder, **terms)
    assert not Match.objects.exists()
    assert not ladder.members.exists()


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"rules": {}}, "has its own rules"),
        ({"seats": 2}, "seat 3"),
        ({"seconds_per_move": 60}, "is played at 1 day a turn"),
        ({"allows_vacation": False}, "with vacations"),
    ],
)
def test_a_clubs_terms_are_fixed(ada, boss, terms, cause):
    ladder = ladders.club(boss, seats=3, rules={"wild_twos": False})
    with pytest.raises(InvalidInput, match=cause):
        tables.open_table(ada, **{"ladder": ladder, "rules": ladder.rules, "seats": 3} | terms)


def test_a_rated_table_takes_no_bot_and_a_clubs_starts_only_full(ada, bo, boss):
    match = tables.open_table(ada, seats=3, ladder=ladders.club(boss, seats=3))
    lobby.join(match.pk, bo, "", timezone.now())
    with pytest.raises(InvalidInput, match="bot cannot be rated"):
        lobby.add_bot(match.pk, ada, "easy", timezone.now())
    with pytest.raises(InvalidInput, match="only with 3 seated"):
        lobby.start_early(match.pk, ada, timezone.now())


def test_a_challenge_reaches_only_so_far_up_but_any_way_down(boss):
    ladder = ladders.club(boss)
    first, second, third, fourth = players = ladders.players(4)
    for pair in ((first, fourth), (second, third), (first, second), (third, fourth)):
        ladders.result(ladder, *pair)
    ladders.result(ladder, second, third)
    assert ladders.ratings(ladder, *players) == sorted(ladders.ratings(ladder, *players))[::-1]
    organising.change(ladder.pk, {"reach": 2}, boss, "Fairer", timezone.now())
    with pytest.raises(Forbidden, match=r"p00 is 3 places above you.* reaches up 2"):
        ladders.challenge(ladder, fourth, first)
    assert ladders.challenge(ladder, fourth, second).rated
    assert ladders.challenge(ladder, first, fourth).rated


def test_unanswered_challenges_are_limited(ada, bo, cy, dee, boss):
    ladder = ladders.club(boss, open_challenges=2)
    answered, _ = (ladders.challenge(ladder, ada, guest) for guest in (bo, cy))
    with pytest.raises(TooMany, match="allows you 2 unanswered challenges"):
        ladders.challenge(ladder, ada, dee)
    lobby.join(answered.pk, bo, "", timezone.now())
    assert ladders.challenge(ladder, ada, dee).rated


def test_a_pair_rests_by_every_way_of_meeting(ada, bo, boss):
    ladder = ladders.club(boss, rest_days=3, now=NOON)
    match = ladders.start(ladder, ada, bo, now=NOON)
    with pytest.raises(Forbidden, match="until 3 days after their last match"):
        ladders.challenge(ladder, bo, ada, now=NOON)
    ladders.end(match, ada, bo, now=at(days=1))
    too_soon = at(days=3, hours=23)
    with pytest.raises(Forbidden, match="cannot meet"):
        lobby.rematch(match.pk, bo, too_soon)
    with pytest.raises(Forbidden, match="cannot meet"):
        ladders.start(ladder, bo, ada, now=too_soon)
    assert Match.objects.get(pk=lobby.rematch(match.pk, bo, at(days=4))).rated


def test_a_ladder_by_invitation_seats_only_the_invited(ada, bo, cy, boss):
    ladder = ladders.club(boss, by_invitation=True)
    assert membership.invite(ladder.club_id, [ada, bo], boss, timezone.now()) == [ada, bo]
    match = tables.open_table(ada, ladder=ladder)
    with pytest.raises(Forbidden, match="only for the members of its club"):
        lobby.join(match.pk, cy, "", timezone.now())
    with pytest.raises(Forbidden, match="cy is not on The Club"):
        ladders.challenge(ladder, ada, cy)
    lobby.join(match.pk, bo, "", timezone.now())
    assert ladders.member(ladder, bo).status == clubs.status(ladder.club, bo) == "joined"


def test_a_removed_member_loses_open_tables_and_comes_back_only_by_invitation(ada, bo, boss):
    ladder = ladders.club(boss)
    ladders.result(ladder, ada, bo)
    waiting = tables.open_table(bo, ladder=ladder)
    player_actions.remove_from_club(ladder.club_id, bo, boss, "Rude", timezone.now())
    waiting.refresh_from_db()
    assert (waiting.status, ladders.member(ladder, bo).listed) == ("aborted", False)
    members.leave(ladder.pk, bo, timezone.now())
    with pytest.raises(Forbidden, match="has removed you"):
        members.join(ladder.pk, bo, timezone.now())
    membership.invite(ladder.club_id, [bo], boss, timezone.now())
    members.join(ladder.pk, bo, timezone.now())
    assert (ladders.ratings(ladder, bo), ladders.member(ladder, bo).listed) == ([1480], True)
    ladders.assert_sound(ladder)


@pytest.mark.parametrize(("setting", "cause"), [("drawn_only", "picks"), ("is_closed", "closed")])
def test_a_change_of_settings_stops_new_tables_and_waiting_ones(ada, bo, boss, setting, cause):
    ladder = ladders.club(boss)
    waiting = tables.open_table(ada, ladder=ladder)
    organising.change(ladder.pk, {setting: True}, boss, "Why not", timezone.now())
    with pytest.raises(Forbidden, match=cause):
        lobby.join(waiting.pk, bo, "", timezone.now())
    with pytest.raises(Forbidden, match=cause):
        tables.open_table(bo, ladder=ladder)


@pytest.mark.parametrize(
    ("clock", "expiry"), [(10, at(minutes=10)), (4 * 3600, at(hours=4)), (12 * 3600, at(days=7))]
)
def test_a_fast_rated_table_does_not_wait_until_its_host_has_gone(ada, clock, expiry):
    ladder = ladders.site_ladder()
    assert (
        tables.open_table(ada, ladder=ladder, seconds_per_move=clock, now=NOON).deadline == expiry
    )


def test_a_table_does_not_start_with_someone_who_has_just_been_removed(ada, bo, boss):
    ladder = ladders.club(boss)
    waiting = tables.open_table(ada, ladder=ladder)
    departures.remove(ladder.club_id, ada, boss, "Rude", timezone.now())
    with pytest.raises(Forbidden, match="ada sits here, but is no longer on"):
        lobby.join(waiting.pk, bo, "", timezone.now())


def test_an_admin_removes_a_player_from_the_sites_ladder_and_lets_them_back(ada, boss):
    root, ladder = Player.objects.create_superuser("root"), ladders.site_ladder()
    members.join(ladder.pk, ada, NOON)
    player_actions.remove_from_ladder(ladder.pk, ada, root, "Two accounts", NOON)
    with pytest.raises(Forbidden, match="An admin has removed you"):
        members.join(ladder.pk, ada, NOON)
    members.let_back(ladder.pk, ada, root, "A mistake", NOON)
    members.join(ladder.pk, ada, NOON)
    with pytest.raises(InvalidInput, match="on its club’s desk"):
        members.remove(ladders.club(boss).pk, ada, root, "Rude", NOON)


def test_a_removed_member_is_not_said_to_have_declined(ada, bo, boss, pages):
    ladder = ladders.club(boss)
    members.join(ladder.pk, bo, NOON)
    match = ladders.challenge(ladder, ada, bo)
    player_actions.remove_from_club(ladder.club_id, bo, boss, "Left the club", NOON)
    assert "Its match can no longer be played." in pages(ada).get(f"/m/{match.pk}").text
    assert "Declined" not in pages(ada).get("/").text
