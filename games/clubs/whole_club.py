"""Invites all of a club's members to one of its tournaments, or enters them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import clubs, relations
from accounts.models import Player
from accounts.names import spelled_out
from games.engine.formats.event import Format
from games.engine.formats.terms import MOST_PLAYERS
from games.engine.rosters.entries import RosterEntry
from games.matches.errors import InvalidInput
from games.rules.phrasing import some_of
from games.tournaments import access, roster, seeding
from games.tournaments.models import HAS_LEFT, WILLING, Status, Tournament
from games.tournaments.roster import Fate


@dataclass(frozen=True)
class Called:
    fates: Sequence[Fate]
    # By the reason.
    left_out: Mapping[str, Sequence[Player]]

    def in_words(self, with_names: bool = True) -> str:
        return " ".join([*self._counts(), *self._reasons(with_names)]) or _(
            "Every member is already on its list."
        )

    def _counts(self) -> Iterator[str]:
        if count := self.fates.count(Fate.ENTERED):
            words = ngettext(
                "%(count)d member is entered.", "%(count)d members are entered.", count
            )
            yield words % {"count": count}
        if count := self.fates.count(Fate.WAITING):
            words = ngettext("%(count)d waits for a place.", "%(count)d wait for a place.", count)
            yield words % {"count": count}
        if count := self.fates.count(Fate.INVITED):
            words = ngettext(
                "%(count)d member is invited.", "%(count)d members are invited.", count
            )
            yield words % {"count": count}

    def _reasons(self, with_names: bool) -> list[str]:
        return [
            _("Left out (%(reason)s): %(who)s.")
            % {
                "reason": reason,
                "who": some_of([spelled_out(each.name) for each in players])
                if with_names
                else len(players),
            }
            for reason, players in self.left_out.items()
        ]


def call(tournament_id: int, only_invite: bool, by: Player, now: datetime) -> Called:
    """Those who have been members longest come first, if there is a cap."""
    with access.ruling(tournament_id, by, now, Status.OPEN) as tournament:
        if tournament.club_id is None:
            raise InvalidInput(_("This tournament belongs to no club."))
        members = clubs.joined().filter(club=tournament.club_id, player__is_active=True)
        already_in = tournament.entrants.filter(status__in=WILLING).values("player")
        members = members.exclude(player__in=already_in)
        players = [each.player for each in members.select_related("player").order_by("since", "pk")]
        coming, left_out = _sort_out(tournament, players, only_invite, by, now)
        lines = [RosterEntry(row, player.pk, "", None) for row, player in enumerate(coming, 1)]
        outcomes = roster.take(tournament_id, lines, only_invite, by, "", now)
        tournament.refresh_from_db()
        return Called([each.fate for each in outcomes], left_out)


def _sort_out(
    tournament: Tournament,
    players: Collection[Player],
    only_invite: bool,
    by: Player,
    now: datetime,
) -> tuple[list[Player], dict[str, list[Player]]]:
    statuses = dict(tournament.entrants.values_list("player", "status"))
    ratings = seeding.ratings(tournament, (player.pk for player in players))
    apart = relations.kept_apart_from(by)
    taken = sum(status in WILLING for status in statuses.values())
    room = MOST_PLAYERS[Format(tournament.format)] - taken
    coming: list[Player] = []
    left_out = defaultdict(list)
    for player in players:
        if player.is_guest:
            left_out[_("guests need an account")].append(player)
        elif statuses.get(player.pk) in HAS_LEFT:
            left_out[_("declined, withdrawn or disqualified")].append(player)
        elif player.pk in apart or player.is_suspended(now):
            left_out[_("a block or a suspension")].append(player)
        elif not seeding.is_in_range(tournament, ratings[player.pk]):
            left_out[_("outside the rating range")].append(player)
        elif len(coming) >= room and not only_invite:
            left_out[_("this format takes no more")].append(player)
        else:
            coming.append(player)
    return coming, dict(left_out)
