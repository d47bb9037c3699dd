"""Before the start: settings, entering, the waiting list, check-in, seeds and rosters."""

import pytest
from allauth.account.models import EmailAddress

from accounts import relations
from accounts.models import Player
from games import player_actions
from games.engine.clocks import DAY, HOUR
from games.engine.rosters.errors import BadRoster
from games.matches.errors import Forbidden, InvalidInput, NotFound
from games.matches.models import ClockCredit
from games.notifications.models import Notice
from games.rules.errors import Refusal
from games.tournaments import director, entries, leaving, organising, roster, starting
from games.tournaments.access import WrongTime
from games.tournaments.roster import SitePlayers
from tests.support import ladders, tournaments
from tests.support.rosters import read_roster
from tests.support.times import NOON, at

pytestmark = pytest.mark.on_postgres


def statuses(tournament):
    return {each.player.username: each.status for each in tournament.entrants.all()}


def seeds(tournament):
    return [
        each.player.username for each in tournament.entrants.exclude(seed=None).order_by("seed")
    ]


def take(tournament, text, how=roster.take):
    lines = read_roster(text.encode(), SitePlayers())
    reason = ["Came late"] if how is roster.take else []
    return how(tournament.pk, lines, False, tournament.organiser, *reason, NOON)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"stage_count": 5, "cap": 5}, "5 stages needs at least 6 players"),
        ({"format": "round_robin", "table_size": 3}, "tables of two"),
        ({"game": "duel", "table_size": 4}, "exactly 2 seats"),
        ({"rules": {"jokers": True}}, "not a house rule"),
        ({"seconds_per_move": 9}, "from 10 to"),
        ({"stage_seconds": DAY}, "at least two moves"),
        ({"lowest_rating": 1600, "highest_rating": 1500}, "above the highest"),
        ({"starts_at": at(seconds=-1)}, "in the future"),
        ({"name": "x" * 81}, "1 to 80"),
        ({"name": "Cup\N{RIGHT-TO-LEFT OVERRIDE}"}, "visible"),
    ],
)
def test_settings_that_cannot_work_are_refused_with_their_cause(boss, settings, cause):
    with pytest.raises(Refusal, match=cause):
        tournaments.create(boss, now=NOON, **settings)


def test_only_an_organiser_creates_and_only_on_a_ladder_of_theirs_or_the_sites(ada, boss):
    with pytest.raises(Forbidden, match="Ask an admin"):
        tournaments.create(ada)
    other = Player.objects.create_user("other", is_organiser=True)
    with pytest.raises(Forbidden, match="Only the organiser of The Club"):
        tournaments.create(boss, ladder=ladders.club(other))
    with pytest.raises(InvalidInput, match="no house rules"):
        tournaments.create(boss, ladder=ladders.site_ladder(), rules={"wild_twos": False})
    slugs = [tournaments.create(boss, name=name).slug for name in ("New", "Cup", "Cup", "杯")]
    assert slugs == ["new-2", "cup", "cup-2", "tournament"]


def test_too_few_players_or_too_many_stages_stop_the_start(ada, bo, cy, boss):
    cup = tournaments.create(boss, stage_count=3)
    tournaments.add(cup, ada)
    with pytest.raises(Refusal, match="at least two players"):
        starting.start(cup.pk, boss, NOON)
    tournaments.add(cup, bo, cy)
    with pytest.raises(Refusal, match="needs at least 4 players, and this one has 3"):
        starting.start(cup.pk, boss, NOON)
    organising.change(cup.pk, {"stage_count": 2}, boss, "Too few came", NOON)
    starting.start(cup.pk, boss, NOON)
    assert "Changed the stages: 3 → 2." in tournaments.logged(cup)
    with pytest.raises(WrongTime, match="fixed by the start"):
        organising.change(cup.pk, {"tiebreaks": ["wins"]}, boss, "Why not", NOON)


def test_the_waiting_list_moves_up_in_order(ada, bo, cy, dee, boss):
    cup = tournaments.create(boss, cap=2)
    for player in (ada, bo, dee, cy):
        entries.enter(cup.pk, player, "", NOON)
    assert list(statuses(cup).values()) == ["entered", "entered", "waiting", "waiting"]
    leaving.leave(cup.pk, ada, "", NOON)
    assert statuses(cup) == {"bo": "entered", "dee": "entered", "cy": "waiting"}
    organising.change(cup.pk, {"cap": 3}, boss, "A bigger room", NOON)
    assert statuses(cup)["cy"] == "entered"
    assert tournaments.news(cy) == ["its terms have changed", "you have a place"]
    with pytest.raises(InvalidInput, match="3 have entered"):
        organising.change(cup.pk, {"cap": 2}, boss, "A smaller room", NOON)


