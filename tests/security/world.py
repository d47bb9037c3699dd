"""One small site with something of every kind in it, and the nine people who walk through it."""

import time
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlencode

import time_machine
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.socialaccount.models import SocialAccount
from django.test import Client
from django.utils import timezone

from accounts import guests, invitations, move_links, tokens
from accounts.actions import create_scripted_player
from accounts.handles import handle_of
from accounts.models import Player, SignUpInvitation
from games.clubs import membership
from games.engine.rosters.entries import RosterEntry
from games.ladders import seeks
from games.lobby import actions as lobby
from games.matches import agreements, chat
from games.matches.models import Offer, Round
from games.moderation.actions import report, report_player
from games.notifications import devices
from games.notifications.models import Preferences
from games.rules.cards import card_name
from games.tournaments import organising, roster, stages, timing
from games.tournaments.effects import preview
from games.tournaments.queries import mover_at
from games.web.desk.roster_preview import Preview
from games.web.tournaments.setting_up import _digest as settings_digest
from tests.security.club import add_private_club
from tests.security.club_events import add_club_events
from tests.security.room import add_rooms
from tests.support import ladders, tables, tournaments
from tests.support.outbox import Browser

VISITORS = {
    "stranger": "is not signed in",
    "spectator": "has an account, and no part in anything",
    "opponent": "sits at the owner's tables, and plays on their ladder and in their tournaments",
    "elsewhere": "sits at another table",
    "rival": "organises another ladder and another tournament",
    "suspended": "is all that the opponent is, and a co-organiser, but suspended",
    "owner": "hosts the tables, is to move, organises the events, and has a second factor",
    "admin": "is an admin, with no seat",
    "guest": "has a name and no account, and no part in anything",
}
ACCOUNTS = [name for name in VISITORS if name not in ("stranger", "guest")]
SEATED = {"owner", "opponent", "suspended"}
PASSWORD = "a-quiet-saloon"
# Never contacted: the walk runs no outbox.
SERVICE = "https://service.invalid"


@dataclass
class Secret:
    spellings: list[str]
    known_to: set[str]
    # Whoever sends this has been given the right to see it.
    key: str | None = None


