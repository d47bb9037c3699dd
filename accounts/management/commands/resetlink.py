from typing import Any

from django.core.management import CommandError, CommandParser

from accounts.actions import make_reset_link
from accounts.management.base import SiteCommand, player_named


class Command(SiteCommand):
    help = "Prints a link with which a player chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the player's name on the site")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        player = player_named(name)
        if not player.is_active:
            raise CommandError(f"{player} is deactivated, and could not sign in.")
        self.stdout.write(make_reset_link(player, None, "liars resetlink"))
