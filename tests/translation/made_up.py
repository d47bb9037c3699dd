"""A made-up translation: the site's real messages, with Cyrillic letters for their Latin ones."""

import re
import string
import subprocess

from tests.support.source import copy_source

# Django and allauth have whole catalogues for it, and it writes decimals with a comma.
LANGUAGE = "ru"
_LOWER = "".join(map(chr, range(0x430, 0x430 + 26)))
_LETTERS = str.maketrans(string.ascii_letters, _LOWER + _LOWER.upper())
_NOT_WORDS = re.compile(r"(%\(\w+\)[+\d.]*[a-z]|%[a-z%]|\{[^}]*\}|<[^>]*>|&#?\w+;|\\.)")
_TRANSLATION = re.compile(r'^(msgstr(?:\[\d\])? )((?:".*"\n)+)', re.MULTILINE)
_PLURAL = re.compile(r'^msgstr\[1\] ((?:".*"\n)+)', re.MULTILINE)


def install(site):
    """By the commands that docs/hosting.md gives."""
    # `makemessages` puts a temporary file beside each template.
    source = copy_source(site.folder / "source", "manage.py", "tests")

    def run(*command):
        done = subprocess.run(command, cwd=source, env=site.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    said = run(*site.command, "makemessages", "--locale", LANGUAGE, "--ignore", "tests")
    assert "warning" not in said, said
    catalogue = site.folder / f"data/locale/{LANGUAGE}/LC_MESSAGES/django.po"
    header, _, messages = run("msgen", "--no-wrap", catalogue).partition("\n\n")
    # The catalogue starts with English's two plural forms, and this language has four.
    messages = _PLURAL.sub(r"\g<0>msgstr[2] \1msgstr[3] \1", messages)
    catalogue.write_text(f"{header}\n\n{_TRANSLATION.sub(_disguised, messages)}")
    site.run("compilemessages", "--locale", LANGUAGE)


def _disguised(match):
    parts = _NOT_WORDS.split(match[2])
    parts[::2] = (words.translate(_LETTERS) for words in parts[::2])
    return match[1] + "".join(parts)
