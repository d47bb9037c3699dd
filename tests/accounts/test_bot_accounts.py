import re

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts import relations
from accounts.actions import create_scripted_player
from accounts.models import ApiToken, AuditEntry, Player
from games import player_actions
from games.engine.clocks import DAY
from games.ladders import seeks
from games.lobby.drawing import draw_tables
from games.matches import chat
from games.matches.errors import Forbidden
from games.notifications import preferences
from games.notifications.models import Topic
from games.tournaments import entries
from tests.support import ladders, tables, tournaments
from tests.support.html import text

MARK = '<span class="bot">bot</span>'


@pytest.fixture
def rusty(db):
    player = create_scripted_player("rusty")
    player_actions.declare_bot(player, "A test")
    return player


def bots():
    return sorted(Player.objects.filter(is_bot=True).values_list("username", flat=True))


def test_an_account_declares_itself_in_three_ways_and_each_is_recorded(ada, bo, pages, api):
    assert 'href="/accounts/bot/"' in pages(ada).get("/accounts/tokens/").text
    assert "cannot undo" in text(pages(ada).get("/accounts/bot/"))
    assert bots() == []
    assert "This is a bot account" in text(pages(ada).post("/accounts/bot/", follow=True))
    assert api(bo).post("/me/bot").json()["bot"] is True
    call_command("token", "rusty", "--create", "--bot")
    assert bots() == ["ada", "bo", "rusty"]
    tables.start(ada, bots=["easy"])
    call_command("token", "ada", "--bot")
    changes = [entry.text for entry in AuditEntry.objects.filter(act="official")]
    assert changes == ["is_bot: False → True"] * 3


def test_whoever_others_have_met_or_expect_cannot_become_a_bot(ada, bo, cy, boss, pages, api):
    tables.start(ada, bots=["easy"])
    tables.open_table(ada, challenged=[bo])
    tournaments.add(tournaments.create(boss), cy)
    causes = {ada: "already played", bo: "open table", cy: "tournament"}
    for player, cause in (causes | {create_scripted_player("Hard"): "site’s own"}).items():
        answer = api(player).post("/me/bot")
        assert (answer.status_code, cause in answer.json()["detail"]) == (403, True)
    assert "already played" in text(pages(ada).get("/accounts/bot/"))
    assert "already played" in text(pages(ada).post("/accounts/bot/", follow=True))
    issued = ApiToken.objects.count()
    with pytest.raises(CommandError, match="ada has already played"):
        call_command("token", "rusty", "ada", "--create", "--bot")
    assert (bots(), ApiToken.objects.count()) == ([], issued)


def test_an_admin_undoes_it_with_a_reason(rusty, pages):
    admin = pages(Player.objects.create_superuser("root"))
    form = {"is_active": "on", "reason": "A slip"}
    admin.post(f"/admin/accounts/player/{rusty.pk}/change/", form)
    assert bots() == []
    assert AuditEntry.objects.values_list("text", "reason").last() == (
        "is_bot: True → False",
        "A slip",
    )


def test_a_bot_is_marked_wherever_it_is_named_and_a_person_is_not(ada, rusty, boss, pages):
    ladders.result(ladders.site_ladder(), rusty, ada)
    playing, waiting = tables.start(rusty, ada), tables.open_table(ada, challenged=[rusty])
    for player in (rusty, ada):
        chat.say(playing.pk, player, "Good luck", timezone.now())
    relations.add(ada, relations.Kind.FOLLOW, rusty)
    cup = tournaments.start(boss, [ada, rusty], "round_robin").get_absolute_url()
    paths = ["/", "/lobby", "/new", "/accounts/people/", f"/m/{playing.pk}", f"/m/{waiting.pk}"]
    paths += ["/players/rusty", "/players/ada", "/ladders/poker", "/ladders/poker?name=rus"]
    paths += ["/ladders/poker/players/rusty", cup, f"{cup}/pairings", f"{cup}/cross-table"]
    client = pages(ada)
    for path in paths:
        page = re.sub("</?a( [^>]*)?>", "", client.get(path).text)
        assert f"{MARK} rusty" in page, path
        assert f"{MARK} ada" not in page, path
        assert ">rusty<" not in page, path


def test_the_api_says_which_seats_are_bots(ada, rusty, api):
    seats = api(ada).get(f"/matches/{tables.start(rusty, ada, bots=['easy']).pk}").json()["seats"]
    assert {s["player"]: s["bot"] for s in seats} == {"ada": False, "rusty": True, "Shy Sue": True}


def test_a_bot_learns_of_a_challenge_and_accepts_it(ada, rusty, api):
    unknown = api(ada).post("/matches", {"game": "duel", "challenge": ["dusty"]})
    assert (unknown.status_code, unknown.json()["detail"]) == (
        422,
        "Nobody here is called “dusty”.",
    )
    match = api(ada).post("/matches", {"game": "duel", "challenge": ["rusty", "Rusty"]}).json()
    assert api(rusty).get("/me").json()["invitations"] == [match["id"]]
    assert api(rusty).post(f"/matches/{match['id']}/join").json()["status"] == "playing"
    assert api(rusty).get("/me").json()["invitations"] == []


def test_a_bot_takes_a_free_seat_only_by_a_private_link_or_at_a_bots_table(ada, bo, rusty, api):
    player_actions.declare_bot(bo, "A test")
    public, private = tables.open_table(ada), tables.open_table(ada, private=True)
    joins = [
        api(rusty).post(f"/matches/{match.pk}/join?key={match.invitation_key}")
        for match in (public, private, tables.open_table(bo))
    ]
    assert [answer.status_code for answer in joins] == [403, 200, 200]
    assert "needs a challenge" in joins[0].json()["detail"]


def test_no_ladder_draws_a_bot_even_if_it_asked_as_a_person(ada, bo, cy, rusty, pages):
    ladder, now = ladders.site_ladder(), timezone.now()
    with pytest.raises(Forbidden, match="finds no matches for a bot"):
        seeks.keep_going(ladder.pk, rusty, 1, 2, DAY, now)
    assert "Find me matches" not in pages(rusty).get("/ladders/poker").text
    for player in (ada, bo):
        seeks.keep_going(ladder.pk, player, 1, 2, DAY, now)
    player_actions.declare_bot(bo, "A test")
    assert draw_tables(ladder.pk, now) == 0
    seeks.keep_going(ladder.pk, cy, 1, 2, DAY, now)
    assert draw_tables(ladder.pk, now) == 1


def test_a_bot_does_not_enter_a_tournament_by_itself(rusty, boss):
    with pytest.raises(Forbidden, match="only if the organiser"):
        entries.enter(tournaments.create(boss).pk, rusty, "", timezone.now())


def test_a_bot_gets_no_mail_about_play_until_it_asks(ada, rusty):
    def mailed(player):
        chosen = preferences.preferences_of(player)
        return {topic for topic in Topic if "email" in chosen.channels(topic)}

    assert mailed(ada) - mailed(rusty) == {"turn", "low_time", "invitation", "match"}
    now = timezone.now()
    preferences.choose(rusty, {"turn": ["email"]}, [], now.time(), now)
    assert "turn" in mailed(rusty)


@pytest.mark.parametrize("name", ["Hard", "hard_bot", "easybot2", "Sly_Ida"])
def test_no_bot_passes_for_one_of_the_sites(db, name):
    with pytest.raises(CommandError, match="would pass for"):
        call_command("token", name, "--create", "--bot")
    call_command("token", "hardy", "--create", "--bot")
