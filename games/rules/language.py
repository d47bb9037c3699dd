"""gettext for the plain Python packages, which cannot import Django's.

They speak English until the site lends them its translations. So call these when the text is
needed, never on import: mark a constant with `gettext_noop`, and translate it where it is used.
"""

from gettext import NullTranslations
from typing import Protocol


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


def gettext_noop(message: str) -> str:
    return message
