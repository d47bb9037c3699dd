from django.utils.translation import gettext as _

from games.matches.errors import InvalidInput
from games.rules.errors import Refusal


class NotOpen(Refusal):
    code = "not_open"


class TableFull(Refusal):
    code = "table_full"


class AlreadySeated(Refusal):
    code = "already_seated"


class NameTaken(Refusal):
    code = "name_taken"


class RatedBot(InvalidInput):
    def __init__(self) -> None:
        super().__init__(_("A table with a bot cannot be rated."))
