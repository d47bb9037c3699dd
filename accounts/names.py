"""A name that says whether it is a bot's or a guest's, wherever it is passed on to be shown."""

import unicodedata

from django.db.models import Case, CharField, F, Value, When
from django.db.models.functions import Concat, Length
from django.db.models.lookups import GreaterThan
from django.utils.translation import gettext as _

# No name can end so.
_BOT_FLAG, _GUEST_FLAG = "!", "?"
# Not translated: it is stored as a name, and is how a deleted account is known.
_FORMER = "Former player "


class BotName(str):
    """Equal to the plain name, and stored and exported as that. Pages add the mark."""

    @property
    def is_the_sites(self) -> bool:
        """As in "Shy Sue". Of usernames that are shown, only a deleted account's has a space."""
        return " " in self and not is_former(self)


class GuestName(str):
    """Equal to the plain name, which a username or another guest's may be too: compare keys."""


class _NameField(CharField[str, str]):
    def from_db_value(self, value: str | None, *args: object) -> str | None:
        """None comes from a subquery that finds no row."""
        if value and value.endswith(_BOT_FLAG):
            return BotName(value.removesuffix(_BOT_FLAG))
        if value and value.endswith(_GUEST_FLAG):
            return GuestName(value.removesuffix(_GUEST_FLAG))
        return value


def spelled_out(name: str) -> str:
    """For running text. No account can have the name of one of the site's own bots."""
    if isinstance(name, GuestName):
        return _("%(name)s (guest)") % {"name": isolated(name)}
    if isinstance(name, BotName) and not name.is_the_sites:
        return _("%(name)s (bot)") % {"name": name}
    return name


def exported(name: str) -> str:
    """For programs, which may take a name for a username. A guest's can then equal none."""
    # Not translated: programs read it.
    return f"{name} (guest)" if isinstance(name, GuestName) else name


def isolated(name: str) -> str:
    """Keeps a name that runs from right to left from reordering the text around it."""
    if any(unicodedata.bidirectional(each) in ("R", "AL", "AN") for each in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def is_former(name: str) -> bool:
    return name.startswith(_FORMER)


def former_name(key: int) -> str:
    """With spaces, so that nobody can take the name or look it up."""
    return f"{_FORMER}{key}"


def name_column(player_field: str) -> Case:
    """`Player.name`, for a query that reads columns and not whole players."""
    username, guest_name = F(f"{player_field}__username"), F(f"{player_field}__guest_name")
    return Case(
        When(**{f"{player_field}__is_bot": True}, then=Concat(username, Value(_BOT_FLAG))),
        When(GreaterThan(Length(guest_name), 0), then=Concat(guest_name, Value(_GUEST_FLAG))),
        default=username,
        output_field=_NameField(),
    )
