"""Which tables a ladder rates, and who may sit at one. The caller holds the ladder's lock."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from itertools import combinations

from accounts.models import Player
from games import clocks, elo
from games.ladders import members, ranks
from games.ladders.models import Ladder, Member
from games.ladders.seats import meetings
from games.matches.errors import Forbidden, InvalidInput, TooMany
from games.matches.models import Match, Status
from games.rules.catalogue import GAMES, preset_of
from games.rules.game import Game


def check_terms(ladder: Ladder, game: Game, seconds_per_move: int, has_usual_clock: bool) -> None:
    if ladder.drawn_only:
        raise Forbidden(f"On {ladder.name} every table is drawn. Ask for matches on its page.")
    check_game(ladder, game, seconds_per_move, has_usual_clock)


def check_game(ladder: Ladder, game: Game, seconds_per_move: int, has_usual_clock: bool) -> None:
    if game.key != ladder.game:
        raise InvalidInput(f"The ladder “{ladder.name}” is for {GAMES[ladder.game].title}.")
    if not ladder.is_club:
        if preset_of(game) is None:
            raise InvalidInput("A rated match takes a preset’s rules, with no house rules added.")
    elif game.rules != ladder.set_up_game().rules:
        raise InvalidInput(f"{ladder.name} has its own rules, which a table cannot change.")
    elif game.seat_count != ladder.seat_count:
        raise InvalidInput(f"Tables on {ladder.name} seat {ladder.seat_count}.")
    elif seconds_per_move != ladder.seconds_per_move or not has_usual_clock:
        clock = clocks.in_words(ladder.seconds_per_move or 0)
        raise InvalidInput(
            f"{ladder.name} is played at {clock} a move, with vacations and no weekend pause."
        )


def admit_host(ladder: Ladder, host: Player, challenged: Sequence[Player], now: datetime) -> None:
    own = members.enrol(ladder, host, now)
    if not challenged:
        return
    _check_open_challenges(ladder, host, now)
    for guest in challenged:
        member = members.member_of(ladder, guest)
        if members.why_barred(ladder, member) or (member and member.status == Member.Status.LEFT):
            raise Forbidden(f"{guest} is not on {ladder.name}.")
        _check_reach(ladder, own, guest, member.rating if member else elo.START)
    _check_rest(ladder, [host, *challenged], now)


def admit_guest(ladder: Ladder, guest: Player, seated: Collection[Player], now: datetime) -> None:
    members.enrol(ladder, guest, now)
    _check_table(ladder, [*seated, guest], now)


def check_early_start(ladder: Ladder, seated: Collection[Player], now: datetime) -> None:
    if ladder.seat_count:
        raise InvalidInput(f"Tables on {ladder.name} start only with {ladder.seat_count} seated.")
    _check_table(ladder, seated, now)


def is_within_reach(ladder: Ladder, own_rank: int, rank: int) -> bool:
    return ladder.reach is None or own_rank - rank <= ladder.reach


def _check_table(ladder: Ladder, players: Collection[Player], now: datetime) -> None:
    """Of everyone again, since much can change while a table waits."""
    if ladder.drawn_only:
        raise Forbidden(f"On {ladder.name} every table is now drawn, so this one cannot start.")
    if gone := ladder.members.filter(player__in=players, status=Member.Status.REMOVED).first():
        raise Forbidden(f"{gone.player} sits here, but is no longer on {ladder.name}.")
    _check_rest(ladder, players, now)


def _check_reach(ladder: Ladder, own: Member, guest: Player, rating: float) -> None:
    own_rank, rank = ranks.rank_of(ladder, own.rating), ranks.rank_of(ladder, rating)
    if not is_within_reach(ladder, own_rank, rank):
        raise Forbidden(
            f"{guest} is {own_rank - rank} places above you, and on {ladder.name} a challenge "
            f"reaches up {ladder.reach}."
        )


def _check_open_challenges(ladder: Ladder, host: Player, now: datetime) -> None:
    unanswered = Match.objects.filter(
        rating__ladder=ladder, host=host, status=Status.OPEN, seats__accepted=False
    )
    expiries = sorted(expiry or now for _, expiry in set(unanswered.values_list("pk", "deadline")))
    if len(expiries) >= ladder.open_challenges:
        raise TooMany(
            f"{ladder.name} allows you {ladder.open_challenges} unanswered "
            f"challenge{'s' * (ladder.open_challenges > 1)}. Wait, or cancel one.",
            max(1, int((expiries[0] - now).total_seconds())),
        )


def _check_rest(ladder: Ladder, players: Collection[Player], now: datetime) -> None:
    if not ladder.rest_days:
        return
    rest = timedelta(days=ladder.rest_days)
    met = meetings(ladder, [player.pk for player in players], now - rest)
    for one, other in combinations(players, 2):
        if other.pk in met[one.pk]:
            raise Forbidden(
                f"{one} and {other} cannot meet on {ladder.name} again until "
                f"{clocks.in_words(int(rest.total_seconds()))} after their last match has ended."
            )
