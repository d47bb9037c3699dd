"""A room's code is three words. No word begins another, so they need no separators."""

import re
import secrets
from difflib import get_close_matches
from importlib.resources import files

from django.utils.translation import gettext as _

from games.rooms.errors import NoSuchRoom
from games.rules.phrasing import quoted

# Never take a word out, or the rooms that have it could not be found.
WORDS = files("games.rooms").joinpath("words.txt").read_text().split()
LONGEST_TYPED = 200
_WORD = re.compile("|".join(WORDS))


def new_code() -> str:
    return "-".join(secrets.SystemRandom().sample(WORDS, 3))


def read(typed: str) -> str:
    """The code as it is stored, from its words or its link. A refusal tells nothing of any room."""
    text = typed[:LONGEST_TYPED].casefold().rpartition("/r/")[2]
    parts = re.findall("[a-z]+", re.sub(r"/(room|tv)\b.*|\?.*", "", text))
    words = _WORD.findall("".join(parts))
    if len(words) == 3 and "".join(words) == "".join(parts):
        return "-".join(words)
    if len(parts) != 3:
        raise NoSuchRoom(_("A room’s code is three words, like “otter lamp river”."))
    wrong = next(part for part in parts if part not in WORDS)
    if near := get_close_matches(wrong, WORDS, 1, 0.75):
        why = _("No code has the word %(typed)s. Did you mean %(word)s?")
        raise NoSuchRoom(why % {"typed": quoted(wrong), "word": quoted(near[0])})
    raise NoSuchRoom(_("No code has the word %(typed)s.") % {"typed": quoted(wrong)})