class World:
    def __init__(self):
        self.now = timezone.now()
        # What a case's $names stand for.
        self.names = {"password": PASSWORD}
        self.secrets = {}
        self.sessions, self.tokens = {}, {}
        self.players = {name: _player(name) for name in [*ACCOUNTS, "extra"]}
        self.owner, self.opponent, self.suspended, self.extra = (
            self.players[name] for name in ("owner", "opponent", "suspended", "extra")
        )
        self._add_roles()
        self._add_tables("public")
        self._add_tables("private")
        self._add_ladder()
        self._add_tournaments()
        self._add_the_owners_things()
        self.secrets |= {name: Secret(texts, SEATED) for name, texts in add_rooms(self).items()}
        self.secrets |= {name: Secret(*s) for name, s in add_club_events(self, SERVICE).items()}
        self.secrets |= {name: Secret(*s) for name, s in add_private_club(self).items()}
        self._deal()
        Player.objects.filter(username="suspended").update(
            suspended_until=self.now + timedelta(days=7)
        )
        for name in ACCOUNTS:
            self._sign_in(name, Player.objects.named(name))
            self.tokens[name] = tokens.issue(self.players[name], "The walk", self.now)
        self._add_the_guest()
        self._add_mailed_links()

    def _add_the_guest(self):
        guest = self.players["guest"] = guests.create_guest("Zoë", self.now)
        self.names["guest_handle"] = handle_of(guest.name, guest.pk)
        Preferences.objects.create(player=guest)
        self._sign_in("guest", guest)
        self.secrets["a guest's username"] = Secret([guest.username], {"admin", "guest"})
        # It must outlast the walk.
        with time_machine.travel(self.now + timedelta(days=1)):
            self.names["move_link"] = f"{guest.pk}/{move_links.make(guest)}"

    def _add_roles(self):
        rival, admin = self.players["rival"], self.players["admin"]
        self.owner.is_organiser = rival.is_organiser = admin.is_staff = admin.is_superuser = True
        for player in (self.owner, rival, admin):
            player.save()
        ladders.club(rival, name="Rival Club")
        tournaments.create(rival, name="Rival Open")
        tables.start(self.players["elsewhere"], self.extra)

    def _add_tables(self, side):
        private, seated = side == "private", (self.owner, self.opponent, self.suspended)
        playing, offered, finished = (tables.start(*seated, private=private) for _ in range(3))
        bids = iter(["1x3", "1x4"])
        while playing.turn_player != self.owner:
            tables.play(playing, next(bids))
        # After the bids, so that it is unread whoever made them.
        chat.say(playing.pk, self.opponent, f"Said in {side}", timezone.now())
        agreements.propose(offered.pk, self.opponent, Offer.Kind.CALL_OFF, None, self.now)
        ladders.end(finished, *seated)
        waiting = tables.open_table(self.owner, seats=5, private=private)
        lobby.join(waiting.pk, self.opponent, waiting.invitation_key, self.now)
        pair = tables.start(self.owner, self.opponent, private=private)
        self.names |= {
            f"{side}_playing": playing.pk,
            f"{side}_version": playing.version,
            f"{side}_message": playing.messages.get().pk,
            f"{side}_offered": offered.pk,
            f"{side}_offer": offered.offers.get().pk,
            f"{side}_finished": finished.pk,
            f"{side}_waiting": waiting.pk,
            f"{side}_ended": ladders.end(pair, self.owner, self.opponent).pk,
        }
        if private:
            self.names |= {"watch_key": playing.invitation_key, "join_key": waiting.invitation_key}
            self.secrets["private talk"] = Secret(
                ["Said in private"], SEATED, playing.invitation_key
            )
            keys = [each.invitation_key for each in (playing, offered, finished, waiting, pair)]
            self.secrets["a table's key"] = Secret(keys, SEATED)
        else:
            report(playing.messages.get().pk, self.extra, "Rude", self.now)
            self.extra.about = "Hello"
            self.extra.save(update_fields=["about"])
            report_player(self.extra, self.players["elsewhere"], "Rude", self.now)

    def _add_ladder(self):
        club = ladders.club(self.owner, season_ends_at=self.now + timedelta(hours=1))
        ladders.result(club, self.owner, self.suspended)
        ladders.tend(club, self.now + timedelta(hours=2))
        rated = ladders.result(club, self.opponent, self.owner, now=self.now + timedelta(hours=3))
        closed = ladders.club(self.owner, name="Inner Circle", by_invitation=True)
        membership.invite(closed.club_id, [self.opponent, self.suspended], self.owner, self.now)
        self.names |= {"club": club.slug, "closed_club": closed.slug, "rated": rated.pk}
        self.names["stuck"] = ladders.start(club, self.opponent, self.owner, now=self.now).pk
        duels = ladders.site_ladder("duel")
        seeks.keep_going(duels.pk, self.owner, 1, 2, 86_400, self.now)
        seeks.waiting(duels, self.now)
        tables.stay_up_until(self.now)

    def _add_tournaments(self):
        field = [self.opponent, self.suspended, self.extra, self.owner]
        entering = tournaments.create(self.owner, name="Entering", by_invitation=True)
        tournaments.add(entering, *field)
        line = RosterEntry(1, None, "invited@example.invalid", None)
        roster.take(entering.pk, [line], True, self.owner, "", self.now)
        running = tournaments.start(self.owner, field, "knockout", name="Running")
        drafted = tournaments.start(self.owner, field, name="Drafted", reviews_pairings=True)
        paused = tournaments.start(self.owner, field[::2], "knockout", name="Paused")
        timing.pause(paused.pk, self.owner, "Lunch", self.now)
        for event in (entering, running, drafted, paused):
            organising.add_co_organiser(event.pk, self.suspended, self.owner, self.now)
            event.refresh_from_db()
            self.names[event.slug] = event.slug
        invitation, pairing = entering.invitations.get(), running.pairings.first()
        self.names |= {
            "open_event": tournaments.create(self.owner, name="Anyone").slug,
            "roster_key": invitation.key,
            "roster_invitation": invitation.pk,
            "roster_preview": Preview.of_upload(b"late@example.invalid").signed(),
            "settings_digest": settings_digest(entering),
            "drafts_digest": stages.digest_of_drafts(drafted),
            "pairing": pairing.pk,
            "mover": mover_at(running, pairing.pk).pk,
            "deadline_digest": timing.digest_of_deadline(running),
            "ruling_digest": preview(running, pairing.pk, None, self.owner).digest,
            "tournament_match": tournaments.match_of(running, self.extra).pk,
            "running_id": running.pk,
            "entrant_id": running.entrants.get(player=self.extra).pk,
        }
        organisers = {"owner", "suspended", "admin"}
        self.secrets["a roster's link"] = Secret([invitation.key], organisers)
        self.secrets["a roster's address"] = Secret([invitation.address], organisers)

    def _add_the_owners_things(self):
        devices.private_key()
        devices.subscribe(self.owner, **Browser(f"{SERVICE}/phone").subscription, now=self.now)
        hook = {"webhook_url": f"{SERVICE}/hook"}
        preferences, _ = Preferences.objects.update_or_create(player=self.owner, defaults=hook)
        app = TOTP.activate(self.owner, generate_totp_secret()).instance
        codes = RecoveryCodes.activate(self.owner)
        codes.mark_as_viewed()
        tokens.issue(self.owner, "Spare", self.now)
        SocialAccount.objects.create(user=self.owner, provider="discord", uid="1")
        link = invitations.make(self.players["admin"], "For a friend", self.now)
        self.names |= {
            "owner_id": self.owner.pk,
            "extra_id": self.extra.pk,
            "device": self.owner.devices.get().pk,
            "subscription": urlencode(Browser(f"{SERVICE}/laptop").subscription),
            "spare_token": self.owner.tokens.get().pk,
            "recovery_code": codes.get_unused_codes()[0],
            "unsubscribe_key": preferences.unsubscribe_key,
            "sign_up_invitation": SignUpInvitation.objects.get().pk,
        }
        self.secrets |= {
            "a webhook": Secret([preferences.webhook_url], {"owner"}),
            "a push address": Secret([f"{SERVICE}/phone"], {"owner"}),
            "a recovery code": Secret(codes.get_unused_codes()[:2], {"owner"}),
            "an address": Secret([self.owner.email], {"owner", "admin"}),
            "a key that is never shown": Secret(
                [
                    *(app.data["secret"], codes.instance.data["seed"], link[-32:]),
                    *(self.owner.password, preferences.unsubscribe_key),
                ],
                set(),
            ),
        }

    def _deal(self):
        """Each seated visitor holds one card at every table, and nobody else ever holds it."""
        cards = {"owner": "9D", "opponent": "8C", "suspended": "6H"}
        for name, code in cards.items():
            self.secrets[f"{name}'s hand"] = Secret([f'"{code}"', f'"{card_name(code)}"'], {name})
        for round in Round.objects.all():
            names = round.match.seats.values_list("player__username", flat=True)
            round.hands = [[cards.get(name, f"K{'SHD'[n]}")] for n, name in enumerate(names)]
            round.save()

    def _sign_in(self, name, player):
        """And confirms the password, so that no refusal is merely a request for it."""
        client = Client()
        client.force_login(player)
        session = client.session
        session["account_authentication_methods_user"] = str(player.pk)
        session["account_authentication_methods"] = [
            {"method": "password", "reauthenticated": True, "at": time.time() + 3600}
        ]
        session.save()
        self.sessions[name] = session.session_key

    def _add_mailed_links(self):
        address = EmailAddress.objects.create(user=self.extra, email="new@example.invalid")
        reset = default_token_generator.make_token(Player.objects.named("extra"))
        self.names |= {
            "confirm_key": EmailConfirmationHMAC(address).key,
            "reset_user": user_pk_to_url_str(self.extra),
            "reset_key": reset,
        }


def _player(name):
    player = create_scripted_player(name)
    player.set_password(PASSWORD)
    player.save()
    # Or the first page that reads them would store the defaults.
    Preferences.objects.get_or_create(player=player)
    return player
