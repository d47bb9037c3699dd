from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError
from django.utils.translation import gettext as _

from accounts import mail
from accounts.models import Player


class Command(changepassword.Command):
    """Django's, which would change a password without a word to its player."""

    def handle(self, *args: Any, **options: Any) -> str | None:
        if not options["username"]:
            raise CommandError("Give the player's name.")
        report = super().handle(*args, **options)
        player = Player.objects.get(username=options["username"])
        mail.tell_of_change(player, _("Your password was changed"), _("An admin did it."))
        return report
