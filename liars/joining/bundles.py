"""Static files of one kind, joined, and the address that stands for them."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.signing import Signer

from liars.joining import modules

Kind = Literal["stylesheet", "script", "module"]
_SALT = "liars.joining"
# They are a tenth of the weight. Only those that begin a line, which cannot be in a quoted string.
_COMMENTS = re.compile(r"^ *(?://[^\n]*|/\*.*?\*/)\n?", re.M | re.S)


class BundledFile(NamedTuple):
    file: str
    media: str = ""


class Bundle(NamedTuple):
    text: str
    content_type: str
    path: str
    """It changes with the text, so a browser may keep the bundle for good."""
    kind: Kind
    parts: tuple[BundledFile, ...]

    @property
    def query(self) -> str:
        """Lists the parts, so that any process can answer. Signed, so that no other list works."""
        return Signer(salt=_SALT).sign_object([self.kind, self.parts], compress=True)


def path_prefix() -> str:
    # Beside the parts, so that relative addresses in them still hold.
    return f"{settings.STATIC_URL}joined."


@cache
def join(kind: Kind, parts: tuple[BundledFile, ...]) -> Bundle:
    if kind == "stylesheet":
        text, extension, content_type = "\n".join(map(_styles, parts)), "css", "text/css"
    else:
        files = [part.file for part in parts]
        text = modules.link(files, _read) if kind == "module" else ";\n".join(map(_read, files))
        extension, content_type = "js", "text/javascript"
    path = f"{path_prefix()}{sha256(text.encode()).hexdigest()[:12]}.{extension}"
    return Bundle(text, f"{content_type}; charset=utf-8", path, kind, parts)


def named_by(query: str) -> Bundle:
    """Raises BadSignature, or FileNotFoundError for a page of an earlier version."""
    kind, parts = Signer(salt=_SALT).unsign_object(query)
    return join(kind, tuple(BundledFile(*part) for part in parts))


def _styles(part: BundledFile) -> str:
    rules = _read(part.file)
    return f"@media {part.media} {{\n{rules}}}" if part.media else rules


def _read(file: str) -> str:
    if not (path := finders.find(file)):
        raise FileNotFoundError(f"There is no static file called {file}.")
    return _COMMENTS.sub("", Path(path).read_text("utf-8"))
