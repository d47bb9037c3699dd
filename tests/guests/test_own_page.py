import re
from datetime import timedelta

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts import invitations
from accounts.guests import create_guest
from accounts.models import Player, SignUpInvitation
from accounts.queries import verified_address
from games import player_actions
from games.notifications.models import Notice
from games.rooms import actions as rooms
from games.rooms.queries import member_of
from tests.support import tables
from tests.support.html import text
from tests.support.outbox import Browser, plain_text, run_at

pytestmark = [pytest.mark.django_db, pytest.mark.on_postgres]
PAGE = "/accounts/guest/"
PASSWORD = "a quiet saloon"


def guest(name):
    return create_guest(name, timezone.now())


@pytest.fixture
def zoe():
    return guest("Zoë")


@pytest.fixture
def outbox(settings):
    settings.EMAIL_BACKEND = "games.notifications.backend.OutboxBackend"
    settings.SMTP = {"host": "127.0.0.1"}
    return Notice.objects.filter(kind="account").order_by("pk")


def code_in(words):
    return re.search(r"\b\d{8}\b", words)[0]


def sign_up(client, path="/accounts/signup/", email="zoe@example.org"):
    return client.post(path, {"username": "zoe", "email": email, "password1": PASSWORD})


def test_a_new_name_must_be_free_in_their_rooms_and_at_their_tables(zoe, ada, pages):
    now, client = timezone.now(), pages(zoe)
    rooms.join(rooms.open_room(guest("Sam"), now).pk, zoe, now)
    tables.start(ada, zoe, private=True)
    for name, problem in [
        ("SAM", "already called"),
        ("Ada", "already called"),
        ("<b>", "can have"),
    ]:
        assert problem in client.post(PAGE, {"name": name}).text
        assert get_user(client).guest_name == "Zoë"
    client.post(PAGE, {"name": "Zoë O’Neil"})
    assert get_user(client).guest_name == "Zoë O’Neil"


def test_turn_mail_follows_a_code_and_its_link_signs_nobody_in(zoe, ada, pages, mailbox):
    client, now = pages(zoe), timezone.now()
    client.post(PAGE, {"address": "Zoe@Example.org", "time_zone": "Europe/Paris"})
    run_at(timezone.now())
    words = plain_text(mailbox.mails.pop())
    assert "Zoë" not in words
    assert "That is not the code" in client.post(PAGE, {"code": "1"}).text
    assert "has expired" in pages(guest("Sam")).post(PAGE, {"code": code_in(words)}).text
    assert verified_address(get_user(client)) is None
    client.post(PAGE, {"code": code_in(words)})

    match = tables.start(ada, zoe, private=True, seconds_per_move=86_400, now=now)
    if match.turn_player != zoe:
        tables.call_or_raise(match)
    run_at(now + timedelta(minutes=5))
    (mail,) = [each for each in mailbox.mails if each["To"] == "zoe@example.org"]
    assert "Your turn" in mail["Subject"]
    elsewhere = Client()
    page = elsewhere.get(re.search(r"/m/\S+", plain_text(mail))[0], follow=True)
    assert "Playing as a guest?" in page.text
    assert not get_user(elsewhere).is_authenticated

    client.post(PAGE, {"forget_address": ""}, follow=True)
    assert verified_address(get_user(client)) is None


def test_a_guests_address_opens_reserves_and_reveals_nothing(zoe, ada, pages, outbox):
    client, answers = pages(zoe), []
    for address in (ada.email, "zoe@example.org"):
        page = client.post(PAGE, {"address": address}, follow=True)
        answers.append(text(page).replace(address, ""))
        client.post(PAGE, {"code": code_in(outbox.last().body)})
        assert get_user(client).guest_address == address
        if address == ada.email:
            client.post(PAGE, {"forget_address": ""}, follow=True)
    assert answers[0] == answers[1]
    assert verified_address(ada) == ada.email

    Client().post("/accounts/password/reset/", {"email": "zoe@example.org"})
    assert outbox.count() == 2
    sign_up(stranger := Client())
    assert get_user(stranger) != zoe
    assert get_user(stranger).email == "zoe@example.org"


def test_codes_and_guesses_are_limited(zoe, pages, outbox, settings):
    settings.RATE_LIMITS = True
    client = pages(zoe)
    for number in range(6):
        page = client.post(PAGE, {"address": f"victim+{number}@example.org"})
    assert "You have asked for too many" in page.text
    page = pages(guest("Sam")).post(PAGE, {"address": "vic.tim@example.org"})
    assert ("That address has had too many" in page.text, outbox.count()) == (True, 5)

    right = {"code": code_in(outbox.last().body)}
    for _ in range(10):
        client.post(PAGE, {"code": "0"})
    assert "too many tries" in client.post(PAGE, right).text
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        assert "has expired" in client.post(PAGE, right).text


