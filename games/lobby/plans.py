"""What a host asks for, and whether it may be had."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import guests, relations
from accounts.models import Club, Player
from games.engine import bots, clocks
from games.ladders import access, admission
from games.ladders.models import Ladder
from games.lobby.errors import RatedBot
from games.matches.access import check_not_suspended
from games.matches.errors import Forbidden, InvalidInput, TooMany
from games.matches.models import Match, Party, Seat, Status
from games.matches.reliability import reliability_of
from games.rules.game import Game
from games.rules.phrasing import listed, quoted

MOST_OPEN_TABLES = 50
MOST_LIVE_TABLES = 200


@dataclass(frozen=True)
class TablePlan:
    game: Game
    seconds_per_move: int = clocks.DEFAULT_CLOCK
    private: bool = False
    bots: Sequence[str] = ()
    challenged: Sequence[Player] = ()
    allows_vacation: bool = True
    pauses_weekends: bool = False
    least_reliability: int = 0
    # Only officials then change its clocks, and blocks do not keep its players apart.
    refereed: bool = False
    ladder: Ladder | None = None
    coach: bool = False
    party: Party | None = None
    is_rematch: bool = False
    # Of its tournament or room. A ladder brings its own.
    club: Club | None = None


def has_coach(asked: bool | None, game: Game, bots: Sequence[str]) -> bool:
    """Unless the host says, it is on where bots fill every other seat."""
    return len(bots) == game.seat_count - 1 if asked is None else asked


def check_may_start(player: Player, now: datetime) -> None:
    """Anything new: a table, a seat or a room."""
    check_not_suspended(player, now)
    if player.is_guest and not guests.are_allowed():
        raise Forbidden(
            _("This site no longer takes guests. You can finish your matches, but not start more.")
        )


def check_plan(host: Player, plan: TablePlan, now: datetime) -> None:
    check_may_start(host, now)
    check_terms(plan)
    # A new guest costs nothing, so their challenges would get round every block.
    if host.is_guest and plan.challenged and not plan.is_rematch:
        raise Forbidden(_("To challenge a player by name, make an account. Or send them a link."))
    if host in plan.challenged:
        raise InvalidInput(_("You cannot challenge yourself."))
    if not plan.refereed:
        for other in plan.challenged:
            _check_challenged(host, other, now)
    if settings.RATE_LIMITS:
        _check_limits(host, plan, now)


def admit_to_ladder(ladder: Ladder, host: Player, plan: TablePlan, now: datetime) -> None:
    if plan.bots:
        raise RatedBot
    if plan.coach:
        raise InvalidInput(
            _(
                "A rated table cannot have the odds coach: "
                "judging the odds is part of what is rated."
            )
        )
    ladder = access.lock(ladder.pk)
    has_usual_clock = plan.allows_vacation and not plan.pauses_weekends
    admission.check_terms(ladder, plan.game, plan.seconds_per_move, has_usual_clock)
    admission.admit_host(ladder, host, plan.challenged, now)


def check_may_sit(
    match: Match, seats: Sequence[Seat], player: Player, is_invited: bool, now: datetime
) -> None:
    check_may_start(player, now)
    seated = {seat.player_id for seat in seats if seat.accepted}
    if not match.refereed and seated & relations.kept_apart_from(player):
        raise Forbidden(_("You cannot sit here, because of a block between you and a player."))
    if player.is_bot and not (is_invited or match.private or match.host.is_bot):
        raise Forbidden(
            _(
                "A bot cannot take a free seat at a person’s table in the lobby. "
                "It needs a challenge, or the link to a private table."
            )
        )
    if match.least_reliability and not is_invited:
        share = reliability_of(player).per_cent
        if share < match.least_reliability:
            raise Forbidden(
                _(
                    "This table is for players who finish at least %(least)d%% of "
                    "their matches without a timeout. You have finished %(share)d%% so."
                )
                % {"least": match.least_reliability, "share": share}
            )


def check_terms(plan: TablePlan) -> None:
    if not clocks.SHORTEST_CLOCK <= plan.seconds_per_move <= clocks.LONGEST_CLOCK:
        raise InvalidInput(
            _("seconds_per_move must be from %(least)d to %(most)d (%(duration)s).")
            % {
                "least": clocks.SHORTEST_CLOCK,
                "most": clocks.LONGEST_CLOCK,
                "duration": clocks.in_words(clocks.LONGEST_CLOCK),
            }
        )
    if plan.pauses_weekends and not clocks.is_correspondence(plan.seconds_per_move):
        raise InvalidInput(_("Only a clock of an hour or more can pause for weekends."))
    if not 0 <= plan.least_reliability <= 100:
        raise InvalidInput(_("least_reliability is a percentage, from 0 to 100."))
    for level in plan.bots:
        check_level(level)
    if len(plan.bots) + len(plan.challenged) >= plan.game.seat_count:
        raise InvalidInput(_no_seat_left(plan) % {"count": plan.game.seat_count})


def _no_seat_left(plan: TablePlan) -> str:
    if plan.challenged:
        return ngettext(
            "With %(count)d seat, those players leave none for you.",
            "With %(count)d seats, those players leave none for you.",
            plan.game.seat_count,
        )
    return ngettext(
        "With %(count)d seat, those bots leave none for you.",
        "With %(count)d seats, those bots leave none for you.",
        plan.game.seat_count,
    )


def check_level(level: str) -> None:
    if level not in bots.LEVELS:
        names = {"level": quoted(level), "levels": listed(bots.LEVELS, "or")}
        raise InvalidInput(_("%(level)s is not a level for bots. Try %(levels)s.") % names)


def _check_challenged(host: Player, other: Player, now: datetime) -> None:
    if not other.is_active or (other.is_guest and not guests.are_allowed()):
        raise Forbidden(_("%(name)s no longer plays here.") % {"name": other})
    if relations.Kind.BLOCK in relations.kinds_toward(host, other):
        raise Forbidden(_("You have blocked %(name)s. Unblock them first.") % {"name": other})
    if other.is_suspended(now) or relations.Kind.BLOCK in relations.kinds_toward(other, host):
        raise Forbidden(_("%(name)s is not taking challenges from you.") % {"name": other})


def _check_limits(host: Player, plan: TablePlan, now: datetime) -> None:
    live = Match.objects.filter(host=host, refereed=False, ended_at=None).order_by("deadline")
    problem = ngettext(
        "You host %(count)d table that has not ended. Finish it first.",
        "You host %(count)d tables that have not ended. Finish one first.",
        MOST_LIVE_TABLES,
    )
    _check_count(live, MOST_LIVE_TABLES, problem, now)
    if len(plan.bots) < plan.game.seat_count - 1:
        problem = ngettext(
            "You host %(count)d table that waits for players. Cancel it first.",
            "You host %(count)d tables that wait for players. Cancel one first.",
            MOST_OPEN_TABLES,
        )
        _check_count(live.filter(status=Status.OPEN), MOST_OPEN_TABLES, problem, now)


def _check_count(tables: QuerySet[Match], most: int, problem: str, now: datetime) -> None:
    if tables.count() >= most:
        wait = (tables[0].deadline or now) - now
        raise TooMany(problem % {"count": most}, max(1, int(wait.total_seconds())))
