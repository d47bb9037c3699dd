"""Fills a release's small site, through the same actions as the real one."""

import random
from datetime import time, timedelta

from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts import guests, invitations, relations, site, tokens
from accounts.actions import change_roles, create_scripted_player
from accounts.clubs import organisers_of
from accounts.models import Relation
from games.clubs import announcements, calendar_feed, founding, membership, repeats
from games.engine.clocks import DAY
from games.ladders import access, rulings
from games.ladders.models import Member
from games.lobby import actions as lobby
from games.lobby.plans import TablePlan
from games.management.demo.past_play import PastPlay
from games.management.demo.tables import QUICK, SUDDEN_DEATH
from games.matches import agreements, orders, reviewing, turns, vacations
from games.matches.models import Match, Offer, Status
from games.moderation import actions as moderation
from games.notifications import devices
from games.notifications.dispatch import dispatch_some
from games.rules.catalogue import set_up
from tests.support import ladders, rooms, tables, tournaments

PASSWORD = "an old release's password"
WEEK = 7 * DAY


@transaction.atomic
def play():
    """What a later release needs to know in order to check the site."""
    past = PastPlay(timedelta(days=3), timezone.now(), random.Random(0))
    ada, bo, cy, dee, boss = _people()
    club = ladders.club(boss, rules=SUDDEN_DEATH, clock=WEEK, now=past.now)
    private = _finished_matches(past, club, ada, bo, cy)
    past.skip_to(timedelta(hours=1))
    terms = {"rules": SUDDEN_DEATH, "seconds_per_move": WEEK, "stage_count": 2}
    swiss = tournaments.start(boss, [ada, bo, cy, dee], now=past.now, **terms)
    past.play_out(tournaments.running(swiss)[0])
    sights = [*_room(past, ada), *_private_club(past, boss, ada, bo), *_own_site(past, boss)]
    while dispatch_some(past.now, site_is_up=True):
        pass
    running = _running_matches(past, ada, bo, cy, dee)
    past.follow_events()
    send_mail("A waiting mail", "From an old release.", None, [bo.email])
    tables.stay_up_until(past.end)
    # Nothing listens for the hints and tasks.
    transaction.get_connection().run_on_commit.clear()

    review_key = reviewing.table_to_review(private.pk, ada, "").key
    return {
        "made_at": past.end.isoformat(),
        "secret_key": settings.SECRET_KEY,
        "player": ada.username,
        "password": PASSWORD,
        "session": _session_of(ada),
        "tokens": {p.username: tokens.issue(p, "old", past.now) for p in (ada, bo)},
        "running_match": running.pk,
        "tournament": swiss.slug,
        "signed_link": f"/m/{private.pk}/review?key={review_key}",
        "pages": _pages(club, swiss),
        "sights": sights,
        "statuses": dict(Match.objects.values_list("pk", "status")),
        "ratings": [*Member.objects.values_list("ladder__slug", "player__username", "rating")],
    }


def _session_of(player):
    browser = Client()
    browser.force_login(player)
    return browser.session.session_key


def _people():
    ada, bo, cy, dee, boss = map(create_scripted_player, ["ada", "bo", "cy", "dee", "boss"])
    ada.set_password(PASSWORD)
    ada.about, ada.time_zone = "Zoë’s “tell”\t🂡 \\N", "Europe/Vienna"
    ada.quiet_from, ada.quiet_until = time(23), time(6, 30)
    ada.save()
    change_roles(boss, {"is_organiser": True, "is_moderator": True}, None, "Runs the club")
    boss.refresh_from_db()
    relations.add(ada, Relation.Kind.FOLLOW, bo)
    TOTP.activate(cy, generate_totp_secret())
    devices.private_key()
    return ada, bo, cy, dee, boss


