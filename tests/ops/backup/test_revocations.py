"""A restore over a live database undoes play, and gives nobody back what they had lost."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
import time_machine
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client

from accounts import invitations, relations, site, tokens
from accounts.actions import change_roles, create_scripted_player
from accounts.encryption import decrypt, encrypt
from accounts.guests import create_guest
from accounts.models import Club, Player, SignUpInvitation
from games import guest_merge, player_actions
from games.clubs import (
    announcements,
    calendar_feed,
    departures,
    founding,
    membership,
    organisers,
    webhook,
)
from games.matches import heartbeat
from games.matches.models import ChatMessage, Heartbeat, Lineage, Match
from games.moderation import former_accounts
from games.moderation.models import FormerAccount
from games.notifications import devices, preferences
from games.notifications.announcements import standing
from games.rooms import actions as room_actions
from games.rooms import renaming
from games.tournaments import leaving
from games.tournaments.models import Entrant, Invitation
from liars.ops import idle_guests
from liars.ops.backup import restoring
from tests.ops.backup.making import backup, rewritten
from tests.support import clubs, ladders, rooms, tables, tournaments
from tests.support.outbox import Browser
from tests.support.times import NOON, at
from tests.support.visitors import PASSWORD

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def lineage():
    """A test that commits leaves the database empty, even of what migrations add."""
    Lineage.objects.get_or_create(pk=1)


def restore(file, **since_noon):
    return restoring.restore(file, True, lambda: at(**since_noon or {"days": 1})).carried


def into_an_empty_database(file, **since_noon):
    call_command("flush", interactive=False)
    restore(file, **since_noon)


def test_whatever_was_taken_away_stays_so(ada, bo, cy, dee, boss, pages, service, settings):
    settings.SIGN_UP = "invitation"
    kept, revoked = (tokens.issue(ada, label, NOON) for label in ("kept", "revoked"))
    staying, leaving_browser = pages(ada), pages(ada)
    devices.subscribe(ada, **Browser(f"{service.url}/push").subscription, now=NOON)
    preferences.set_webhook(ada, f"{service.url}/hook")
    match, waiting = tables.start(ada, cy, now=NOON), tables.open_table(bo, now=NOON)
    talk = ChatMessage.objects.create(match=match, author=ada, text="Rude", at=NOON)
    Authenticator.objects.create(user=dee, type="totp", data={"secret": encrypt("LOST")})
    Player.objects.filter(pk=bo.pk).update(is_moderator=True)
    keys = [invitations.make(None, "", NOON).partition("=")[2] for _ in range(3)]
    ladder, cup = ladders.site_ladder(), tournaments.create(boss, now=NOON)
    ladders.result(ladder, ada, dee, now=NOON)
    tournaments.add(cup, dee, now=NOON, only_invite=True)
    cup.co_organisers.add(ada)
    cup.invitations.create(address="eve@example.invalid")
    SocialAccount.objects.create(user=ada, provider="discord", uid="stolen")
    keys.append(invitations.make(None, "", NOON, uses=2).partition("=")[2])
    file = backup()

    later = at(hours=1)
    SocialAccount.objects.all().delete()
    SocialAccount.objects.create(user=dee, provider="discord", uid="new")
    site.change({"requires_sign_in": True}, boss, "")
    invitations.admit(Player(username="gil"), keys[3], later)
    tokens.revoke(ada, ada.tokens.get(label="revoked").pk)
    leaving_browser.logout()
    ada.devices.all().delete()
    preferences.set_webhook(ada, "")
    preferences.stop_email(ada)
    player_actions.block(boss, cy, later)
    player_actions.suspend(cy, 7, boss, "Rude", later)
    former_accounts.remember(cy, later)
    digests = FormerAccount.objects.values().get()
    player_actions.delete_account(cy, later)
    player_actions.block(ada, dee, later)
    player_actions.suspend(bo, 7, boss, "Rude", later)
    player_actions.remove_from_ladder(
        ladder.pk, dee, Player.objects.create_superuser("root"), "Rude", later
    )
    change_roles(bo, {"is_moderator": False, "is_active": False, "is_staff": True}, None, "Why")
    dee.set_password("a new password")
    dee.email = "new@example.invalid"
    dee.save()
    EmailAddress.objects.filter(user=dee).update(email=dee.email)
    Authenticator.objects.all().delete()
    Authenticator.objects.create(user=ada, type="totp", data={"secret": encrypt("NEW")})
    invitations.admit(Player(username="fay"), keys[0], later)
    invitations.revoke(SignUpInvitation.objects.order_by("pk")[1], boss, "Lost", later)
    leaving.leave(cup.pk, dee, "", later)
    cup.co_organisers.clear()
    cup.invitations.all().delete()
    ChatMessage.objects.update(removed=True)
    undone = tables.start(ada, boss, now=later)

    assert dict(line.split(": ") for line in restore(file)) == {
        "Accounts deleted": "1",
        "Passwords changed": "1",
        "Accounts deactivated": "1",
        "Players who lost a role": "1",
        "Suspensions given or lifted": "1",
        "API tokens revoked": "1",
        "Push devices removed": "1",
        "Logins ended": "1",
        "Co-organisers removed": "1",
        "Tournament links used or taken back": "1",
        "Tournament invitations answered or taken back": "1",
        "Players whose addresses changed": "1",
        "Players whose two-factor login changed": "2",
        "Players whose webhook or choice of notices changed": "1",
        "Blocks and mutes made or lifted": "2",
        "Sign-up invitations used or revoked": "3",
        "Players whose connected accounts changed": "2",
        "Site settings that require sign-in": "1",
        "Players removed from ladders": "1",
        "Chat messages removed": "1",
    }
    assert not Match.objects.filter(pk=undone.pk).exists()
    assert Player.objects.named("fay") is None
    for row in (bo, cy, dee, match, waiting, talk):
        row.refresh_from_db()
    assert (tokens.owner(kept), tokens.owner(revoked)) == (ada, None)
    assert staying.get("/accounts/notices/").status_code == 200
    assert (cy.username, cy.email, cy.is_active) == (f"Former player {cy.pk}", "", False)
    assert (match.ended_at, waiting.status, talk.removed) == (NOON, "aborted", True)
    assert (bo.is_moderator, bo.is_active, bo.is_staff) == (False, False, False)
    assert bo.suspended_until == cy.suspended_until == at(days=7, hours=1)
    assert FormerAccount.objects.values().get() == digests
    assert dee.check_password("a new password")
    assert {dee.email, EmailAddress.objects.get(user=dee).email} == {"new@example.invalid"}
    factor = Authenticator.objects.get()
    assert (factor.user, decrypt(factor.data["secret"])) == (ada, "NEW")
    chosen = preferences.preferences_of(ada)
    assert (chosen.webhook_url, chosen.channels("turn")) == ("", ["push", "webhook"])
    assert [relations.kept_apart_from(each) for each in (ada, boss)] == [{dee.pk}, {cy.pk}]
    assert [invitations.may_sign_up(key, at(days=1)) for key in keys] == [False, False, True, True]
    assert SignUpInvitation.objects.get(most_uses=2).uses == 1
    assert list(SocialAccount.objects.values_list("user", "uid")) == [(dee.pk, "new")]
    assert site.refresh().requires_sign_in
    assert ladders.member(ladder, dee).status == "removed"
    for rows in (ada.devices, cup.co_organisers, Invitation.objects, Entrant.objects):
        assert not rows.exists()
    call_command("verify")


def test_a_restore_does_not_reopen_a_club(ada, bo, cy, dee, boss):
    club = clubs.create(boss, ada, bo, link_accounts=9)
    clubs.add(club, cy, is_organiser=True)
    ladder, admin = ladders.club(boss, club=club), Player.objects.create_superuser("admin")
    membership.invite(club.pk, [dee], boss, NOON)
    file = backup()

    later = at(hours=1)
    founding.change(club.pk, {"by_invitation": True, "members_only": True}, boss, later)
    founding.renew_link(club.pk, boss, later)
    founding.allow_accounts(club.pk, 2, admin, later)
    organisers.demote(club.pk, cy, boss, later)
    departures.remove(club.pk, ada, boss, "Rude", later)
    for player in (bo, dee):
        departures.leave(club.pk, player, later)

    def state():
        members = club.members.order_by("pk").values_list("player", "status", "is_organiser")
        return [*Club.objects.values(), *members, ladders.member(ladder, ada).status]

    live = state()
    restore(file)
    assert state() == live


def test_a_clubs_old_calendar_addresses_webhook_and_news_stay_gone(ada, bo, cy, service):
    club = clubs.create(ada, bo, cy)
    club.members.update(since=NOON)
    for player in (ada, bo, cy):
        calendar_feed.renew_key(club, player, NOON)
    keys = [calendar_feed.key_of(club, player) for player in (ada, bo, cy)]
    webhook.set_address(club.pk, f"{service.url}/club", ada, NOON)
    for words in ("Oops", "Welcome"):
        announcements.announce(club.pk, words, ada, NOON)
    file = backup()

    later = at(hours=1)
    calendar_feed.renew_key(club, bo, later)
    departures.leave(club.pk, cy, later)
    membership.join(club.pk, cy, later)
    webhook.set_address(club.pk, "", ada, later)
    announcements.take_down(club.pk, standing(club).last().pk, ada, later)

    assert restore(file) == [
        "Webhooks of rooms and clubs removed: 1",
        "Calendar addresses replaced or ended: 2",
        "Announcements taken down: 1",
    ]
    assert [calendar_feed.club_opened_by(club.slug, key) for key in keys] == [club, None, None]
    assert [each.text for each in standing(club)] == ["Welcome"]


def sign_in(client, player):
    client.post("/accounts/login/", {"login": player.username, "password": PASSWORD})


def answer(client, word):
    client.post("/accounts/guest/take-along/", {"answer": word})


def sitters(match):
    return {seat.player for seat in match.seats.all()}


def members(room):
    return {each.player: (each.status, each.seats.count()) for each in room.members.all()}


@time_machine.travel(NOON)
def test_guests_keep_their_way_in_and_their_play(ada, bo, cy, dee, boss, pages):
    names = ("Zoë", "Early", "Moved", "Back", "Asked", "Disowned", "Joined", "Lost", "Rude")
    guests = [create_guest(name, NOON) for name in names]
    zoe, early, moved, back, asked, disowned, joined, lost, rude = guests
    browsers = {guest: pages(guest) for guest in guests}
    unused, idle = (create_guest(name, at(days=-200)) for name in ("Unused", "Idle"))
    pruned = [pages(unused), pages(idle)]
    Player.objects.filter(pk__in=[unused.pk, idle.pk]).update(last_login=at(days=-200))
    ada.set_password(PASSWORD)
    ada.save()
    hosted = rooms.open_room(zoe, bo, now=NOON)
    finished = rooms.play(hosted, zoe, bo, now=NOON)
    running, earlys = (tables.start(each, cy, now=NOON, private=True) for each in (zoe, early))
    other = rooms.open_room(bo, lost, rude, now=NOON)
    left_behind = rooms.play(other, lost, rude, bo, now=NOON)
    room_actions.join(other.pk, idle, NOON)
    player_actions.block(ada, bo, NOON)
    player_actions.block(zoe, cy, NOON)
    sign_in(browsers[disowned], ada)
    file = backup()

    later = at(hours=1)
    relations.remove(ada, relations.Kind.BLOCK, bo)
    sign_in(browsers[zoe], ada)
    answer(browsers[zoe], "yes")
    player_actions.suspend(ada, 7, boss, "Rude", later)
    eve = create_scripted_player("eve")
    Player.objects.filter(pk=eve.pk).update(is_staff=True)
    guest_merge.take_along(early, eve, later)
    eves = pages(eve)
    link = re.search(r'id="secret"[^>]*>(\S+)<', browsers[moved].post("/accounts/guest/move/").text)
    phone = Client()
    phone.post(urlsplit(link[1]).path, {"instead_of": ""}, follow=True)
    sign_in(browsers[back], ada)
    answer(browsers[back], "back")
    sign_in(browsers[asked], ada)
    answer(browsers[disowned], "no")
    fields = {"username": "joined", "email": "joined@example.invalid", "password1": PASSWORD}
    browsers[joined].post("/accounts/signup/", fields)
    found = create_guest("Found", later)
    founds = pages(found)
    for each in (found, dee):
        room_actions.join(other.pk, each, later)
    renaming.give_back(other.pk, bo, *(rooms.member_id(other, p) for p in (lost, found)), later)
    room_actions.remove(other.pk, bo, rooms.member_id(other, dee), later)
    guest_merge.take_along(rude, dee, later)
    assert len(list(idle_guests.prune(later))) == 2

    carried = restore(file)
    assert "Accounts deleted: 2" in carried
    assert "Guests taken along into an account: 3" in carried
    assert "Newer players kept, who took over a guest’s play: 2" in carried
    for row in (hosted, eve, found, zoe, joined):
        row.refresh_from_db()
    assert (hosted.host, members(hosted)) == (ada, {ada: ("in", 1), bo: ("in", 1)})
    assert [sitters(each) for each in (finished, running, earlys, left_behind)] == [
        {ada, bo},
        {ada, cy},
        {eve, cy},
        {lost, rude, bo},
    ]
    assert Match.objects.filter(ended_at=None).count() == 2
    assert relations.kept_apart_from(ada) == {cy.pk}
    assert (zoe.is_active, zoe.taken_along_by, eve.is_staff) == (False, ada.pk, False)
    assert (joined.username, joined.is_guest, found.guest_name) == ("joined", False, "Lost")
    assert members(other) == {
        bo: ("in", 1),
        found: ("in", 1),
        rude: ("left", 1),
        dee: ("removed", 0),
    }
    for each in (asked, disowned):
        answer(browsers[each], "back")
    ways_in = {phone: moved, eves: eve, founds: found, browsers[zoe]: ada, browsers[disowned]: ada}
    ways_in |= {browsers[each]: each for each in (back, asked, joined)}
    assert [get_user(client) for client in ways_in] == list(ways_in.values())
    for client in (browsers[moved], browsers[early], browsers[rude], *pruned):
        assert not get_user(client).is_authenticated
    call_command("verify")


def test_a_second_restore_keeps_what_the_first_carried(ada, bo, pages):
    heartbeat.renew(lambda: NOON)
    monday = backup()
    heartbeat.renew(lambda: at(seconds=1))
    cy, zoe = create_scripted_player("cy"), create_guest("Zoë", NOON)
    early, browser = create_guest("Early", NOON), pages(zoe)
    match = tables.start(early, ada, now=NOON, private=True)
    tuesday = backup(now=at(seconds=1))
    player_actions.delete_account(bo, at(hours=1))
    guest_merge.take_along(early, create_scripted_player("eve"), at(hours=1))
    assert restore(monday) == ["Accounts deleted: 1"]
    heartbeat.renew(lambda: at(days=1))
    player_actions.delete_account(create_scripted_player("newcomer"), at(days=1))
    assert restore(tuesday, days=2) == ["Accounts deleted: 1"]
    assert list(Player.objects.filter(is_active=True).order_by("pk")) == [ada, cy, zoe, early]
    # The first restore lost the account that took this guest along, so their play waits.
    assert (get_user(browser), sitters(match)) == (zoe, {early, ada})


def test_an_earlier_backup_does_not_make_a_later_one_forget_a_deletion(ada):
    earlier, zed = backup(), create_scripted_player("zed")
    later = backup()
    player_actions.delete_account(zed, at(hours=1))
    restore(earlier, days=1)
    assert "Accounts deleted: 1" in restore(later, days=2)
    assert Player.objects.named("zed") is None


def test_another_site_deletes_nobody(ada):
    secret = tokens.issue(ada, "", NOON)
    with_its_key = backup()
    Lineage.objects.all().delete()
    for file in (with_its_key, backup()):
        call_command("flush", interactive=False)
        player_actions.delete_account(Player.objects.create_user("ada", pk=ada.pk), NOON)
        assert restore(file) is None
        assert tokens.owner(secret).username == "ada"


@pytest.mark.parametrize("copy", ["restored", "snapshot"])
def test_a_copy_from_before_the_backup_revokes_nothing(ada, copy):
    heartbeat.renew(lambda: NOON)
    old = backup()
    secret = tokens.issue(ada, "", NOON)
    heartbeat.renew(lambda: at(seconds=1))
    new = backup(now=at(seconds=1))
    if copy == "restored":
        into_an_empty_database(old)
    else:
        ada.tokens.all().delete()
        Heartbeat.objects.update(at=NOON)
    heartbeat.renew(lambda: at(days=1))
    assert restore(new, days=2) is None
    assert tokens.owner(secret) == ada


@pytest.mark.parametrize("address", ["", "https://elsewhere.example"])
def test_a_site_that_was_itself_restored_is_believed_unless_it_is_a_rehearsal(ada, address):
    file = rewritten(backup(), lambda header: replace(header, address=address))
    into_an_empty_database(file)
    player_actions.delete_account(ada, at(days=1))
    assert restore(file, days=2) == (None if address else ["Accounts deleted: 1"])


def test_a_secret_key_that_was_replaced_does_not_come_back(ada, settings, data_dir, capsys):
    call_command("backup", data_dir / "backup")
    settings.SECRET_KEY = "new"
    player_actions.delete_account(ada, NOON)
    call_command("restore", data_dir / "backup", replace=True)
    assert not (data_dir / "secret-key").exists()
    said = capsys.readouterr().out
    assert "Carried over from the database that was here:\n  Accounts deleted: 1\n" in said
    assert "keeps its own secret key" in said
