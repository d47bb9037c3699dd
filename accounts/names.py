"""A name that says whether it is a bot's, wherever it is passed on to be shown."""

from django.db.models import Case, CharField, Value, When
from django.db.models.functions import Concat
from django.utils.translation import gettext as _

# No name can end so.
_BOT_FLAG = "!"
# Not translated: it is stored as a name, and is how a deleted account is known.
_FORMER = "Former player "


class BotName(str):
    """Equal to the plain name, and stored and exported as that. Pages add the mark."""

    @property
    def is_the_sites(self) -> bool:
        """As in "Shy Sue". Of accounts, only a deleted one has a space in its name."""
        return " " in self and not self.startswith(_FORMER)


class _NameField(CharField[str, str]):
    def from_db_value(self, value: str | None, *args: object) -> str | None:
        """None comes from a subquery that finds no row."""
        if value and value.endswith(_BOT_FLAG):
            return BotName(value.removesuffix(_BOT_FLAG))
        return value


def spelled_out(name: str) -> str:
    """For running text. No account can have the name of one of the site's own bots."""
    if isinstance(name, BotName) and not name.is_the_sites:
        return _("%(name)s (bot)") % {"name": name}
    return name


def former_name(key: int) -> str:
    """With spaces, so that nobody can take the name or look it up."""
    return f"{_FORMER}{key}"


def name_column(player_field: str) -> Concat:
    """`Player.name`, for a query that reads columns and not whole players."""
    is_bot = When(**{f"{player_field}__is_bot": True}, then=Value(_BOT_FLAG))
    flag = Case(is_bot, default=Value(""))
    return Concat(f"{player_field}__username", flag, output_field=_NameField())
