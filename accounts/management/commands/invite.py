from argparse import ArgumentTypeError
from datetime import date
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone

from accounts import invitations
from accounts.management.base import SiteCommand
from liars.lib.schema import is_migrated


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a day written as 2030-01-31") from None


class Command(SiteCommand):
    help = "Prints a link with which people can sign up."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--uses", type=int, default=1, help="How many accounts it makes. By default, one."
        )
        parser.add_argument(
            "--until",
            type=_day,
            metavar="YYYY-MM-DD",
            help=f"Its last day, in UTC. By default it lasts {invitations.DAYS_VALID} days.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not is_migrated():
            raise CommandError(
                "No site has started here with this release. Check LIARS_DATA_DIR and DATABASE_URL."
            )
        try:
            terms = options["uses"], options["until"]
            self.stdout.write(invitations.make(None, "liars invite", timezone.now(), *terms))
        except invitations.InvitationRefused as refusal:
            raise CommandError(str(refusal)) from None
