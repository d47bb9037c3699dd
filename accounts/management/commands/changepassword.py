from typing import Any

from allauth.account.signals import password_changed
from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError
from django.http import HttpRequest

from accounts.models import Player


class Command(changepassword.Command):
    """Django's, which would change a password without a word to its player."""

    def handle(self, *args: Any, **options: Any) -> str | None:
        if not options["username"]:
            raise CommandError("Give the player's name.")
        report = super().handle(*args, **options)
        player = Player.objects.get(username=options["username"])
        # As the page does. It has the player told, and stops push to their browsers.
        password_changed.send(Player, request=HttpRequest(), user=player)
        return report
