from allauth.account.models import EmailAddress
from django.db.models import Exists, OuterRef

from accounts.models import Player


def verified_address(player: Player) -> str | None:
    addresses = EmailAddress.objects.filter(user=player, primary=True, verified=True)
    address: str | None = addresses.values_list("email", flat=True).first()
    return address


def has_verified_address(player_field: str) -> Exists:
    """For a query of rows that name a player."""
    return Exists(EmailAddress.objects.filter(user=OuterRef(player_field), verified=True))


def addresses_of(player: Player) -> list[str]:
    known = EmailAddress.objects.filter(user=player).values_list("email", flat=True)
    return sorted({player.email, *known} - {""})
