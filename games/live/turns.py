"""The socket on which a program waits for its turn. It takes a token, and never a cookie."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import TypeAlias

from django.utils import timezone

from accounts import tokens
from accounts.models import ApiToken, Player
from games.limits import keys, rates
from games.live.base import Socket
from games.live.periodic import PeriodicJob, in_thread
from games.live.refusals import Refused, suspension
from games.matches.queries import turns_and_challenges
from liars.lib.broadcast import Hint

Waiting: TypeAlias = dict[str, list[object]]

# Hints can be lost, and the shortest clock is ten seconds.
RECHECK_SECONDS = 4


def _unauthorized() -> Refused:
    return Refused(401, "unauthorized", tokens.HOW_TO_SEND)


class TurnsConsumer(Socket):
    """Sends all that waits for the account: at once, and then whenever that changes."""

    player: Player
    told: Waiting | None = None
    # The keys of all the account's tokens, when this socket's was last found among them.
    tokens_seen: set[int] | None = None

    def identify(self) -> None:
        authorization = dict(self.scope["headers"]).get(b"authorization", b"").decode("latin-1")
        scheme, _, self.secret = authorization.partition(" ")
        player = tokens.owner(self.secret) if scheme.lower() == "bearer" else None
        if player is None:
            rates.BAD_TOKENS.spend(keys.of_address(self.address), timezone.now())
            raise _unauthorized()
        self.player = player

    async def opened(self) -> None:
        self.until_closed.enter_context(_telling.including(self))
        _telling.hurry(self)

    def hear(self, hint: Hint) -> None:
        _telling.hurry(self)


def news_for(sockets: Sequence[TurnsConsumer]) -> list[Waiting | Refused]:
    """What waits for each, or why it must close. Four queries, while no token comes or goes."""
    now, owners = timezone.now(), {each.player.pk for each in sockets}
    held = defaultdict(set)
    valid = ApiToken.objects.filter(player__in=owners, player__is_active=True)
    for owner, token in valid.values_list("player", "pk"):
        held[owner].add(token)
    barred = Player.objects.filter(pk__in=owners, suspended_until__gt=now)
    suspended = set(barred.values_list("pk", flat=True))
    waiting = _waiting_for(owners)
    news: list[Waiting | Refused] = []
    for socket in sockets:
        owner = socket.player.pk
        if held[owner] != socket.tokens_seen and tokens.owner(socket.secret) is None:
            news.append(_unauthorized())
            continue
        socket.tokens_seen = held[owner]
        news.append(suspension() if owner in suspended else waiting[owner])
    return news


def _waiting_for(players: Collection[int]) -> dict[int, Waiting]:
    waiting: dict[int, Waiting] = {key: {"your_turn": [], "invitations": []} for key in players}
    for player, match_id, version in turns_and_challenges(players):
        if version:
            waiting[player]["your_turn"].append({"id": match_id, "version": version})
        else:
            waiting[player]["invitations"].append(match_id)
    return waiting


async def _tell(sockets: list[TurnsConsumer]) -> None:
    for socket, news in zip(sockets, await in_thread(news_for, sockets), strict=True):
        if isinstance(news, Refused):
            socket.end(news)
        elif news != socket.told:
            socket.told = news
            socket.say(news)


_telling = PeriodicJob(_tell, RECHECK_SECONDS)
