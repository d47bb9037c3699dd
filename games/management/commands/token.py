from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser
from django.db import transaction
from django.utils import timezone

from accounts import actions, tokens
from accounts.management.base import SiteCommand
from accounts.models import Player
from games import player_actions
from games.rules.errors import Refusal
from liars.lib.schema import migrate_if_new


class Command(SiteCommand):
    help = "Prints a new API token for each player, one a line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("names", nargs="+", metavar="NAME", help="a player's name")
        parser.add_argument("--create", action="store_true", help="make missing players")
        parser.add_argument("--organiser", action="store_true", help="make them organisers")
        parser.add_argument("--bot", action="store_true", help="make them bot accounts, for good")

    def handle(self, *args: Any, names: list[str], **options: Any) -> None:
        migrate_if_new()
        with transaction.atomic():
            players = [self._player(name, options["create"]) for name in names]
            for player in players if options["organiser"] else ():
                actions.change_roles(
                    player, {"is_organiser": True}, None, "liars token --organiser"
                )
            for player in players if options["bot"] else ():
                try:
                    player_actions.declare_bot(player, "liars token --bot")
                except Refusal as refusal:
                    raise CommandError(str(refusal)) from None
            secrets = [tokens.issue(player, "liars token", timezone.now()) for player in players]
        self.stdout.write("\n".join(secrets))

    def _player(self, name: str, create: bool) -> Player:
        if player := Player.objects.named(name):
            return player
        if not create:
            raise CommandError(f"No player is called {name!r}. Add --create to make one.")
        try:
            return actions.create_scripted_player(name)
        except ValidationError as error:
            raise CommandError(f"Cannot create {name!r}. {error.messages[0]}") from None
