from django.conf import settings
from django.core.management import CommandError

from accounts.models import Player
from liars.lib.schema import migrate_if_new


def player_named(name: str) -> Player:
    migrate_if_new()
    if player := Player.objects.named(name):
        return player
    raise CommandError(
        f"No player is called {name!r} on the site whose data is in {settings.DATA_DIR}. "
        "Sign up there first."
    )
