from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from accounts import invitations
from accounts.management.base import SiteCommand
from liars.lib.schema import is_migrated


class Command(SiteCommand):
    help = f"Prints a link that makes one account, within {invitations.DAYS_VALID} days."

    def handle(self, *args: Any, **options: Any) -> None:
        if not is_migrated():
            raise CommandError(
                "No site has started here with this release. Check LIARS_DATA_DIR and DATABASE_URL."
            )
        try:
            self.stdout.write(invitations.make(None, "liars invite", timezone.now()))
        except invitations.InvitationRefused as refusal:
            raise CommandError(str(refusal)) from None
