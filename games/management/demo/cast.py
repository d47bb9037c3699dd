"""The made-up players. None has an address, so no mail can be made for them."""

from dataclasses import dataclass
from datetime import datetime

from accounts.actions import change_roles
from accounts.models import Player

NEWCOMER = "demo-player"
ORGANISER = "demo-organiser"
_REGULARS = (
    *("BluffBadger", "CallingCrow", "DeuceGoose", "FibbingFox"),
    *("HonestHeron", "PokerPossum", "ShiftyShrew", "WildWalrus"),
)
_ABOUT = "A made-up player, from this site’s demo."


@dataclass(frozen=True)
class Cast:
    newcomer: Player
    organiser: Player
    regulars: list[Player]


def has_real_players() -> bool:
    """Signing up takes an address, so nobody passes for one of the cast by name alone."""
    return Player.objects.exclude(username__in=[NEWCOMER, ORGANISER, *_REGULARS], email="").exists()


def create(password: str, now: datetime) -> Cast:
    """Only the newcomer and the organiser can sign in."""

    def player(name: str, password: str | None = None) -> Player:
        return Player.objects.create_user(name, "", password, about=_ABOUT, date_joined=now)

    organiser = player(ORGANISER, password)
    change_roles(organiser, {"is_organiser": True}, None, "liars demo")
    organiser.refresh_from_db()
    return Cast(player(NEWCOMER, password), organiser, [player(name) for name in _REGULARS])
