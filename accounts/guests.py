"""Guests, who play by a name alone, and what they may be called."""

import contextlib
import re
import secrets
import unicodedata
from collections.abc import Iterable
from datetime import datetime

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts import relations, site
from accounts.models import LONGEST_NAME, Player, Relation
from accounts.names import former_name

# With the dots and strokes that part the words of a name in Catalan, Japanese, Tibetan and Hebrew.
_PUNCTUATION = " '’-._\u00b7\u30fb\u0f0b\u05be\u05f3\u05f4"
_JOINERS = "\u200c\u200d"
# The Arabic and Indic scripts, which spell some names with a joiner.
_JOINS = re.compile("[\u0620-\u06ff\u0750-\u077f\u0900-\u0dff]")
# Unicode counts these as letters or marks, but they draw nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
_MOST_MARKS_ON_A_LETTER = 4
_ACCENTS = re.compile("[\u0300-\u036f]")
# Cyrillic and Greek letters, and digits, that look like a Latin letter in one case or the other.
_LOOK_ALIKES = str.maketrans(
    "авекмнорстухіјѕαβεζηικμνορτυχıi10",  # noqa: RUF001
    "abekmhopctyxljsabezhlkmnoptyxlllo",
)
# Not translated: they are compared with names.
_RESERVED_WORDS = ("Bot", "Liars", "Admin", "Administrator", "Moderator")
# Not translated: likewise.
_RESERVED_NAMES = (*_RESERVED_WORDS, "The site", "You")


def are_allowed() -> bool:
    return bool(settings.GUESTS) and not site.last_known().requires_sign_in


def create_guest(name: str, now: datetime) -> Player:
    # With a space, so that nobody can take the username or look it up.
    username = f"Guest {secrets.token_hex(10)}"
    guest = Player(username=username, guest_name=clean_name(name), date_joined=now, last_login=now)
    guest.set_unusable_password()
    guest.save()
    return guest


def take_over_blocks(guest: Player, earlier: Player) -> None:
    """Whoever blocked or muted the earlier player does the same to the new guest."""
    kept = Relation.objects.filter(other=earlier).exclude(kind=Relation.Kind.FOLLOW)
    for relation in kept.select_related("player"):
        with contextlib.suppress(relations.RelationRefused):  # Their list is full.
            relations.add(relation.player, Relation.Kind(relation.kind), guest)


def clean_name(text: str) -> str:
    """The name as it is stored. Raises `ValidationError`."""
    # Not translated: Unicode's category of spaces.
    spaced = "".join(" " if unicodedata.category(each) == "Zs" else each for each in text.strip())
    name = unicodedata.normalize("NFC", re.sub(" +", " ", spaced))
    if len(name) > LONGEST_NAME:
        raise ValidationError(
            _("A name takes at most %(most)d characters.") % {"most": LONGEST_NAME}
        )
    if not all(_may_follow(name[:index], each) for index, each in enumerate(name)):
        raise ValidationError(
            _("A name can have letters, digits, spaces, apostrophes, dots and dashes.")
        )
    if not folded(name):
        raise ValidationError(_("A name needs a letter or a digit."))
    if _is_reserved(name):
        raise ValidationError(_("That could pass for a bot or for the site. Try another name."))
    return name


def folded(name: str) -> str:
    """The same for names that differ only in case, accents, punctuation or look-alike letters."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold())
    kept = (each for each in plain if each.isalnum() or _is_mark(each))
    return "".join(kept).replace("\u02bc", "").translate(_LOOK_ALIKES)


def is_among(name: str, others: Iterable[str]) -> bool:
    return folded(name) in map(folded, others)


def _may_follow(before: str, character: str) -> bool:
    if _BLANKS.match(character):
        return False
    if character in _JOINERS:
        return bool(_JOINS.match(before[-1:]))
    if _is_mark(character):
        # A taller stack would spill over the lines around it.
        return not all(map(_is_mark, before[-_MOST_MARKS_ON_A_LETTER:]))
    return character.isalpha() or character.isdecimal() or character in _PUNCTUATION


def _is_mark(character: str) -> bool:
    # Not translated: Unicode's categories.
    return unicodedata.category(character) in ("Mn", "Mc")


def _is_reserved(name: str) -> bool:
    former = folded(former_name(0).removesuffix("0"))
    return (
        is_among(name, [*_RESERVED_NAMES, site.name(), *import_string(settings.BOT_NAMES)])
        or any(
            is_among(word, _RESERVED_WORDS)
            for word in re.split(f"[{re.escape(_PUNCTUATION)}]", name)
        )
        or folded(name).startswith(former)
    )