def test_invitations_and_the_rating_range_bind_players_but_not_the_organiser(ada, bo, cy, boss):
    ladders.result(ladders.site_ladder(), ada, bo)
    ranged = tournaments.create(boss, lowest_rating=1500, highest_rating=1519)
    for player, rating in ((ada, 1520), (bo, 1480)):
        with pytest.raises(Forbidden, match=f"Your rating, {rating}, is outside"):
            entries.enter(ranged.pk, player, "", NOON)
    entries.enter(ranged.pk, cy, "", NOON)
    assert [each.is_out_of_range for each in take(ranged, "ada\ncy")] == [True, False]

    closed = tournaments.create(boss, by_invitation=True)
    with pytest.raises(Forbidden, match="invitation only"):
        entries.enter(closed.pk, ada, "", NOON)
    assert tournaments.add(closed, ada, bo, only_invite=True) == ["invited", "invited"]
    entries.enter(closed.pk, ada, "", NOON)
    leaving.disqualify(closed.pk, bo, boss, "Known cheat", NOON)
    with pytest.raises(Forbidden, match="disqualified"):
        entries.enter(closed.pk, bo, "", NOON)
    assert statuses(closed) == {"ada": "entered", "bo": "disqualified"}


def test_seeds_go_by_hand_then_by_rating_then_by_entry(ada, bo, cy, dee, boss):
    ladders.result(ladders.site_ladder(), dee, ada)
    ladders.result(ladders.site_ladder("duel"), ada, dee)
    cup = tournaments.create(boss)
    take(cup, "player,seed\nada,\ncy,2\nbo,\ndee,\nboss,")
    entries.set_seed(cup.pk, ada, 2, boss, NOON)
    starting.start(cup.pk, boss, NOON)
    assert seeds(cup) == ["dee", "ada", "cy", "bo", "boss"]


def test_a_scheduled_start_keeps_those_who_checked_in(ada, bo, cy, dee, boss):
    cup = tournaments.create(boss, now=NOON, cap=3, starts_at=at(days=2), check_in_hours=24)
    tournaments.add(cup, ada, bo, cy, dee, now=NOON)
    assert cup.due_at == at(days=1)
    with pytest.raises(WrongTime, match="not open"):
        entries.check_in(cup.pk, ada, at(hours=23))
    tournaments.run(cup, at(days=1))
    assert tournaments.news(dee)[-1] == "check-in is open"
    for player in (ada, cy, dee):
        entries.check_in(cup.pk, player, at(days=1))
    assert tournaments.run(cup, at(days=2, seconds=-1)).status == "open"
    # The site is down, so nobody could move.
    director.advance(cup.pk, lambda: at(days=2, minutes=5))
    assert not tournaments.running(cup)
    assert tournaments.run(cup, at(days=2, hours=1)).status == "playing"
    assert (seeds(cup), statuses(cup)["bo"]) == (["ada", "cy", "dee"], "absent")
    assert tournaments.news(bo).count("check-in is open") == 1
    assert tournaments.news(bo)[-1] == "it began without you"


def test_a_scheduled_start_with_too_few_is_put_off_and_says_why(ada, boss):
    cup = tournaments.create(boss, now=NOON, starts_at=at(seconds=HOUR))
    tournaments.add(cup, ada, now=NOON)
    tournaments.run(cup, at(hours=1))
    assert (cup.status, cup.starts_at, cup.due_at) == ("open", None, None)
    assert tournaments.logged(cup)[-1].endswith("needs at least two players.")
    assert tournaments.news(boss) == ["it could not start"]


def test_a_preview_changes_nothing_and_the_import_does_what_it_showed(ada, bo, cy, boss):
    cup = tournaments.create(boss, cap=2)
    tournaments.add(cup, cy)
    text = "Name;E-mail\nADA;\nBo Real;BO@example.invalid\nZoe;zoe@club.invalid\ncy;"
    before = (statuses(cup), Notice.objects.count(), cup.log.count())
    shown = take(cup, text, roster.preview)
    assert (statuses(cup), Notice.objects.count(), cup.log.count()) == before
    assert take(cup, text) == shown
    assert [(each.name or each.line.address, each.fate) for each in shown] == [
        ("ada", "entered"),
        ("bo", "waiting"),
        ("zoe@club.invalid", "invited"),
        ("cy", "already_in"),
    ]
    assert take(cup, text)[2].fate == "already_invited"
    assert Notice.objects.filter(address="zoe@club.invalid").count() == 1


