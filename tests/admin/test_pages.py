"""Every model has its pages, and none of them gives a secret away."""

import re
from datetime import timedelta

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.utils import label_for_field, quote
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import Promise

from accounts import invitations, tokens
from accounts.actions import create_scripted_player
from accounts.models import ApiToken, AuditEntry, Player, Relation, SignUpInvitation, SiteSettings
from games.clubs import announcements, calendar_feed, repeats
from games.clubs.models import CalendarKey
from games.engine.rosters.entries import RosterEntry
from games.ladders import seeks
from games.matches import chat, officials, orders
from games.matches.models import (
    ChatMessage,
    Event,
    Heartbeat,
    Match,
    Offer,
    Party,
    Presence,
    Round,
    Seat,
)
from games.moderation import former_accounts
from games.moderation.actions import report
from games.moderation.models import FormerAccount
from games.notifications import devices, dispatch
from games.notifications.models import Device, GroupWebhook, Message, Notice, Preferences, PushKey
from games.rooms.models import Room
from games.tournaments import leaving, roster
from games.tournaments.models import Invitation
from liars.ops.models import Pulse
from tests.support import ladders, rooms, tables, tournaments

# They change by the second, and nobody would act on one.
PLUMBING = (Heartbeat, Presence, Pulse)
MODELS = [
    model
    for model in apps.get_models()
    if model.__module__.startswith(("accounts.", "games.", "liars.")) and model not in PLUMBING
]
# Its one row has a form and no list.
MODELS.remove(SiteSettings)
MODELS.append(Authenticator)
SECRETS = {
    Player: ["password"],
    ApiToken: ["digest"],
    SignUpInvitation: ["digest"],
    Authenticator: ["data"],
    Match: ["invitation_key", "due_at"],
    Round: ["hands"],
    Seat: [
        *("orders", "seen_round", "seen_at", "talk_read_at"),
        *("seconds_taken", "seconds_excused", "turns_taken"),
    ],
    Event: ["replier", "reply_seconds"],
    Notice: ["body"],
    Message: ["key"],
    Preferences: ["webhook_url", "unsubscribe_key"],
    Device: ["endpoint", "p256dh", "auth"],
    PushKey: ["pem"],
    Invitation: ["key"],
    Room: ["code"],
    GroupWebhook: ["url"],
    CalendarKey: ["key"],
    Party: ["address"],
    FormerAccount: ["name", "address", "name_and_address"],
}


@pytest.fixture
def client(db, pages):
    return pages(Player.objects.create_superuser("root", password="a long password"))


def url(model, page="changelist", *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def page_of(row):
    return url(type(row), "change", quote(row.pk))


def add_rows_of_every_model(boss, tag):
    now = timezone.now()
    one, two = players = [create_scripted_player(f"{name}-{tag}") for name in ("one", "two")]
    tokens.issue(one, "A script", now)
    invitations.make(boss, "For a friend", now)
    TOTP.activate(one, generate_totp_secret())
    Relation.objects.create(player=one, other=two, kind="follow")

    match = tables.start(one, two, private=True)
    tables.play(match, "1x3")
    orders.set_order(match.pk, tables.in_turn_order(match)[1], 1, "three queens", "two aces")
    chat.say(match.pk, one, "Between ourselves", now)
    report(ChatMessage.objects.latest("pk").pk, two, "Rude", now)
    former_accounts.remember(one, now)
    officials.add_time(match.pk, boss, "Asked to", now)
    Offer.objects.create(match=match, kind="pause", agreed=[0], rounds_ended=0, expires_at=now)

    club = ladders.club(boss, name=f"Club {tag}", season_ends_at=now + timedelta(hours=1))
    ladders.result(club, one, two)
    ladders.tend(club, now + timedelta(hours=2))
    seeks.keep_going(club.pk, one, 1, 2, club.seconds_per_move, now)

    announcements.announce(club.club_id, "Welcome", boss, now)
    calendar_feed.renew_key(club.club, boss, now)
    weekly = {"name": "Weekly", "game": "duel", "format": "swiss", "seconds_per_move": 86_400}
    weekly["starts_at"] = now + timedelta(days=9)
    repeats.create_tournament(club.club, weekly, "nobody", "week", boss, now)

    event = tournaments.start(boss, players, "round_robin", cycles=2)
    tournaments.beat(event, one, two)
    roster.take(
        event.pk, [RosterEntry(1, None, f"{tag}@example.invalid", None)], True, boss, "Late", now
    )
    leaving.count_no_shows(event, event.pairing_matches.first(), [two.pk], now)

    room = rooms.open_room(one, two)
    chat.say_to_party(room.party_id, one, "Between ourselves", now)
    rooms.finish_after_a_bluff(*rooms.deal(room))

    dispatch.dispatch_some(now + timedelta(minutes=5), site_is_up=True)
    devices.private_key()
    # Written directly, since the actions take only the hosts of real services.
    hook = f"https://hooks.example.invalid/secret-{tag}"
    Preferences.objects.update_or_create(player=one, defaults={"webhook_url": hook})
    GroupWebhook.objects.create(party=room.party, url=f"{hook}/room", set_at=now)
    keys = {"p256dh": f"device-public-{tag}", "auth": f"device-secret-{tag}"}
    Device.objects.create(player=one, endpoint=f"{hook}/push", created_at=now, **keys)
    return match


@pytest.mark.slow
def test_every_model_has_a_list_of_constant_cost_a_search_and_a_page(client, boss):
    assert [model for model in MODELS if not admin.site.is_registered(model)] == []
    assert not any(map(admin.site.is_registered, PLUMBING))

    def costs():
        found = {}
        for model in MODELS:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url(model)).context["cl"].result_count > 0, model
            found[model] = len(queries)
        return found

    add_rows_of_every_model(boss, "a")
    with_few = costs()
    add_rows_of_every_model(boss, "b")
    assert costs() == with_few
    for model in MODELS:
        page = client.get(page_of(model.objects.latest("pk")))
        assert (page.status_code, "<select" in page.text) == (200, False), model
        assert client.get(url(model), {"q": "one-a"}).status_code == 200, model
        assert client.get(url(model, "change", "a\0b")).url == "/admin/", model
    found = client.get(url(AuditEntry), {"q": "winter-open-2"}).text
    assert ("Entered one-b and two-b." in found, "Entered one-a" in found) == (True, False)


