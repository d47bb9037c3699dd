"""A name that says whether it is a bot's, wherever it is passed on to be shown."""

from django.db.models import Case, CharField, Value, When
from django.db.models.functions import Concat

# No name can end so.
_BOT_FLAG = "!"


class BotName(str):
    """Equal to the plain name, and stored and exported as that. Pages add the mark."""

    @property
    def is_the_sites(self) -> bool:
        """As in "Easy bot 2". No account's name has a space."""
        return " " in self


class _NameField(CharField[str, str]):
    def from_db_value(self, value: str, *_: object) -> str:
        return BotName(value.removesuffix(_BOT_FLAG)) if value.endswith(_BOT_FLAG) else value


def spelled_out(name: str) -> str:
    """For running text. The site's own bots have the word in their names already."""
    return f"{name} (bot)" if isinstance(name, BotName) and not name.is_the_sites else name


def name_column(player_field: str) -> Concat:
    """`Player.name`, for a query that reads columns and not whole players."""
    is_bot = When(**{f"{player_field}__is_bot": True}, then=Value(_BOT_FLAG))
    flag = Case(is_bot, default=Value(""))
    return Concat(f"{player_field}__username", flag, output_field=_NameField())
