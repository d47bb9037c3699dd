from typing import Any

from django.core.management import CommandError, CommandParser

from accounts.actions import remove_second_factor
from accounts.management.base import SiteCommand, player_named


class Command(SiteCommand):
    help = "Turns two-factor login off for a player who is locked out."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the player's name on the site")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        player = player_named(name)
        if not remove_second_factor(player, None, "liars reset2fa"):
            raise CommandError(f"{player} does not use two-factor login.")
        self.stdout.write(f"{player} now signs in with a password alone.")
