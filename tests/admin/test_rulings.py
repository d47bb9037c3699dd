import re

import pytest
from django.contrib.auth.models import Permission

from accounts.models import AuditEntry, Player
from games.ladders.models import RatedMatch
from games.matches.models import ClockCredit
from games.tournaments.models import Entrant
from tests.support import ladders, tables, tournaments
from tests.support.html import text


@pytest.fixture
def root(db):
    return Player.objects.create_superuser("root")


def rule(client, row, action, reason="Agreed by all"):
    path = f"/admin/{row._meta.app_label}/{row._meta.model_name}/"
    sent = {"action": action, "_selected_action": row.pk, "index": 0, "reason": reason}
    return text(client.post(path, sent, follow=True))


def link(page, words):
    return re.search(f'<a href="([^"]+)">{words}</a>', page.text)[1]


@pytest.mark.slow
def test_an_admin_runs_a_tournament_with_reasons_on_record(ada, bo, boss, root, pages):
    client, event = pages(root), tournaments.create(boss, reviews_pairings=True)
    assert "needs at least two players" in rule(client, event, "start")
    tournaments.add(event, ada, bo)
    assert "Give a reason" in rule(client, event, "start", " ")
    assert "at most 200" in rule(client, event, "start", "x" * 201)
    history = AuditEntry.objects.filter(act="official").values_list("by", "text", "reason")
    assert (tournaments.run(event).status, history.count()) == ("open", 0)

    rule(client, event, "start", "All are here")
    assert tournaments.running(tournaments.run(event)) == []
    rule(client, event, "publish", "They look right")
    assert len(tournaments.running(tournaments.run(event))) == 1
    assert list(history) == [
        (root.pk, "Started: open → playing", "All are here"),
        (root.pk, "Pairings: under review → published", "They look right"),
    ]

    rule(client, event, "pause", "A storm")
    assert tournaments.run(event).paused_at
    assert "It is already paused" in rule(client, event, "pause")
    rule(client, event, "resume", "It passed")
    assert not tournaments.run(event).paused_at
    rule(client, event, "cancel", "A flood")
    assert (tournaments.run(event).status, tournaments.running(event)) == ("cancelled", [])
    reasons = event.log.filter(by=root).exclude(reason="").order_by("pk")
    assert [line.reason for line in reasons] == ["A storm", "It passed", "A flood"]
    tournaments.assert_sound(event)


@pytest.mark.parametrize(
    ("action", "status"), [("withdraw", "withdrawn"), ("disqualify", "disqualified")]
)
def test_an_admin_rules_an_entrant_out(ada, bo, cy, dee, boss, root, pages, action, status):
    event = tournaments.start(boss, [ada, bo, cy, dee])
    match = tournaments.match_of(event, bo)
    rule(pages(root), Entrant.objects.get(player=bo), action)
    assert match not in tournaments.running(tournaments.run(event))
    assert Entrant.objects.get(player=bo).status == status
    line = event.log.get(by=root)
    assert (line.people, line.reason) == ([bo.pk], "Agreed by all")


def test_a_pairing_leads_to_its_ruling_page_and_a_bye_does_not(ada, bo, cy, boss, root, pages):
    client, _ = pages(root), tournaments.start(boss, [ada, bo, cy])
    listing = client.get("/admin/tournaments/pairing/")
    assert (listing.context["cl"].result_count, listing.text.count("Rule on it")) == (2, 1)
    assert client.get(link(listing, "Rule on it"), {"result": ada.pk}).context["effects"]


def test_an_admin_voids_a_result_through_its_ladder(ada, bo, root, pages):
    client, ladder = pages(root), ladders.site_ladder()
    running, ended = ladders.start(ladder, ada, bo), ladders.result(ladder, ada, bo)
    listing = client.get("/admin/ladders/ratedmatch/")
    assert listing.text.count("See or correct") == 1
    assert client.get(link(listing, "See or correct")).status_code == 200
    assert "has no result" in rule(client, RatedMatch.objects.get(pk=running.pk), "void")
    rule(client, RatedMatch.objects.get(pk=ended.pk), "void")
    ladders.tend(ladder)
    assert len(set(ladders.ratings(ladder, ada, bo))) == 1
    assert ladder.log.get(by=root).reason == "Agreed by all"
    ladders.assert_sound(ladder)


def test_staff_look_if_they_have_permission_and_never_rule(ada, bo, boss, pages):
    # Even over a tournament and a ladder that they run from the site's own pages.
    Player.objects.filter(pk=boss.pk).update(is_staff=True)
    client, event = pages(boss), tournaments.start(boss, [ada, bo])
    result = ladders.result(ladders.club(boss), ada, bo).rating
    match, entrant = tables.start(ada, bo), event.entrants.first()
    own_page = f"/admin/accounts/player/{boss.pk}/change/"
    assert client.get("/admin/tournaments/tournament/").status_code == 403

    boss.user_permissions.set(Permission.objects.all())
    assert "Winter Open" in client.get("/admin/tournaments/tournament/").text
    assert client.get(own_page).status_code == 200
    assert "Pause every clock" not in client.get("/admin/matches/clockcredit/").text
    for row, action in (
        (event, "cancel"),
        (entrant, "withdraw"),
        (result, "void"),
        (match, "call_off"),
    ):
        row.refresh_from_db()
        before = type(row).objects.values().get(pk=row.pk)
        rule(client, row, action)
        assert type(row).objects.values().get(pk=row.pk) == before
    assert client.post("/admin/matches/clockcredit/", {"reason": "Fun"}).status_code == 403
    assert client.post(own_page, {"is_superuser": "on", "reason": "Fun"}).status_code == 403
    assert not ClockCredit.objects.exists()
    assert not Player.objects.filter(is_superuser=True).exists()


def test_a_reason_is_kept_for_another_try_only_if_the_action_was_refused(ada, bo, root, pages):
    client, match = pages(root), tables.start(ada, bo)

    def offered_after(action):
        sent = {"action": action, "_selected_action": match.pk, "index": 0, "reason": "Ada is ill"}
        page = client.post("/admin/matches/match/", sent, follow=True)
        return page.context["action_form"]["reason"].value()

    assert [offered_after("resume"), offered_after("pause")] == ["Ada is ill", None]
