"""An organiser's ladder from before there were clubs."""

import pytest
from django.db.models import Value
from django.db.models.functions import Concat
from django.test import Client

from accounts.clubs import organisers_of
from accounts.models import Club, ClubMember, Player
from games.ladders.models import Ladder
from games.matches.models import Match
from games.tournaments.models import Tournament
from tests.support import clubs, ladders, tournaments
from tests.support.migrations import migrate


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_it_keeps_its_address_members_and_history(ada, bo, cy, dee, boss, api, pages):
    ladder, other = (ladders.club(boss, name=name) for name in ("Fridays", "Sundays"))
    match = ladders.result(ladder, ada, bo)
    ladders.result(ladder, cy, ada)
    cup = tournaments.create(boss, ladder=ladder)
    standings = api(ada).get("/ladders/fridays").json()
    try:
        old = migrate([("ladders", "0007_clubs")]).apps
        for model in (Match, Tournament):
            model.objects.update(club=None)
        rows = old.get_model("ladders", "Ladder").objects
        rows.update(club=None)
        ClubMember.objects.all().delete()
        Club.objects.update(slug=Concat("slug", Value("-gone")))
        rows.filter(pk=ladder.pk).update(by_invitation=True)
        members = old.get_model("ladders", "Member").objects
        members.create(ladder_id=ladder.pk, player_id=dee.pk, status="invited")
        members.create(ladder_id=other.pk, player_id=cy.pk, status="removed")
    finally:
        migrate()

    fridays, sundays = (Ladder.objects.get(pk=each.pk).club for each in (ladder, other))
    assert (fridays.slug, fridays.by_invitation, sundays.by_invitation) == ("fridays", True, False)
    assert organisers_of(fridays).get() == organisers_of(sundays).get() == boss
    assert [clubs.status(fridays, each) for each in (ada, dee)] == ["joined", "invited"]
    assert [clubs.status(sundays, each) for each in (ada, cy)] == [None, "removed"]
    assert (fridays.matches.contains(match), fridays.tournaments.get()) == (True, cup)
    assert Client().get("/ladders/fridays").status_code == 200
    assert pages(boss).get("/ladders/fridays/desk").status_code == 200
    assert pages(boss).get("/ladders/fridays/desk/members").url == "/clubs/fridays/desk"
    ladders.assert_sound(ladder)

    stranger = Player.objects.create_user("stranger")
    assert api(stranger).get("/ladders/fridays").json() == standings

    def opens(player, slug):
        return api(player).post("/matches", {"game": "poker", "ladder": slug}).status_code

    assert [opens(each, "fridays") for each in (ada, dee, stranger)] == [201, 201, 403]
    assert [opens(each, "sundays") for each in (stranger, cy)] == [201, 403]
    made = api(boss).post(
        "/tournaments",
        {
            "name": "Next",
            "game": "poker",
            "format": "swiss",
            "seconds_per_move": 86_400,
            "ladder": "fridays",
        },
    )
    assert (made.status_code, made.json()["club"]) == (201, "fridays")
