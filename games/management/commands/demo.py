import os
import random
import secrets
import shlex
import sys
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from accounts.management.base import SiteCommand
from accounts.models import Player
from games.management.demo import cast, story
from liars.lib.schema import migrate_if_new


class Command(SiteCommand):
    help = "Fills an empty site with made-up players, matches, ladders and tournaments."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_new()
        if cast.has_real_players():
            raise CommandError(
                "This site has real players, and the demo is only for an empty one. "
                "Set LIARS_DATA_DIR to a new folder, or DATABASE_URL to a new database."
            )
        if Player.objects.exists():
            self.stdout.write(
                "The demo is already there, so nothing was changed. "
                f"For a new password, run: {_command_line(f'changepassword {cast.NEWCOMER}')}"
            )
            return
        password = secrets.token_hex(6)
        story.play(password, timezone.now(), random.Random(), self.stdout.write)
        self.stdout.write(
            f"\nThe demo is ready. Next, run: {_command_line('serve')}\n"
            f"Sign in as {cast.NEWCOMER}, who has turns waiting. Only the bots answer a move.\n"
            f"Sign in as {cast.ORGANISER} to run the club, its ladder and the tournaments.\n"
            f"The password for both: {password}"
        )


def _command_line(arguments: str) -> str:
    # manage.py has no `serve`.
    program = "liars" if sys.argv[0].endswith("manage.py") else sys.argv[0]
    folder = f"LIARS_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} "
    return f"{folder if os.environ.get('LIARS_DATA_DIR') else ''}{program} {arguments}"
