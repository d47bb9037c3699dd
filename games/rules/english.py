"""The bits of grammar that bids and refusals share."""

from collections.abc import Sequence

NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)
_LONGEST_QUOTE = 40


def with_article(phrase: str) -> str:
    return f"{'an' if phrase[0] in 'aeiou' else 'a'} {phrase}"


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def some_of(names: Sequence[str]) -> str:
    return listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} others"])


def one_line(text: str) -> str:
    """Single spaces between the words, and no NUL, which PostgreSQL cannot store."""
    return " ".join(text.replace("\0", " ").split())


def quoted(value: object) -> str:
    """Somebody's input, made short and printable so that a refusal can repeat it."""
    text = str(value)
    shown = "".join(char if char.isprintable() else "?" for char in text[:_LONGEST_QUOTE])
    return f"“{shown}{'…' if len(text) > _LONGEST_QUOTE else ''}”"
