"""Enters or invites the players of a roster: all of them, or nobody."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from accounts import relations
from accounts.models import NAME_PATTERN, Player
from games.engine.rosters.entries import RosterEntry
from games.engine.rosters.errors import BadRoster
from games.ladders.bulk import batches
from games.matches.reasons import checked_reason
from games.tournaments import access, entries, invitations, log, news, seeding
from games.tournaments.models import HAS_LEFT, LIVE, WILLING, Entrant, Status, Tournament

EntryStatus = Entrant.Status


class Fate(StrEnum):
    ENTERED = "entered"
    WAITING = "waiting"
    INVITED = "invited"
    ALREADY_IN = "already_in"
    ALREADY_WAITING = "already_waiting"
    ALREADY_INVITED = "already_invited"
    PASSED_OVER = "passed_over"
    # Of a club's roster, which mails nobody.
    NO_ACCOUNT = "no_account"


# By the entrant's status afterwards: if it is new, and if it is as it was.
_FATES: dict[str, tuple[Fate, Fate]] = {
    EntryStatus.ENTERED: (Fate.ENTERED, Fate.ALREADY_IN),
    EntryStatus.WAITING: (Fate.WAITING, Fate.ALREADY_WAITING),
    EntryStatus.INVITED: (Fate.INVITED, Fate.ALREADY_INVITED),
    EntryStatus.WITHDRAWN: (Fate.PASSED_OVER, Fate.PASSED_OVER),
    EntryStatus.DISQUALIFIED: (Fate.PASSED_OVER, Fate.PASSED_OVER),
}


@dataclass(frozen=True)
class Outcome:
    line: RosterEntry
    # A player's, or "" for an address that nobody has.
    name: str
    fate: Fate
    is_out_of_range: bool = False
    # The name may then be somebody else's real one.
    has_other_address: bool = False


@transaction.atomic
def preview(
    tournament_id: int, lines: Sequence[RosterEntry], only_invite: bool, by: Player, now: datetime
) -> list[Outcome]:
    """The import itself, undone."""
    outcomes = take(tournament_id, lines, only_invite, by, "A preview", now)
    transaction.set_rollback(True)
    return outcomes


def take(
    tournament_id: int,
    lines: Sequence[RosterEntry],
    only_invite: bool,
    by: Player,
    reason: str,
    now: datetime,
) -> list[Outcome]:
    """The rating range does not bind an organiser. Only a late entry takes a reason."""
    with access.ruling(tournament_id, by, now, *LIVE) as tournament:
        is_late = tournament.status == Status.PLAYING
        reason = checked_reason(reason) if is_late else ""
        players = Player.objects.in_bulk([line.player for line in lines if line.player])
        _check_players(lines, players, by, now)
        before = dict(tournament.entrants.values_list("player", "status"))
        settled = (EntryStatus.ENTERED,) if is_late else WILLING
        named = [players[line.player] for line in lines if line.player]
        new = [player for player in named if before.get(player.pk) not in (*settled, *HAS_LEFT)]
        if only_invite:
            _invite(tournament, new, by, reason, now)
        else:
            _enter(tournament, new, by, reason, now)
            if tournament.is_checking_in(now):
                tournament.entrants.filter(player__in=players).update(has_checked_in=True)
        if not is_late:
            _set_seeds(tournament, lines, by, now)
        mailed = invitations.send(tournament, lines, by, reason, now)
        return _outcomes(tournament, lines, players, before, mailed)


def _check_players(
    lines: Sequence[RosterEntry], players: Mapping[int, Player], by: Player, now: datetime
) -> None:
    apart = relations.kept_apart_from(by)
    problems = [
        _("Row %(row)s: %(name)s cannot be entered by you, because of a block or a suspension.")
        % {"row": line.row, "name": player}
        for line in lines
        if (player := players.get(line.player or 0))
        and (player.pk in apart or player.is_suspended(now) or not player.is_active)
    ]
    if problems:
        raise BadRoster(*problems)


def _enter(
    tournament: Tournament, players: Sequence[Player], by: Player, reason: str, now: datetime
) -> None:
    if not players:
        return
    keys, is_late = [player.pk for player in players], tournament.status == Status.PLAYING
    text = _("Entered %(names)s late.") if is_late else _("Entered %(names)s.")
    log.record(tournament, by, now, text % {"names": log.mentions(keys)}, reason)
    entries.admit(tournament, players, now)
    body = _("The organiser has put your name down. You can withdraw on the tournament’s page.")
    news.invite(tournament, set(keys) - {by.pk}, _("you are entered"), body, now)


def _invite(
    tournament: Tournament, players: Sequence[Player], by: Player, reason: str, now: datetime
) -> None:
    known = tournament.entrants.filter(player__in=players)
    known.exclude(status=EntryStatus.INVITED).delete()
    passed_over = set(known.values_list("player", flat=True))
    keys = [player.pk for player in players if player.pk not in passed_over]
    if not keys:
        return
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, player_id=key, status=EntryStatus.INVITED, entered_at=now)
        for key in keys
    )
    log.record(tournament, by, now, _("Invited %(names)s.") % {"names": log.mentions(keys)}, reason)
    body = _("Enter on its page, if you want to play.")
    news.invite(tournament, keys, _("you are invited"), body, now, sender=by)


def _set_seeds(
    tournament: Tournament, lines: Sequence[RosterEntry], by: Player, now: datetime
) -> None:
    if seeds := {line.player: line.seed for line in lines if line.player and line.seed}:
        entries.want_seeds(tournament, seeds)
        text = _("Set the seeds of %(names)s from a roster.") % {"names": log.mentions(seeds)}
        log.record(tournament, by, now, text, is_own=by.pk in seeds)


def _outcomes(
    tournament: Tournament,
    lines: Sequence[RosterEntry],
    players: Mapping[int, Player],
    before: Mapping[int, str],
    mailed: Collection[str],
) -> list[Outcome]:
    after = dict(tournament.entrants.values_list("player", "status"))
    ratings = seeding.ratings(tournament, players)
    confirmed = SitePlayers().by_address([line.address for line in lines if line.player])
    outcomes = []
    for line in lines:
        if key := line.player:
            fate = _FATES[after[key]][before.get(key) == after[key]]
            is_out = not seeding.is_in_range(tournament, ratings[key])
            is_other = bool(line.address) and line.address not in confirmed
            outcomes.append(Outcome(line, players[key].name, fate, is_out, is_other))
        else:
            outcomes.append(
                Outcome(line, "", _FATES[EntryStatus.INVITED][line.address not in mailed])
            )
    return outcomes


class SitePlayers:
    """The directory that a roster is read against."""

    def by_name(self, names: Collection[str]) -> Mapping[str, int]:
        players = Player.objects.filter(is_active=True).annotate(folded=Lower("username"))
        return self._look_up(players.values_list("folded", "pk"), filter(NAME_PATTERN.match, names))

    def by_address(self, addresses: Collection[str]) -> Mapping[str, int]:
        """One that is not verified may have been typed in by a stranger."""
        known = EmailAddress.objects.filter(verified=True, user__is_active=True)
        rows = known.annotate(folded=Lower("email")).values_list("folded", "user")
        return self._look_up(rows, addresses)

    def _look_up(self, rows: QuerySet[Any, Any], texts: Iterable[str]) -> dict[str, int]:
        return {text: key for some in batches(texts) for text, key in rows.filter(folded__in=some)}
