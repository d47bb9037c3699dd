import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.core import serializers
from django.core.mail import send_mail
from django.test import Client
from django.utils import timezone

from accounts import relations
from accounts.actions import change_roles, create_scripted_player
from accounts.models import Player
from games.matches import chat, orders, vacations
from games.matches.models import Match
from games.matches.replay import first_difference
from games.notifications import devices, preferences
from tests.support import tables
from tests.support.html import text
from tests.support.outbox import Browser, run_at


def test_the_download_has_every_round_and_only_the_hands_that_were_shown(ada, bo, pages):
    match = tables.start(ada, bo)
    tables.play(match, "1x3", "call")
    me = tables.in_turn_order(match)[1]
    tables.deal(match, "KS KD", "7H 7C")
    orders.set_order(match.pk, me, 2, "KK", "")
    chat.say(match.pk, me, "Grüße", timezone.now())
    vacations.start(me, 2, timezone.now())
    tables.open_table(match.turn_player, challenged=[me])

    response = pages(me).get("/accounts/data/download/")
    data = json.loads(response.content)
    played, challenge = data["matches"]
    called, running = played["rounds"]
    assert response["Content-Disposition"] == f'attachment; filename="liars-{me}.json"'
    assert (data["account"]["username"], data["addresses"]) == (me.username, [me.email])
    assert called["hands"] == match.rounds.get(number=1).hands
    assert (running["hand"], running["hands"], challenge["rounds"]) == (["7H", "7C"], None, [])
    assert played["standing_orders"] == [{"round": 2, "call_from": "2xK", "raise_to": ""}]
    assert ([each["text"] for each in data["messages"]], len(data["vacations"])) == (["Grüße"], 1)
    assert Client().get("/accounts/data/download/").status_code == 302


def test_every_setting_of_a_player_is_in_the_download(ada, pages):
    account = pages(ada).get("/accounts/data/download/").json()["account"]
    left_out = {field.name for field in Player._meta.fields} - set(account)
    assert left_out == {"id", "password", "email", "is_staff", "is_active", "taken_along_by"}


@pytest.fixture
def leaver(db):
    player = create_scripted_player("Zebedee")
    player.set_password("a quiet saloon")
    player.about = "Zebedee from Zurich"
    player.save()
    return player


def delete(client, proof="a quiet saloon"):
    return text(client.post("/accounts/data/", {"proof": proof}, follow=True))


def test_deleting_takes_the_password(leaver, ada, pages):
    assert "nothing was deleted" in delete(pages(leaver), "Zebedee")
    assert "Your account is deleted" in delete(pages(ada), "ada")
    assert list(Player.objects.filter(is_active=True)) == [leaver]


def test_the_form_is_no_way_to_guess_a_password(leaver, pages):
    client = pages(leaver)
    statuses = [client.post("/accounts/data/", {"proof": "guess"}).status_code for _ in range(6)]
    assert statuses == [200] * 5 + [429]


def test_deleting_resigns_and_leaves_others_histories_whole(leaver, ada, bo, pages, api):
    finished, running = tables.start(ada, leaver), tables.start(ada, bo, leaver)
    tables.finish(finished)
    chat.say(finished.pk, leaver, "Well played", timezone.now())
    hosted, challenge = tables.open_table(leaver), tables.open_table(ada, challenged=[leaver])
    token, other_device = api(leaver), pages(leaver)
    before = api(ada).get(f"/matches/{finished.pk}").text

    assert "Your account is deleted" in delete(pages(leaver))
    name = f"Former player {leaver.pk}"
    assert api(ada).get(f"/matches/{finished.pk}").text == before.replace("Zebedee", name)
    assert f"{name} " in text(pages(ada).get(f"/m/{finished.pk}")).split("Table talk")[1]
    assert "/players/Former" not in pages(ada).get(f"/m/{running.pk}").text
    assert "no longer plays here" in text(pages(ada).post(f"/m/{finished.pk}/rematch", follow=True))
    assert running.seats.get(player=leaver).place == 3
    outcomes = [Match.objects.get(pk=each.pk).outcome for each in (running, hosted, challenge)]
    assert outcomes == ["", "lapsed", "lapsed"]
    assert [first_difference(each.pk) for each in (finished, running)] == [None, None]
    assert token.get("/me").status_code == 401
    assert other_device.get("/accounts/data/").status_code == 302
    assert create_scripted_player("zebedee").pk != leaver.pk


def test_a_deleted_bot_is_still_marked_as_one(ada, bo, pages):
    change_roles(bo, {"is_bot": True}, ada, "A program plays")
    bo.refresh_from_db()
    match = tables.start(bo, ada)
    delete(pages(bo), "bo")
    mark = f'<span class="bot">bot</span> Former player {bo.pk}'
    assert mark in pages(ada).get(f"/m/{match.pk}").text


def test_nothing_in_the_database_names_a_deleted_player(leaver, ada, pages, mailbox, service):
    tables.start(ada, leaver)
    relations.add(ada, "follow", leaver)
    change_roles(leaver, {"is_organiser": True}, ada, "Runs the club")
    preferences.set_webhook(leaver, f"{service.url}/zebedee")
    devices.subscribe(leaver, **Browser(f"{service.url}/zebedee").subscription, now=timezone.now())
    send_mail("Hello", "Hello Zebedee", None, [leaver.email])
    run_at(timezone.now() + timedelta(minutes=3))
    send_mail("Unsent", "Hello Zebedee", None, [leaver.email])

    def everything():
        rows = (row for model in apps.get_models() for row in model.objects.all())
        return serializers.serialize("json", rows).lower()

    assert everything().count("zebedee") > 6
    delete(pages(leaver))
    assert "zebedee" not in everything()
