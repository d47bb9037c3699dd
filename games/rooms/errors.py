from django.utils.translation import gettext as _

from games.matches.errors import Forbidden, NotFound
from games.rules.errors import Refusal


class NoSuchRoom(NotFound):
    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("No room has that code. It may have been changed."))


class Removed(Forbidden):
    def __init__(self) -> None:
        super().__init__(_("The host has removed you from this room."))


class RoomFull(Refusal):
    code = "room_full"


class AlreadyDealt(Refusal):
    code = "already_dealt"


class TooFewPlayers(Refusal):
    code = "too_few_players"
