from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.actions import change_roles
from accounts.management.schema import migrate_if_new
from accounts.models import Player


class Command(BaseCommand):
    help = "Makes a player an admin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        migrate_if_new()
        player = Player.objects.named(name)
        if player is None:
            raise CommandError(
                f"No player is called {name!r} on the site whose data is in {settings.DATA_DIR}. "
                "Sign up there first."
            )
        change_roles(player, {"is_staff": True, "is_superuser": True}, None, "liars admin")
        self.stdout.write(f"{player.username} is now an admin. The admin site is at /admin/.")
