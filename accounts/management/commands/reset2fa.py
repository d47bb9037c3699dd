from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.actions import remove_second_factor
from accounts.management.schema import migrate_if_new
from accounts.models import Player


class Command(BaseCommand):
    help = "Turns two-factor login off for a player who is locked out."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        migrate_if_new()
        player = Player.objects.named(name)
        if player is None:
            raise CommandError(
                f"No player is called {name!r} on the site whose data is in {settings.DATA_DIR}."
            )
        if not remove_second_factor(player, None, "liars reset2fa"):
            raise CommandError(f"{player} does not use two-factor login.")
        self.stdout.write(f"{player} now signs in with a password alone.")
