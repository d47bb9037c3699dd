"""Which tables a ladder rates, and who may sit at one. The caller holds the ladder's lock."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from itertools import combinations

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.engine import clocks, elo
from games.ladders import members, ranks
from games.ladders.models import Ladder, Member
from games.ladders.seats import meetings
from games.matches.errors import Forbidden, InvalidInput, TooMany
from games.matches.models import Match, Status
from games.rules.catalogue import GAMES, preset_of
from games.rules.game import Game


def check_terms(ladder: Ladder, game: Game, seconds_per_move: int, has_usual_clock: bool) -> None:
    if ladder.drawn_only:
        raise Forbidden(
            _("%(ladder)s picks your opponents for you. Ask for matches on its page.")
            % {"ladder": ladder}
        )
    check_game(ladder, game, seconds_per_move, has_usual_clock)


def check_game(ladder: Ladder, game: Game, seconds_per_move: int, has_usual_clock: bool) -> None:
    terms = {"ladder": ladder, "game": GAMES[ladder.game].title, "seats": ladder.seat_count}
    if game.key != ladder.game:
        raise InvalidInput(_("The ladder “%(ladder)s” is for %(game)s.") % terms)
    if ladder.is_the_sites:
        if preset_of(game) is None:
            raise InvalidInput(
                _("A rated match takes a preset’s rules, with no house rules added.")
            )
    elif game.rules != ladder.set_up_game().rules:
        raise InvalidInput(_("%(ladder)s has its own rules, which a table cannot change.") % terms)
    elif game.seat_count != ladder.seat_count:
        raise InvalidInput(_("Tables on %(ladder)s seat %(seats)s.") % terms)
    elif seconds_per_move != ladder.seconds_per_move or not has_usual_clock:
        raise InvalidInput(
            _("%(ladder)s is played at %(clock)s a turn, with vacations and no weekend pause.")
            % {"ladder": ladder, "clock": clocks.in_words(ladder.seconds_per_move or 0)}
        )


def admit_host(ladder: Ladder, host: Player, challenged: Sequence[Player], now: datetime) -> None:
    own = members.enrol(ladder, host, now)
    if not challenged:
        return
    members.check_no_guest(challenged)
    _check_open_challenges(ladder, host, now)
    for player in challenged:
        member = members.member_of(ladder, player)
        if members.why_barred(ladder, player) or (member and member.status == Member.Status.LEFT):
            raise Forbidden(
                _("%(name)s is not on %(ladder)s.") % {"name": player, "ladder": ladder}
            )
        _check_reach(ladder, own, player, member.rating if member else elo.START)
    _check_rest(ladder, [host, *challenged], now)


def admit_joiner(ladder: Ladder, player: Player, seated: Collection[Player], now: datetime) -> None:
    members.enrol(ladder, player, now)
    _check_table(ladder, [*seated, player], now)


def check_early_start(ladder: Ladder, seated: Collection[Player], now: datetime) -> None:
    if ladder.seat_count:
        raise InvalidInput(
            _("Tables on %(ladder)s start only with %(seats)s seated.")
            % {"ladder": ladder, "seats": ladder.seat_count}
        )
    _check_table(ladder, seated, now)


def is_within_reach(ladder: Ladder, own_rank: int, rank: int) -> bool:
    return ladder.reach is None or own_rank - rank <= ladder.reach


def _check_table(ladder: Ladder, players: Collection[Player], now: datetime) -> None:
    """Of everyone again, since much can change while a table waits."""
    if ladder.drawn_only:
        raise Forbidden(
            _("%(ladder)s now picks everyone’s opponents, so this table cannot start.")
            % {"ladder": ladder}
        )
    if gone := next((each for each in players if members.why_barred(ladder, each)), None):
        raise Forbidden(
            _("%(name)s sits here, but is no longer on %(ladder)s.")
            % {"name": gone, "ladder": ladder}
        )
    _check_rest(ladder, players, now)


def _check_reach(ladder: Ladder, own: Member, player: Player, rating: float) -> None:
    own_rank, rank = ranks.rank_of(ladder, own.rating), ranks.rank_of(ladder, rating)
    if not is_within_reach(ladder, own_rank, rank):
        raise Forbidden(
            ngettext(
                "%(name)s is %(count)s place above you, and on %(ladder)s a challenge reaches "
                "up %(reach)s.",
                "%(name)s is %(count)s places above you, and on %(ladder)s a challenge reaches "
                "up %(reach)s.",
                own_rank - rank,
            )
            % {"name": player, "count": own_rank - rank, "ladder": ladder, "reach": ladder.reach}
        )


def _check_open_challenges(ladder: Ladder, host: Player, now: datetime) -> None:
    unanswered = Match.objects.filter(
        rating__ladder=ladder, host=host, status=Status.OPEN, seats__accepted=False
    )
    expiries = sorted(
        expiry or now for _key, expiry in set(unanswered.values_list("pk", "deadline"))
    )
    if len(expiries) >= ladder.open_challenges:
        raise TooMany(
            ngettext(
                "%(ladder)s allows you %(count)s unanswered challenge. Wait, or cancel one.",
                "%(ladder)s allows you %(count)s unanswered challenges. Wait, or cancel one.",
                ladder.open_challenges,
            )
            % {"ladder": ladder, "count": ladder.open_challenges},
            max(1, int((expiries[0] - now).total_seconds())),
        )


def _check_rest(ladder: Ladder, players: Collection[Player], now: datetime) -> None:
    if not ladder.rest_days:
        return
    rest = timedelta(days=ladder.rest_days)
    met = meetings(ladder, [player.pk for player in players], now - rest)
    for one, other in combinations(players, 2):
        if other.pk in met[one.pk]:
            wait = clocks.in_words(int(rest.total_seconds()))
            raise Forbidden(
                _(
                    "%(one)s and %(other)s cannot meet on %(ladder)s again until %(time)s after "
                    "their last match has ended."
                )
                % {"one": one, "other": other, "ladder": ladder, "time": wait}
            )
