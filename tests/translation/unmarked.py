"""Finds text that is not marked for translation, by reading the source.

python -m tests.translation.unmarked [FILE_OR_FOLDER ...]
"""

import ast
import re
import sys
from html.parser import HTMLParser
from pathlib import Path

from django.template.base import Lexer, TokenType

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ("accounts", "games", "liars", "templates")
# What only the command line, the log and our own measurements say stays in English, and so do
# the made-up data of the demo and the words of rooms' codes.
FOR_OPERATORS = re.compile(
    r"/(migrations|management)/|/verify\.py|^games/(demo|engine/(arena|length))/"
    r"|^games/jobs/(sweep|tasks)\.py|^games/matches/replay\.py|^liars/.*\.py|/fonts/"
    r"|^games/rooms/words\.txt"
)
# A comment that starts so excuses the statement that it is in, or the one below it.
EXCUSE = "Not translated:"
_MARKS = re.compile(r"_|n?p?gettext(_lazy|_noop)?")
_FOR_PROGRAMMERS = re.compile(
    r"debug|info|warning|exception|critical|compile|execute|RawSQL|TypeVar|TypeError|Assertion.*"
)
_PROSE = re.compile(r"[A-Za-z’]{2,}[,:]? [a-z]+\b|^[A-Z][a-z]+[.?!]?$|(^|\0)[,.:]? [a-z]{2,}\b")
_WORD = re.compile(r"[^\W\d_]{2,}")
_SPOKEN_ATTRIBUTES = {"aria-label", "aria-description", "title", "placeholder", "alt"}
_NAME_OF_THE_SITE = "Liars"
_CLASS_BLOCK = re.compile(r"\{% block width %\}.*?\{% endblock %\}")


def in_python(source):
    tree = ast.parse(source)
    excused = {number for number, line in enumerate(source.splitlines(), 1) if EXCUSE in line}

    def search(node):
        is_simple = isinstance(node, ast.stmt) and not hasattr(node, "body")
        if is_simple and excused & {*range(node.lineno - 1, node.end_lineno + 1)}:
            return
        if _is_marked_or_unspoken(node):
            return
        if (text := _literal(node)) and _is_prose(text):
            yield node.lineno, text.replace("\0", "{}")
            return
        types = (getattr(node, "annotation", None), getattr(node, "returns", None))
        for child in ast.iter_child_nodes(node):
            if child not in types:
                yield from search(child)

    return list(search(tree))


def _is_marked_or_unspoken(node):
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        # gettext cannot extract an f-string.
        if _MARKS.fullmatch(name):
            return not any(isinstance(argument, ast.JoinedStr) for argument in node.args)
        is_http = ast.unparse(node.func).endswith((".headers.get", ".set_cookie"))
        is_log = ast.unparse(node.func).startswith("log")
        return is_http or is_log or bool(_FOR_PROGRAMMERS.fullmatch(name))
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_type = isinstance(node, ast.Name | ast.arg) or (
        isinstance(node, ast.Subscript) and ast.unparse(node.value).endswith("Manager")
    )
    return is_docstring or is_type or isinstance(node, ast.Assert)


def _literal(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(_literal(part) or "\0" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _is_prose(text):
    is_sql = re.search(r"\b(SELECT|UPDATE|INSERT|PRAGMA|FROM|ORDER BY)\b", text)
    return text != _NAME_OF_THE_SITE and not is_sql and _PROSE.search(re.sub("<[^>]*>", "", text))


class _Spoken(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.is_code = [], False

    def handle_starttag(self, tag, attrs):
        self.is_code = tag in ("code", "kbd", "pre", "style")
        for name, value in attrs:
            if name in _SPOKEN_ATTRIBUTES:
                self._note(value or "")

    def handle_endtag(self, tag):
        self.is_code = False

    def handle_data(self, data):
        if not self.is_code:
            self._note(data)

    def _note(self, text):
        if set(_WORD.findall(text)) - {_NAME_OF_THE_SITE}:
            self.found.append((self.getpos()[0], " ".join(text.split())))


def in_template(source):
    found, html, is_marked = [], [], False
    for token in Lexer(_CLASS_BLOCK.sub("", source)).tokenize():
        tag = token.contents.split()[0] if token.token_type is TokenType.BLOCK else None
        is_marked = tag in ("blocktranslate", "comment") or is_marked
        if token.token_type is TokenType.TEXT:
            html.append("\n" * token.contents.count("\n") if is_marked else token.contents)
        elif token.token_type is not TokenType.COMMENT and tag != "translate":
            found += [(token.lineno, text) for text in _arguments_in_words(token.contents)]
        is_marked = is_marked and tag not in ("endblocktranslate", "endcomment")
    parser = _Spoken()
    parser.feed("".join(html))
    parser.close()
    return sorted(found + parser.found)


def _arguments_in_words(contents):
    bare = re.sub(r'_\("[^"]*"\)|context "[^"]*"', "", contents)
    yield from re.findall(r"\|(?:pluralize|ordinal_words)\b", bare)
    yield from (text for text in re.findall(r'"([^"]*)"', bare) if _is_prose(text))


def in_script(source):
    code = re.sub(r"(?m)^\s*//.*$", "", source)
    strings = re.finditer(r'"([A-Z][^"\n]*)"|`([A-Z][^`\n]*)`', code)
    texts = ((code.count("\n", 0, each.start()) + 1, each[1] or each[2]) for each in strings)
    return [(line, text) for line, text in texts if re.search(r" [a-z]|[a-z][.…]$", text)]


def in_stylesheet(source):
    lines = enumerate(source.splitlines(), 1)
    return [(number, line) for number, line in lines if re.search(r'content: "[A-Za-z]{2}', line)]


_READERS = {
    ".py": in_python,
    ".html": in_template,
    ".txt": in_template,
    ".js": in_script,
    ".css": in_stylesheet,
}


def unmarked(*places):
    """As lines of "file:line: text"."""
    paths = [ROOT / place for place in places or SOURCE]
    files = sorted(file for path in paths for file in [path, *path.rglob("*")] if file.is_file())
    return [
        f"{name}:{line}: {text[:100]}"
        for file in files
        if file.suffix in _READERS and not FOR_OPERATORS.search(name := str(file.relative_to(ROOT)))
        for line, text in _READERS[file.suffix](file.read_text())
    ]


if __name__ == "__main__":
    print("\n".join(unmarked(*sys.argv[1:])))