def _finished_matches(past, club, ada, bo, cy):
    for pair in ([ada, bo], [bo, cy], [cy, ada]):
        match = past.seat(pair, TablePlan(club.set_up_game(), WEEK, ladder=club))
        past.play_out(match)
    rulings.void(club.pk, match.pk, organisers_of(club.club).get(), "A mistake", past.now)
    ladders.tend(club, past.now)
    duel = TablePlan(set_up("duel", {}, 2), WEEK, ladder=access.named("duel"))
    past.play_out(past.seat([ada, bo], duel))

    called_off = tables.start(ada, bo, now=past.now)
    agreements.propose(called_off.pk, ada, Offer.Kind.CALL_OFF, None, past.now)
    agreements.answer(called_off.pk, bo, called_off.offers.get().pk, True, past.now)
    lobby.leave(tables.open_table(ada, now=past.now).pk, ada, past.now)
    tables.let_time_run_out(tables.start(bo, cy, seconds_per_move=3600, now=past.now))
    past.skip_to(timedelta(days=2))
    private = tables.start(ada, bo, private=True, now=past.now)
    turns.resign(private.pk, bo, past.now)
    past.follow_events()
    return private


def _room(past, host):
    """Like the next two, it returns sessions, each with a path and words that it must show."""
    guest = guests.create_guest("Zoë O’Hara", past.now)
    room = rooms.open_room(host, guest, now=past.now, preset="quick", pace="days")
    past.play_out(*rooms.deal(room, now=past.now))
    return [(_session_of(guest), room.path, guest.name)]


def _private_club(past, organiser, member, asker):
    terms = {"name": "Thursdays", "by_invitation": True, "needs_approval": True}
    club = founding.create(organiser, terms, past.now)
    for player in (member, asker):
        membership.join(club.pk, player, past.now, club.link_key)
    membership.answer(club.pk, [member.pk], True, organiser, past.now)
    announcements.announce(club.pk, "Bring **snacks**.", organiser, past.now)
    cup = {"name": "Cup", "game": "poker", "format": "swiss", "seconds_per_move": DAY}
    cup["starts_at"] = past.now + timedelta(days=200)
    repeats.create_tournament(club, cup, "invite", "month", organiser, past.now)
    calendar_feed.renew_key(club, member, past.now)
    page = club.get_absolute_url()
    return [
        (_session_of(member), page, "<strong>snacks</strong>"),
        (_session_of(organiser), f"{page}/desk", asker.username),
        ("", f"{page}/calendar/{calendar_feed.key_of(club, member)}.ics", "SUMMARY:Cup"),
        ("", club.link_path, club.name),
    ]


def _own_site(past, admin):
    site.change({"name": "The Old Saloon", "terms": "No _marked_ cards."}, admin, "Opening")
    invitations.make(admin, "For the regulars", past.now, uses=30)
    return [("", "/", "The Old Saloon"), ("", "/terms", "<em>marked</em>")]


def _running_matches(past, ada, bo, cy, dee):
    rules = {"board": 3, "order": "odds", "forfeits": {"out": "Make the tea"}}
    three = past.seat([ada, cy, dee], TablePlan(set_up("poker", rules, 3), WEEK))
    past.play_into_round(three, 2)
    past.say(three, cy, "@ada <b>never</b> bluffs")
    moderation.report(three.messages.get().pk, dee, "Untrue", past.now)
    orders.set_order(three.pk, tables.in_turn_order(three)[2], 2, "three aces", "")
    agreements.propose(three.pk, ada, Offer.Kind.PAUSE, None, past.now)
    vacations.start(dee, 3, past.now)
    against_a_bot = TablePlan(set_up("duel", {}, 2), WEEK, bots=["easy"])
    past.leave_waiting(past.seat([ada], against_a_bot), ada)
    tables.open_table(bo, challenged=[ada], now=past.now)

    several = set_up("poker", {**QUICK, "open_rounds": 3}, 2)
    rated = TablePlan(several, WEEK, ladder=access.named("poker"))
    running = past.seat([ada, bo], rated)
    tables.play(running, "1x3", "1x4", "1x3", now=past.now)
    past.leave_waiting(running, ada)
    assert running.status == Status.PLAYING
    return running


def _pages(club, swiss):
    finished = Match.objects.filter(status=Status.FINISHED)
    return [
        *("/", "/lobby", "/players/ada", "/accounts/notices/", "/accounts/data/download/"),
        *(f"/ladders/{club.slug}{page}" for page in ("", "/results", "/players/ada")),
        *(f"/tournaments/{swiss.slug}{page}" for page in ("", "/pairings", "/log")),
        *(f"/m/{match.pk}" for match in Match.objects.all()),
        *(f"/m/{finished.filter(game=game)[0].pk}/review" for game in ("poker", "duel")),
    ]
