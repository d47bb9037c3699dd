import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.utils import timezone

from accounts.management.base import SiteCommand
from liars.ops.backup import Refused, files, saving


class Command(SiteCommand):
    help = (
        "Saves the whole site in one file, while play goes on. The file holds every secret: "
        "set LIARS_BACKUP_PASSPHRASE to encrypt it."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a new file, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        how = " with a passphrase" if settings.BACKUP_PASSPHRASE else ""
        try:
            if file == "-":
                self.stderr.write(f"Backed up {self._to_stdout()}{how}.", style_func=str)
            else:
                self.stdout.write(f"Backed up {self._to_file(Path(file))}{how} to {file}")
        except Refused as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            where = "to standard output" if file == "-" else file
            raise CommandError(f"Cannot write {where}: {error.strerror}.") from None
        except DatabaseError as error:
            raise CommandError(f"Cannot read the database: {error}") from None

    def _to_stdout(self) -> str:
        if sys.stdout.isatty():
            raise Refused(
                "A terminal would garble the backup. Redirect it with >, "
                "and give `docker compose exec` the flag -T."
            )
        saved = saving.save(sys.stdout.buffer, timezone.now())
        sys.stdout.buffer.flush()
        return saved or "a site with no players"

    def _to_file(self, path: Path) -> str:
        with files.creating(path) as file:
            return saving.save(file, timezone.now()) or "a site with no players"
