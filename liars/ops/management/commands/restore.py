import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError

from accounts.management.base import SiteCommand
from liars.ops.backup import Refused, files, restoring
from liars.ops.backup.archive import Header
from liars.ops.backup.restoring import Restored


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
        say, header = self.stdout.write, restored.header
        what = restored.contents or "a site with no players"
        say(f"Restored {what}, as of {header.made_at:%Y-%m-%d %H:%M} UTC.")
        if restored.replaced_a_site:
            say(_what_was_carried(restored.carried))
        if restored.is_rehearsal:
            say(f"This is a rehearsal, since {_why_a_rehearsal(header)}.")
            say("It sends nothing, and its clocks are stopped until you run `liars golive`.")
        else:
            say("Every clock gets back the time since then.")
            if restored.unsent:
                say(f"Waiting in the outbox: {restored.unsent:,}. What is still true will be sent.")
        key_differs = header.secret_key != settings.SECRET_KEY
        has_new_key = key_differs and restored.carried is None
        if key_differs and not has_new_key:
            say("The site keeps its own secret key, which has changed since the backup.")
        if has_new_key and os.environ.get("LIARS_SECRET_KEY"):
            say(
                "LIARS_SECRET_KEY is not the backup's key, so logins and links will not work. "
                f"Unset it, or set it to the key in {settings.DATA_DIR / 'secret-key'}."
            )
        why = "logins need the backup's secret key" if has_new_key else "they cache rows"
        say(f"Restart any of the site's processes that are running, since {why}.")


def _what_was_carried(carried: list[str] | None) -> str:
    if carried is None:
        return (
            "Nothing was carried over from the database that was here, "
            "since it was another site or an outdated copy."
        )
    if not carried:
        return "The database that was here had revoked and deleted nothing since then."
    return "\n  ".join(["Carried over from the database that was here:", *carried])


def _why_a_rehearsal(header: Header) -> str:
    here = settings.PUBLIC_URL or "not set"
    if header.address is None:
        return "LIARS_URL is not set, and a backup from 0.1.0 records no address"
    if header.address == (settings.PUBLIC_URL or ""):
        return "the backup was made of one"
    return f"LIARS_URL is {here}, and the backup's was {header.address or 'not set'}"
