from allauth.account.models import EmailAddress
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player


def _verified() -> QuerySet[EmailAddress]:
    """Those that mail goes to."""
    addresses: QuerySet[EmailAddress] = EmailAddress.objects.filter(primary=True, verified=True)
    return addresses


def verified_address(player: Player) -> str | None:
    addresses = _verified().filter(user=player)
    address: str | None = addresses.values_list("email", flat=True).first()
    return address


def has_verified_address(player_field: str) -> Exists:
    """For a query of rows that name a player."""
    return Exists(_verified().filter(user=OuterRef(player_field)))


def addresses_of(player: Player) -> list[str]:
    known = EmailAddress.objects.filter(user=player).values_list("email", flat=True)
    return sorted({player.email, *known} - {""})
