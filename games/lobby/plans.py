"""What a host asks for, and whether it may be had."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings

from accounts import relations
from accounts.models import Player
from games import clocks, strategies
from games.ladders import access, admission
from games.ladders.models import Ladder
from games.lobby.errors import RatedBot
from games.matches.errors import Forbidden, InvalidInput, TooMany
from games.matches.models import Match, Seat, Status
from games.matches.queries import check_not_suspended
from games.matches.reliability import reliability_of
from games.rules.english import listed, quoted
from games.rules.game import Game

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


def has_coach(asked: bool | None, game: Game, bots: Sequence[str]) -> bool:
    """Unless the host says, it is on where bots fill every other seat."""
    return len(bots) == game.seat_count - 1 if asked is None else asked


def check_plan(host: Player, plan: TablePlan, now: datetime) -> None:
    check_not_suspended(host, now)
    check_terms(plan)
    if host in plan.challenged:
        raise InvalidInput("You cannot challenge yourself.")
    if not plan.refereed:
        for guest in plan.challenged:
            _check_guest(host, guest, now)
    if settings.RATE_LIMITS:
        _check_limits(host, plan, now)


def admit_to_ladder(ladder: Ladder, host: Player, plan: TablePlan, now: datetime) -> None:
    if plan.bots:
        raise RatedBot
    if plan.coach:
        raise InvalidInput(
            "A rated table cannot have the odds coach: judging the odds is part of what is rated."
        )
    ladder = access.lock(ladder.pk)
    has_usual_clock = plan.allows_vacation and not plan.pauses_weekends
    admission.check_terms(ladder, plan.game, plan.seconds_per_move, has_usual_clock)
    admission.admit_host(ladder, host, plan.challenged, now)


def check_may_sit(
    match: Match, seats: Sequence[Seat], player: Player, is_invited: bool, now: datetime
) -> None:
    check_not_suspended(player, now)
    seated = {seat.player_id for seat in seats if seat.accepted}
    if not match.refereed and seated & relations.kept_apart_from(player):
        raise Forbidden("You cannot sit here, because of a block between you and a player.")
    if player.is_bot and not (is_invited or match.private or match.host.is_bot):
        raise Forbidden(
            "A bot cannot take a free seat at a person’s table in the lobby. "
            "It needs a challenge, or the link to a private table."
        )
    if match.least_reliability and not is_invited:
        share = reliability_of(player).per_cent
        if share < match.least_reliability:
            raise Forbidden(
                f"This table is for players who finish at least {match.least_reliability}% of "
                f"their matches without a timeout. You have finished {share}% so."
            )


def check_terms(plan: TablePlan) -> None:
    if not clocks.SHORTEST_CLOCK <= plan.seconds_per_move <= clocks.LONGEST_CLOCK:
        raise InvalidInput(
            f"seconds_per_move must be from {clocks.SHORTEST_CLOCK} to {clocks.LONGEST_CLOCK} "
            f"({clocks.in_words(clocks.LONGEST_CLOCK)})."
        )
    if plan.pauses_weekends and not clocks.is_correspondence(plan.seconds_per_move):
        raise InvalidInput("Only a clock of an hour or more can pause for weekends.")
    if not 0 <= plan.least_reliability <= 100:
        raise InvalidInput("least_reliability is a percentage, from 0 to 100.")
    for level in plan.bots:
        check_level(level)
    if len(plan.bots) + len(plan.challenged) >= plan.game.seat_count:
        guests = "players" if plan.challenged else "bots"
        raise InvalidInput(f"With {plan.game.seat_count} seats, those {guests} leave none for you.")


def check_level(level: str) -> None:
    if level not in strategies.LEVELS:
        levels = listed(strategies.LEVELS, "or")
        raise InvalidInput(f"{quoted(level)} is not a level for bots. Try {levels}.")


def _check_guest(host: Player, guest: Player, now: datetime) -> None:
    if not guest.is_active:
        raise Forbidden(f"{guest} no longer plays here.")
    if relations.Kind.BLOCK in relations.kinds_toward(host, guest):
        raise Forbidden(f"You have blocked {guest}. Unblock them first.")
    if guest.is_suspended(now) or relations.Kind.BLOCK in relations.kinds_toward(guest, host):
        raise Forbidden(f"{guest} is not taking challenges from you.")


def _check_limits(host: Player, plan: TablePlan, now: datetime) -> None:
    live = Match.objects.filter(host=host, refereed=False, ended_at=None).order_by("deadline")
    limits = [(live, MOST_LIVE_TABLES, "that have not ended. Finish one first.")]
    if len(plan.bots) < plan.game.seat_count - 1:
        waiting = live.filter(status=Status.OPEN)
        limits.append((waiting, MOST_OPEN_TABLES, "that wait for players. Cancel one first."))
    for tables, most, advice in limits:
        if tables.count() >= most:
            wait = (tables[0].deadline or now) - now
            raise TooMany(f"You host {most} tables {advice}", max(1, int(wait.total_seconds())))
