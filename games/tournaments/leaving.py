"""Withdrawal and disqualification. The director then sees to the matches."""

from collections.abc import Collection
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import clubs
from accounts.audit import mention
from accounts.models import Player
from games.matches.errors import InvalidInput
from games.matches.reasons import checked_reason
from games.tournaments import access, entries, log, news, pairings, stages
from games.tournaments.models import LIVE, Entrant, PairingMatch, Status, Tournament

EntryStatus = Entrant.Status


def leave(tournament_id: int, player: Player, reason: str, now: datetime) -> None:
    """Also declines an invitation. Only leaving the field takes a reason."""
    with access.changing(tournament_id, now) as tournament:
        access.check_status(tournament, *LIVE)
        entrant = entries.entrant_of(tournament, player)
        if entrant is None or entrant.has_left:
            raise InvalidInput(_("You are not in this tournament."))
        if entrant.seed:
            log.record(tournament, player, now, _("Withdrew."), reason=checked_reason(reason))
        _remove(tournament, entrant, EntryStatus.WITHDRAWN, now)


def withdraw(tournament_id: int, player: Player, by: Player, reason: str, now: datetime) -> None:
    with access.ruling(tournament_id, by, now, *LIVE) as tournament:
        _rule_out(tournament, player, EntryStatus.WITHDRAWN, by, reason, now)


def disqualify(tournament_id: int, player: Player, by: Player, reason: str, now: datetime) -> None:
    """They are placed below everyone, and cannot enter again. It works after the end too."""
    states = (*LIVE, Status.FINISHED)
    with access.ruling(tournament_id, by, now, *states) as tournament:
        _rule_out(tournament, player, EntryStatus.DISQUALIFIED, by, reason, now)
        if tournament.status == Status.FINISHED:
            tournament.status = Status.PLAYING


def count_no_shows(
    tournament: Tournament, link: PairingMatch, players: Collection[int], now: datetime
) -> None:
    """One absence counts once, however many matches were running side by side."""
    most = tournament.most_no_shows
    for entrant in tournament.entrants.filter(player__in=players, status=EntryStatus.ENTERED):
        name = mention(entrant.player_id)
        where = pairings.label(tournament, link.pairing) if link.pairing else _("a table")
        text = _("%(name)s made no first move at %(table)s.") % {"name": name, "table": where}
        log.record(tournament, None, now, text)
        if not entrant.no_shows.filter(at__gt=link.match.created_at).exists():
            entrant.no_shows.create(pairing_match=link, at=now)
        if most and entrant.no_shows.count() >= most:
            text = ngettext(
                "Withdrew %(name)s for never making a first move in %(count)s match.",
                "Withdrew %(name)s for never making a first move in %(count)s matches.",
                most,
            )
            log.record(tournament, None, now, text % {"name": name, "count": most})
            body = ngettext(
                "It was for never making a first move in %(count)s match. "
                "Ask the organiser if you would like to come back.",
                "It was for never making a first move in %(count)s matches. "
                "Ask the organiser if you would like to come back.",
                most,
            ) % {"count": most}
            news.tell(tournament, [entrant.player_id], _("you were withdrawn"), body, now)
            _remove(tournament, entrant, EntryStatus.WITHDRAWN, now)


def _rule_out(
    tournament: Tournament,
    player: Player,
    status: EntryStatus,
    by: Player,
    reason: str,
    now: datetime,
) -> None:
    reason, entrant = checked_reason(reason), entries.entrant_of(tournament, player)
    if entrant is None:
        raise InvalidInput(_("%(name)s is not in this tournament.") % {"name": player})
    if entrant.status == EntryStatus.DISQUALIFIED:
        raise InvalidInput(_("%(name)s is already disqualified.") % {"name": player})
    if entrant.status == status:
        raise InvalidInput(_("%(name)s is already withdrawn.") % {"name": player})
    theirs = pairings.undecided(tournament).filter(sides__player=player)
    own = pairings.undecided(tournament).filter(pk__in=theirs, sides__player=by)
    is_own = bool(own.update(has_own_ruling=True)) or by == player
    if status == EntryStatus.WITHDRAWN:
        text, headline = _("Withdrew %(name)s."), _("you were withdrawn")
    else:
        text, headline = _("Disqualified %(name)s."), _("you were disqualified")
    line = log.record(tournament, by, now, text % {"name": mention(player.pk)}, reason, is_own)
    news.tell(tournament, [player.pk], headline, _("You play no more in it."), now, ruling=line)
    _remove(tournament, entrant, status, now)


def _remove(tournament: Tournament, entrant: Entrant, status: EntryStatus, now: datetime) -> None:
    if entrant.seed or status == EntryStatus.DISQUALIFIED or _may_be_called(tournament, entrant):
        entrant.status = status
        entrant.save()
    else:
        entrant.delete()
    if tournament.status == Status.OPEN:
        entries.fill_from_waiting_list(tournament, now)
    elif entrant.seed:
        stages.pair_drafts_again(tournament, now)


def _may_be_called(tournament: Tournament, entrant: Entrant) -> bool:
    """A member's no is kept until the start, or entering the whole club would overrule it."""
    club = tournament.club_id if tournament.status == Status.OPEN else None
    return club is not None and clubs.is_member(club, entrant.player)
