from allauth.account.models import EmailAddress
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player

# Each costs a password's hash when somebody signs in by an address that nobody has confirmed.
_MOST_CLAIMANTS = 3


def _verified() -> QuerySet[EmailAddress]:
    """Those that mail goes to."""
    addresses: QuerySet[EmailAddress] = EmailAddress.objects.filter(primary=True, verified=True)
    return addresses


def verified_address(player: Player) -> str | None:
    if player.is_guest:
        return player.guest_address or None
    addresses = _verified().filter(user=player)
    address: str | None = addresses.values_list("email", flat=True).first()
    return address


def has_verified_address(player_field: str) -> Exists:
    """For a query of rows that name a player."""
    return Exists(_verified().filter(user=OuterRef(player_field)))


def players_known_as(login: str) -> list[Player]:
    """By name, or by address: whoever confirmed it, or else the newest players who gave it."""
    if player := Player.objects.named(login):
        return [player]
    claims = EmailAddress.objects.filter(email=login.lower()).select_related("user")
    likeliest = list(claims.order_by("-verified", "-pk")[:_MOST_CLAIMANTS])
    return [each.user for each in likeliest if each.verified or not likeliest[0].verified]


def addresses_of(player: Player) -> list[str]:
    """Unconfirmed ones too, which may be somebody else's."""
    known = EmailAddress.objects.filter(user=player).values_list("email", flat=True)
    return sorted({player.email, player.guest_address, *known} - {""})
