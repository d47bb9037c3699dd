import sys
import threading
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone, translation

from accounts.management.base import SiteCommand
from liars.ops.health.checks import CHECKS, PATIENCE_SECONDS, CheckFailed
from liars.ops.logs.redaction import describe

LONGEST_SECONDS = 8
_LATE = f"No answer in {LONGEST_SECONDS} seconds. Check that it is not frozen or overloaded."
_NEEDS_DATABASE = "Unknown, since it reports through the database. Mend that first."


class Command(SiteCommand):
    help = "Checks each part of the site, and says what to do about any that fails."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "parts", nargs="*", metavar="PART", help=f"{', '.join(CHECKS)} (default: all)"
        )

    def handle(self, *args: Any, parts: list[str], **options: Any) -> None:
        if unknown := [part for part in parts if part not in CHECKS]:
            raise CommandError(
                f"{unknown[0]!r} is not a part. Choose from {', '.join(CHECKS)}.", returncode=2
            )
        if connection.vendor == "postgresql":
            # The pool would keep trying, and then not say what was wrong.
            connection.settings_dict["OPTIONS"].update(pool=False, connect_timeout=PATIENCE_SECONDS)
        verdicts = _examine(parts or list(CHECKS))
        for part, (is_well, words) in verdicts.items():
            self.stdout.write(f"{part:<9}{'ok' if is_well else 'FAILED':<7}{words}")
        if not all(is_well for is_well, _ in verdicts.values()):
            sys.exit(1)


def _examine(parts: list[str]) -> dict[str, tuple[bool, str]]:
    """Side by side, on threads that are left behind if they hang."""
    verdicts = {
        part: (False, _NEEDS_DATABASE if part in ("worker", "beat", "clocks") else _LATE)
        for part in parts
    }

    def examine(part: str) -> None:
        try:
            # Or the lengths of time in its English sentences would be in the site's language.
            with translation.override(None):
                verdicts[part] = True, CHECKS[part](timezone.now())
        except CheckFailed as trouble:
            verdicts[part] = False, str(trouble)
        except DatabaseError:
            verdicts[part] = False, _NEEDS_DATABASE
        except Exception as error:
            verdicts[part] = False, f"It could not be checked ({describe(error)}). See its setting."
        finally:
            connection.close()

    threads = [threading.Thread(target=examine, args=[part], daemon=True) for part in verdicts]
    for thread in threads:
        thread.start()
    deadline = time.monotonic() + LONGEST_SECONDS
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
    return verdicts.copy()