def test_an_address_that_nobody_has_confirmed_names_nobody(ada, boss):
    EmailAddress.objects.filter(user=ada).update(verified=False)
    (outcome,) = take(tournaments.create(boss), ada.email)
    assert (outcome.name, outcome.fate) == ("", "invited")


def test_a_roster_enters_nobody_if_one_row_cannot_be_entered(ada, bo, boss):
    cup = tournaments.create(boss)
    relations.add(bo, relations.Kind.BLOCK, boss)
    with pytest.raises(BadRoster, match="Row 2: bo cannot be entered"):
        take(cup, "ada\nbo\nzoe@club.invalid")
    assert (statuses(cup), cup.invitations.count()) == ({}, 0)


def test_a_round_robin_takes_64(boss):
    Player.objects.bulk_create(Player(username=f"p{number}") for number in range(65))
    with pytest.raises(InvalidInput, match=r"at most 64 players\. This would make 65"):
        take(tournaments.create(boss, "round_robin"), "\n".join(f"p{n}" for n in range(65)))


def test_an_invitation_works_once_and_after_the_start_is_a_late_entry(ada, bo, cy, dee, boss):
    cup = tournaments.create(boss, stage_count=2, by_invitation=True)
    take(cup, "ada\nbo\nboss\nzoe@club.invalid")
    key = cup.invitations.get().key
    assert key in Notice.objects.get(address="zoe@club.invalid").body
    starting.start(cup.pk, boss, NOON)
    tournaments.run(cup, NOON)
    entries.enter(cup.pk, cy, key, NOON)
    with pytest.raises(NotFound, match="has been used"):
        entries.enter(cup.pk, dee, key, NOON)
    tournaments.favourites_win(cup, NOON)
    assert ["cy" in " ".join(stage) for stage in tournaments.stages(cup)] == [False, True]


def test_whoever_confirms_an_invited_address_needs_no_link(ada, boss):
    cup = tournaments.create(boss, by_invitation=True)
    take(cup, "ada@club.invalid")
    EmailAddress.objects.filter(user=ada).update(email="Ada@club.invalid")
    entries.enter(cup.pk, ada, "", NOON)
    assert (statuses(cup), cup.invitations.count()) == ({"ada": "entered"}, 0)


def test_a_co_organiser_runs_that_tournament_alone_and_chooses_no_others(ada, bo, boss):
    cup, other = tournaments.create(boss), tournaments.create(boss)
    organising.add_co_organiser(cup.pk, ada, boss, NOON)
    organising.announce(cup.pk, "Hello {0}", ada, NOON)
    assert tournaments.logged(cup)[-2:] == ["Made ada a co-organiser.", "Hello {0}"]
    with pytest.raises(Forbidden):
        organising.announce(other.pk, "Hello", ada, NOON)
    with pytest.raises(Forbidden):
        organising.add_co_organiser(cup.pk, bo, ada, NOON)
    organising.remove_co_organiser(cup.pk, ada, boss, NOON)
    with pytest.raises(Forbidden):
        organising.announce(cup.pk, "Hello", ada, NOON)


def test_a_deleted_account_is_withdrawn_and_its_name_leaves_the_log(ada, bo, cy, boss):
    cup = tournaments.start(boss, [ada, bo, cy], "round_robin")
    organising.add_co_organiser(cup.pk, bo, boss, NOON)
    player_actions.delete_account(bo, NOON)
    tournaments.play_out(tournaments.run(cup))
    assert cup.status == "finished"
    assert "bo" not in " ".join(tournaments.logged(cup)).replace(",", " ").split()
    assert not cup.co_organisers.exists()


def test_check_in_gets_back_the_time_that_an_outage_took(ada, bo, cy, boss):
    cup = tournaments.create(boss, starts_at=at(hours=2), check_in_hours=2)
    tournaments.add(cup, ada, bo, cy)
    ClockCredit.objects.create(reason="outage", starts_at=at(minutes=30), ends_at=at(hours=5))
    tournaments.run(cup, at(hours=5))
    assert (cup.status, cup.starts_at) == ("open", at(hours=6.5))
    assert cup.is_checking_in(at(hours=5))
    assert tournaments.run(cup, at(hours=6.5)).status == "playing"


def test_a_name_beside_an_address_that_is_not_theirs_is_pointed_out(ada, bo, boss):
    outcomes = take(tournaments.create(boss), f"user,email\nAda,al@club.invalid\nBo,{bo.email}")
    assert [each.has_other_address for each in outcomes] == [True, False]
