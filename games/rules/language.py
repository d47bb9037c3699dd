"""gettext for the plain Python packages, which cannot import Django's.

They speak English until the site lends them its translations, so text that is declared on import
must use the lazy functions. All have Django's names, so that `makemessages` finds their messages.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from gettext import NullTranslations
from typing import Protocol, Self, TypeAlias, TypeVar


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


_translations: Translations = NullTranslations()


def translate_with(translations: Translations) -> None:
    global _translations
    _translations = translations


def gettext(message: str) -> str:
    return _translations.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _translations.pgettext(context, message)


Key = TypeVar("Key")


class Phrase:
    """`str()` translates it, and so does reading it as a class's attribute."""

    def __init__(self, say: Callable[[], str]) -> None:
        self._say = say

    def __str__(self) -> str:
        return self._say()

    def __get__(self, instance: object, owner: type) -> str:
        return self._say()

    def __mod__(self, values: Mapping[str, object]) -> Self:
        return type(self)(lambda: self._say() % values)


Text: TypeAlias = Phrase | str


class Phrases(Mapping[Key, str]):
    """A table that translates whatever is looked up in it."""

    def __init__(self, phrases: Mapping[Key, Text]) -> None:
        self._phrases = phrases

    def __getitem__(self, key: Key) -> str:
        return str(self._phrases[key])

    def __iter__(self) -> Iterator[Key]:
        return iter(self._phrases)

    def __len__(self) -> int:
        return len(self._phrases)


def gettext_lazy(message: str) -> Phrase:
    return Phrase(partial(gettext, message))


def pgettext_lazy(context: str, message: str) -> Phrase:
    return Phrase(partial(pgettext, context, message))


def ngettext_lazy(singular: str, plural: str, count: int) -> Phrase:
    """It also fills in `%(count)d`."""
    return Phrase(partial(ngettext, singular, plural, count)) % {"count": count}
