"""The sockets of pages."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import clubs, site
from accounts.models import Player
from games.live.base import Socket
from games.live.periodic import PeriodicJob, in_thread
from games.live.refusals import Refused, sign_in_required, suspension
from games.matches.announce import LOBBY_GROUP, tournament_group
from games.matches.errors import NotFound
from games.matches.models import Match, Partygoer, Seat, Status
from games.tournaments import access as tournaments
from games.tournaments.models import Tournament
from liars.lib import sql
from liars.lib.broadcast import Hint
from liars.lib.rechecks import RECHECK

# Sockets are also checked this often, in case a hint to check was lost.
RECHECK_SECONDS = 30
# Every move asks this, so the players' passwords and the live sessions come in one answer.
_SIGN_INS = """
SELECT id, password, suspended_until > %s
FROM accounts_player WHERE is_active AND id IN ({players})
UNION ALL
SELECT NULL, session_key, NULL
FROM django_session WHERE expire_date > %s AND session_key IN ({sessions})
"""


class HintConsumer(Socket):
    """Passes on the hints of its groups, and those about the player's own matches."""

    match_id: str | None = None
    # The private table that it may watch only for as long as the player has a seat there.
    seat_needed_at: str | None = None
    # The party that it may hear only while the player belongs to it, or plays in `match_id`.
    party_id: int | None = None
    tournament_slug: str | None = None

    def identify(self) -> None:
        scope: Any = self.scope
        self.session_key = scope["session"].session_key
        self.player = scope["user"] if scope["user"].is_authenticated else None

    async def opened(self) -> None:
        self.until_closed.enter_context(_rechecks.including(self))
        # Its right may have ended after it was read, and before hints could be heard.
        _rechecks.hurry(self)

    def check_may_watch(self) -> None:
        """Raises `NotFound` if its table or tournament is hidden from its viewer."""

    def hear(self, hint: Hint) -> None:
        if hint["kind"] == RECHECK:
            _rechecks.hurry(self)
            return
        self.pass_on(hint)
        if hint["kind"] == "seats" and hint["match"] == self.seat_needed_at:
            _rechecks.hurry(self)

    def pass_on(self, hint: Hint) -> None:
        self.say(hint)


class LobbyConsumer(HintConsumer):
    def admit(self) -> list[str]:
        return [LOBBY_GROUP]


class TournamentConsumer(HintConsumer):
    tournament_slug: str

    def admit(self) -> list[str]:
        self.tournament_slug = self.scope["url_route"]["kwargs"]["slug"]
        try:
            self.check_may_watch()
        except NotFound as unknown:
            raise Refused(403, unknown.code, str(unknown)) from None
        return [tournament_group(self.tournament_slug)]

    def check_may_watch(self) -> None:
        tournaments.named(self.tournament_slug, self.player)


def sockets_to_close(sockets: Sequence[HintConsumer]) -> dict[HintConsumer, Refused]:
    """Finds the sockets that must close, and why, in at most four queries."""
    now = timezone.now()
    opened_by = {each: each.player for each in sockets if each.player}
    if not opened_by:
        return {}
    keys = {each.session_key for each in opened_by}
    owners = {player.pk for player in opened_by.values()}
    query = _SIGN_INS.format(players=sql.placeholders(owners), sessions=sql.placeholders(keys))
    rows = sql.rows(query, [now, *owners, now, *keys])
    passwords = {owner: password for owner, password, _is_suspended in rows if owner}
    suspended = {owner for owner, _password, is_suspended in rows if is_suspended}
    sessions = {key for owner, key, _is_suspended in rows if not owner}
    private = {each.seat_needed_at for each in sockets} - {None}
    seats = Seat.objects.filter(match__in=private).values_list("match", "player") if private else ()
    seated = set(seats)
    outsiders = _outside_their_party(opened_by)
    found = {}
    for socket, player in opened_by.items():
        if passwords.get(player.pk) != player.password or socket.session_key not in sessions:
            found[socket] = Refused(401, "unauthorized", _("You are no longer signed in."))
        elif player.pk in suspended:
            found[socket] = suspension()
        elif socket.seat_needed_at and (socket.seat_needed_at, player.pk) not in seated:
            found[socket] = Refused(403, "forbidden", _("You no longer sit at this table."))
        elif socket in outsiders:
            found[socket] = Refused(403, "forbidden", _("You are not in this room."))
    return found


def _outside_their_party(opened_by: dict[HintConsumer, Player]) -> set[HintConsumer]:
    """A block takes a player out of a party and leaves them their seat, which needs its socket."""
    owners = {socket: player.pk for socket, player in opened_by.items() if socket.party_id}
    if not owners:
        return set()
    partygoers = Partygoer.objects.filter(party__in={each.party_id for each in owners})
    inside = set(partygoers.values_list("party", "player"))
    gone = {each: key for each, key in owners.items() if (each.party_id, key) not in inside}
    if not gone:
        return set()
    seats = Seat.objects.filter(player__in=gone.values(), place=None, match__status=Status.PLAYING)
    playing = set(seats.values_list("match", "player"))
    return {each for each, key in gone.items() if (each.match_id, key) not in playing}


def _outside_their_club(sockets: Sequence[HintConsumer]) -> dict[HintConsumer, Refused]:
    """Three queries, and more for each outsider who watches a members-only club's play."""
    keys = {each.match_id for each in sockets} - {None}
    slugs = {each.tournament_slug for each in sockets} - {None}
    tables = Match.objects.filter(pk__in=keys, club__members_only=True)
    events = Tournament.objects.filter(slug__in=slugs, club__members_only=True)
    of_table, of_event = (
        dict(tables.values_list("pk", "club")),
        dict(events.values_list("slug", "club")),
    )
    club_of = {
        each: club
        for each in sockets
        if (club := of_table.get(each.match_id or "") or of_event.get(each.tournament_slug or ""))
    }
    viewers = [each.player for each in club_of if each.player]
    members = set(clubs.joined().filter(player__in=viewers).values_list("club", "player"))
    found = {}
    for socket, club in club_of.items():
        if not (socket.player and (club, socket.player.pk) in members):
            try:
                socket.check_may_watch()
            except NotFound as unknown:
                found[socket] = Refused(403, unknown.code, str(unknown))
    return found


def _without_an_account(sockets: Sequence[HintConsumer]) -> dict[HintConsumer, Refused]:
    visitors = [each for each in sockets if each.player is None or each.player.is_guest]
    if not visitors:
        return {}
    # The hint to check can come sooner than this process's next reading.
    rules = site.refresh()
    return {each: why for each in visitors if (why := sign_in_required(each.player, rules))}


def _refusals(sockets: Sequence[HintConsumer]) -> dict[HintConsumer, Refused]:
    return _outside_their_club(sockets) | _without_an_account(sockets) | sockets_to_close(sockets)


async def _recheck(sockets: list[HintConsumer]) -> None:
    for socket, refusal in (await in_thread(_refusals, sockets)).items():
        socket.end(refusal)


_rechecks = PeriodicJob(_recheck, RECHECK_SECONDS)