@pytest.mark.slow
def test_no_page_shows_a_secret_or_finds_a_row_by_one(client, boss):
    match = add_rows_of_every_model(boss, "a")
    shown = "".join(client.get(url(model)).text for model in MODELS)
    for model, names in SECRETS.items():
        rows = model.objects.filter(match=match) if model in (Round, Seat, Event) else None
        pages = [client.get(page_of(row)).text for row in rows or model.objects.order_by("pk")[:12]]
        shown += "".join(pages)
        assert not re.search(rf"\b(field|column)-({'|'.join(names)})\b", "".join(pages)), model

    letter = Notice.objects.get(kind="account")
    shown += client.get(page_of(letter)).text
    assert Invitation.objects.get().key in letter.body
    assert "Between ourselves" not in shown
    for model, names in SECRETS.items():
        for name in names:
            texts = model.objects.values_list(name, flat=True)
            # Shorter ones, such as a bid's code, also occur by chance.
            texts = [text for text in texts if isinstance(text, str) and len(text) > 12]
            for text in texts:
                assert max(text.splitlines(), key=len) not in shown, (model, name)
            if texts and admin.site.get_model_admin(model).search_fields:
                found = client.get(url(model), {"q": f'"{texts[0]}"'}).context["cl"]
                assert found.result_count == 0, (model, name)


@pytest.mark.slow
def test_no_list_can_be_filtered_or_sorted_by_a_secret(client):
    for model, names in SECRETS.items():
        page = admin.site.get_model_admin(model)
        # Sorting goes by a column's position.
        assert not set(names) & set(page.list_display)
        for name in names:
            for lookup in (name, f"{name}__isnull", f"{name}__icontains"):
                assert client.get(url(model), {lookup: "1"}).status_code == 400, (model, lookup)
    assert client.get(url(Match), {"rounds__hands__icontains": "A"}).status_code == 400
    assert client.get(url(Seat), {"match__invitation_key__gt": "A"}).status_code == 400
    assert client.get(url(Match, "change", "A"), {"_to_field": "invitation_key"}).status_code == 400


@pytest.mark.slow
def test_every_filter_works_and_nothing_can_be_added_edited_or_deleted(client, boss):
    add_rows_of_every_model(boss, "a")
    for model in MODELS:
        key = quote(model.objects.latest("pk").pk)
        paths = [url(model, "add"), url(model, "delete", key)]
        paths += [url(model, "change", key)] * (model is not Player)
        assert {client.post(path, {"post": "yes"}).status_code for path in paths} == {403}, model
        if admin.site.get_model_admin(model).list_filter:
            rows = client.get(url(model)).context["cl"]
            for spec in rows.filter_specs:
                choice = list(spec.choices(rows))[-1]["query_string"]
                assert client.get(url(model) + choice).status_code == 200, (model, choice)
    assert client.get(url(Match), {"status__exact": "playing"}).context["cl"].result_count == 2
    assert client.get(url(Match), {"status__exact": "\0"}).status_code == 400


def test_every_name_on_a_page_can_be_translated(rf):
    request = rf.get("/")
    request.user = Player(is_superuser=True)
    for model in MODELS:
        page, options = admin.site.get_model_admin(model), model._meta
        fields = [name for name in page.get_fields(request) if name != "reason" or model != Player]
        names = {
            each: each.title if isinstance(each, type) else label_for_field(each, model, page)
            for each in (*page.list_display, *page.list_filter, *fields)
            if each != "id"
        }
        names |= {"app": options.app_config.verbose_name}
        if model is not Authenticator:
            names |= {"one": options.verbose_name, "many": options.verbose_name_plural}
        names |= {(f.name, key): label for f in options.fields for key, label in f.choices or ()}
        assert [key for key, name in names.items() if not isinstance(name, Promise)] == [], model


def test_an_empty_list_says_why_it_is_empty(client):
    assert "There are none yet" in client.get(url(Match)).text
    assert "Nothing matches" in client.get(url(Match), {"q": "nobody"}).text
