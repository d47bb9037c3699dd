import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError

from accounts.management.base import SiteCommand
from games.backup import files, restoring
from games.backup.errors import Refused
from games.backup.restoring import Restored


class Command(SiteCommand):
    help = "Fills the site from a file that `liars backup` made, on either kind of database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the backup, or - for standard input")
        parser.add_argument(
            "--replace", action="store_true", help="delete the players and matches that are there"
        )

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        try:
            restored = self._restore(file, replace)
        except Refused as error:
            raise CommandError(f"{error} Nothing was changed.") from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or file}: {error.strerror}.") from None
        except DatabaseError as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"The database failed, so nothing was restored: {cause}") from None
        self._report(restored)

    def _restore(self, name: str, replace: bool) -> Restored:
        if name == "-" and sys.stdin.isatty():
            raise Refused(
                "Standard input is a terminal. Redirect the backup with <, "
                "and give `docker compose exec` the flag -T."
            )
        with (
            sys.stdin.buffer if name == "-" else Path(name).open("rb") as given,
            files.rereadable(given) as file,
        ):
            return restoring.restore(file, replace)

    def _report(self, restored: Restored) -> None:
        say = self.stdout.write
        what = restored.census or "a site with no players"
        say(f"Restored {what}, as of {restored.made_at:%Y-%m-%d %H:%M} UTC.")
        say("Every clock gets back the time since then.")
        if restored.unsent:
            say(f"Waiting in the outbox: {restored.unsent:,}. What is still true will be sent.")
        if restored.key_differs and os.environ.get("LIARS_SECRET_KEY"):
            say(
                "LIARS_SECRET_KEY is not the backup's key, so logins and links will not work. "
                f"Unset it, or set it to the key in {settings.DATA_DIR / 'secret-key'}."
            )
        why = "logins need the backup's secret key" if restored.key_differs else "they cache rows"
        say(f"Restart any of the site's processes that are running, since {why}.")
