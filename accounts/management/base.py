"""What the site's commands share."""

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts.models import Player
from liars.lib.schema import migrate_if_new


class SiteCommand(BaseCommand):
    """Django's general options still work, but --help shows only the command's own."""

    # They are for developers, and would take a third of the time that a command needs to start.
    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }


def player_named(name: str) -> Player:
    migrate_if_new()
    if player := Player.objects.named(name):
        return player
    raise CommandError(
        f"No player is called {name!r} on the site whose data is in {settings.DATA_DIR}. "
        "Sign up there first."
    )
