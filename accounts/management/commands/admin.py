from typing import Any

from django.core.management import CommandParser

from accounts.actions import change_roles
from accounts.management.base import SiteCommand, player_named


class Command(SiteCommand):
    help = "Makes a player an admin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the player's name on the site")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        player = player_named(name)
        change_roles(player, {"is_staff": True, "is_superuser": True}, None, "liars admin")
        self.stdout.write(f"{player.username} is now an admin. The admin site is at /admin/.")