def test_a_guest_turns_push_on(zoe, pages, settings):
    settings.PUSH_HOSTS, client = ["https://push.invalid"], pages(zoe)
    assert 'id="subscribe"' in client.get(PAGE).text
    answer = client.post("/accounts/notices/push/", Browser("https://push.invalid/1").subscription)
    assert (answer.url, zoe.devices.count()) == (PAGE, 1)


def test_signing_up_keeps_everything(zoe, ada, pages, outbox):
    now, client = timezone.now(), pages(zoe)
    room, match = rooms.open_room(zoe, now), tables.start(ada, zoe, private=True)
    player_actions.block(ada, zoe, now)
    player_actions.suspend(zoe, 1, ada, "Rude", now)
    Player.objects.filter(pk=zoe.pk).update(guest_address="zoe@example.org")
    claim = EmailAddress.objects.create(user=ada, email="zoe@example.org")
    form = client.get("/accounts/signup/").context["form"]
    assert (form["username"].value(), form["email"].value()) == ("zoe", "zoe@example.org")

    sign_up(client)
    player = get_user(client)
    assert (player, player.name, player.is_guest, player.guest_address) == (zoe, "zoe", False, "")
    assert player.check_password(PASSWORD)
    assert player.is_suspended(now)
    assert (verified_address(player), outbox.count()) == ("zoe@example.org", 0)
    assert not EmailAddress.objects.filter(pk=claim.pk).exists()
    assert member_of(room, player)
    assert tables.view(match, player).round.hand
    assert ada.relations.get().other == player


def test_an_address_that_the_guest_never_confirmed_is_not_confirmed(zoe, pages, outbox):
    Player.objects.filter(pk=zoe.pk).update(guest_address="zoe@example.org")
    sign_up(client := pages(zoe), email="other@example.org")
    assert (verified_address(get_user(client)), outbox.get().address) == (None, "other@example.org")


def test_a_suggested_username_is_free(ada, pages):
    def suggested(name):
        return pages(guest(name)).get("/accounts/signup/").context["form"]["username"].value()

    assert [suggested("Zoë O’Neil"), suggested("李雷")] == ["zoe_oneil", ""]
    assert re.fullmatch(r"ada\d+", suggested("Ada"))


def test_a_guest_needs_an_invitation_like_anybody(zoe, pages, settings):
    settings.SIGN_UP, client = "invitation", pages(zoe)
    assert "Make an account" not in client.get(PAGE).text
    assert (sign_up(client).status_code, get_user(client).is_guest) == (403, True)
    link = invitations.make(None, "", timezone.now())
    sign_up(client, link)
    assert SignUpInvitation.objects.get().newcomers.get() == zoe
    assert not get_user(client).is_guest


def test_a_tables_sign_up_page_seats_the_same_player(zoe, ada, pages):
    match = tables.open_table(ada, seats=3)
    sign_up(pages(zoe), f"/m/{match.pk}/sign-up")
    assert match.seats.get(player=zoe).player.name == "zoe"


def test_a_guest_is_signed_out_only_after_a_warning(zoe, pages):
    client = pages(zoe)
    client.post("/accounts/logout/")
    assert "could not come back" in client.get("/accounts/logout/").text
    client.post("/accounts/logout/", {"for_good": "1"})
    assert not get_user(client).is_authenticated


def test_a_guest_downloads_and_deletes_their_data_with_their_rooms(zoe, ada, pages):
    now, client = timezone.now(), pages(zoe)
    room = rooms.open_room(zoe, now)
    rooms.join(room.pk, ada, now)
    Player.objects.filter(pk=zoe.pk).update(guest_address="zoe@example.org")
    data = client.get("/accounts/data/download/").json()
    assert (data["account"]["guest_name"], data["addresses"]) == ("Zoë", ["zoe@example.org"])
    assert [each["code"] for each in data["rooms"]] == [room.code]

    assert "nothing was deleted" in client.post("/accounts/data/", {"proof": "Sam"}).text
    client.post("/accounts/data/", {"proof": "zoë"})
    zoe.refresh_from_db()
    room.refresh_from_db()
    assert (zoe.is_active, zoe.guest_name, zoe.guest_address) == (False, "", "")
    assert (room.host, member_of(room, zoe)) == (ada, None)
