from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from accounts import invitations
from accounts.management.schema import migrate_if_new


class Command(BaseCommand):
    help = f"Prints a link that makes one account, within {invitations.DAYS_VALID} days."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_new()
        try:
            self.stdout.write(invitations.make(None, "liars invite", timezone.now()))
        except invitations.InvitationRefused as refusal:
            raise CommandError(str(refusal)) from None
        # Only a remark: the server may have been started with other settings than this shell's.
        if settings.SIGN_UP == "open":
            self.stderr.write("Unless the site has LIARS_SIGN_UP=invitation, nobody needs a link.")
