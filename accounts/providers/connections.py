"""Which providers the site offers, and which of them a player has connected."""

import time

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import mail
from accounts.models import Player

_CONFIRMED_AT = "confirmed_by_provider_at"


class LastWayIn(ValueError):
    pass


def offered() -> dict[str, str]:
    """Their names, by the key that connections and routes have."""
    apps = {kind: each["APP"] for kind, each in settings.SOCIALACCOUNT_PROVIDERS.items()}
    return {app.get("provider_id", kind): app["name"] for kind, app in apps.items()}


def of(player: Player) -> QuerySet[SocialAccount]:
    """With those to a provider that is no longer offered."""
    rows: QuerySet[SocialAccount] = SocialAccount.objects.filter(user=player.pk).order_by("pk")
    return rows


def ways_in(player: Player) -> dict[str, str]:
    names = offered()
    keys = of(player).filter(provider__in=names).values_list("provider", flat=True)
    return {key: names[key] for key in keys}


def stand_in_for_password(player: Player) -> bool:
    return not (player.has_usable_password() or player.is_guest) and bool(ways_in(player))


@transaction.atomic
def disconnect(player: Player, provider: str) -> None:
    # Or two requests could each leave the way in that the other removes.
    player = Player.objects.select_for_update().get(pk=player.pk)
    if not (player.has_usable_password() or ways_in(player).keys() - {provider}):
        raise LastWayIn(_("That is your only way to sign in. Set a password first."))
    if of(player).filter(provider=provider).delete()[0]:
        change = _("%(provider)s was disconnected") % {"provider": offered()[provider]}
        mail.tell_of_change(player, change, _("It no longer signs you in."))


def note_confirmation(request: HttpRequest) -> None:
    request.session[_CONFIRMED_AT] = time.time()


def has_just_confirmed(request: HttpRequest) -> bool:
    """allauth itself keeps track only of passwords and codes."""
    age: float = time.time() - request.session.get(_CONFIRMED_AT, 0)
    return age < settings.ACCOUNT_REAUTHENTICATION_TIMEOUT
