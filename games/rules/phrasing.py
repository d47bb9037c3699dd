"""The bits of wording that sentences share, in the site's language."""

from collections.abc import Sequence

from games.rules.language import ngettext, pgettext

_LONGEST_QUOTE = 40


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def listed(items: Sequence[str], last: str = "and") -> str:
    """`last` is "and" or "or", untranslated."""
    if len(items) < 2:
        return "".join(items)
    if last == "and":
        pattern = pgettext("list", "%(others)s and %(last)s")
    else:
        pattern = pgettext("list", "%(others)s or %(last)s")
    comma = pgettext("between the items of a list", ", ")
    return pattern % {"others": comma.join(items[:-1]), "last": items[-1]}


def some_of(names: Sequence[str]) -> str:
    if len(names) <= 3:
        return listed(names)
    others = len(names) - 2
    return ngettext(
        "%(first)s, %(second)s and %(count)d other",
        "%(first)s, %(second)s and %(count)d others",
        others,
    ) % {"first": names[0], "second": names[1], "count": others}


def in_thousands(number: int) -> str:
    return f"{number:,}".replace(",", pgettext("between the thousands of a number", ","))


def one_line(text: str) -> str:
    """Single spaces between the words, and no NUL, which PostgreSQL cannot store."""
    return " ".join(text.replace("\0", " ").split())


def quoted(value: object) -> str:
    """Somebody's input, made short and printable so that a refusal can repeat it."""
    text = str(value)
    shown = "".join(char if char.isprintable() else "?" for char in text[:_LONGEST_QUOTE])
    cut = "…" if len(text) > _LONGEST_QUOTE else ""
    return in_quotes(shown + cut)


def in_quotes(text: str) -> str:
    return pgettext("quotation marks", "“%(text)s”") % {"text": text}
