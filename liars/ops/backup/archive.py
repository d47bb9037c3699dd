"""The file: gzip around lines of JSON. Every later release must go on reading this format.

A header, then each table's name and columns followed by lists of its rows, then a checksum.
"""

import codecs
import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO, Any, NamedTuple, cast

from liars.ops.backup import Refused, encryption

FORMAT = 1
ROWS_A_LINE = 200
_LONGEST_LINE = 100_000_000
_OPENING = b'{"liars_backup":'
_GZIP = b"\x1f\x8b"
_UNPACK = "Unpack it first."
_OTHER_KINDS = {
    b"SQLite format 3": "It is an SQLite database. Make a backup of it with `liars backup`.",
    b"PGDMP": "It is from pg_dump, so it needs pg_restore.",
    b"--": "It looks like SQL, which needs psql.",
    b"PK\x03\x04": f"It is a zip archive. {_UNPACK}",
    b"BZh": f"It is compressed with bzip2. {_UNPACK}",
    b"\xfd7zXZ": f"It is compressed with xz. {_UNPACK}",
    b"\x28\xb5\x2f\xfd": f"It is compressed with zstd. {_UNPACK}",
    _GZIP: "It is compressed twice. Unpack it once.",
    encryption.OPENING: f"It is encrypted, and was then compressed. {_UNPACK}",
    **dict.fromkeys(
        [codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE],
        "It was saved as UTF-16 text, as PowerShell's > does. Copy the original byte for byte.",
    ),
}

Migration = tuple[str, str]


@dataclass(frozen=True)
class Header:
    made_at: datetime
    migrations: frozenset[Migration]
    secret_key: str = field(repr=False)
    # The site's LIARS_URL, which is empty if it has none. None in a backup from 0.1.0.
    address: str | None


class TableHeading(NamedTuple):
    """The line that comes before the rows of one database table."""

    name: str
    columns: list[str]
    # The highest key ever given out. Its row may be gone, but other rows and links remember it.
    last_key: int | None


Rows = list[list[Any]]


def write(file: IO[bytes], header: Header, parts: Iterable[TableHeading | Rows]) -> None:
    digest = hashlib.sha256()
    with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file) as packed:

        def put(value: object) -> None:
            line = json.dumps(value, separators=(",", ":")).encode()
            if len(line) >= _LONGEST_LINE:
                raise Refused(f"{ROWS_A_LINE} rows hold over {_LONGEST_LINE:,} bytes.")
            digest.update(line)
            packed.write(line + b"\n")

        put(
            {
                "liars_backup": FORMAT,
                "made_at": header.made_at.isoformat(),
                "migrations": sorted(header.migrations),
                "secret_key": header.secret_key,
                "address": header.address,
            }
        )
        for part in parts:
            put(part._asdict() if isinstance(part, TableHeading) else part)
        put({"sha256": digest.hexdigest()})


def check(file: IO[bytes]) -> Header:
    """Reads the whole file, and refuses it unless it is as it was written."""
    lines = _lines(file)
    first = last = next(lines)
    version = first.removeprefix(_OPENING).partition(b",")[0]
    if version.isdigit() and version != b"%d" % FORMAT:
        raise Refused("The backup's format is from a newer release of Liars. Upgrade first.")
    digest = hashlib.sha256()
    for line in lines:
        digest.update(last)
        last = line
    if not (last.startswith(b'{"sha256":') and last.endswith(b"}")):
        raise Refused("The backup does not end with its checksum: it was cut short, or added to.")
    if last != b'{"sha256":"%s"}' % digest.hexdigest().encode():
        raise Refused("The backup was edited or damaged: its checksum does not match.")
    fields = json.loads(first)
    migrations = frozenset((app, name) for app, name in fields["migrations"])
    made_at = datetime.fromisoformat(fields["made_at"])
    return Header(made_at, migrations, fields["secret_key"], fields.get("address"))


def parts(file: IO[bytes]) -> Iterator[TableHeading | Rows]:
    """The headings and rows of a file that has passed `check`."""
    for value in map(json.loads, _lines(file)):
        if isinstance(value, list):
            yield value
        elif "columns" in value:
            yield TableHeading(**value)


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    """At least one. The file may have been unpacked, and its line ends changed."""
    file.seek(0)
    is_packed = file.read(2) == _GZIP
    file.seek(0)
    text = cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb")) if is_packed else file
    try:
        start = text.read(512)
        _check_kind(start.removeprefix(codecs.BOM_UTF8).lstrip())
        text.seek(start.index(_OPENING))
        while line := text.readline(_LONGEST_LINE):
            if content := line.strip():
                yield content
    except EOFError:
        raise Refused("The backup was cut short.") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise Refused(f"The backup is damaged, and gzip cannot unpack it: {error}.") from None


def _check_kind(start: bytes) -> None:
    if not start:
        raise Refused("The file is empty.")
    if start.startswith(_OPENING):
        return
    if start[257:262] == b"ustar":
        hint = f"It is a tar archive. {_UNPACK}"
    else:
        hints = (hint for opening, hint in _OTHER_KINDS.items() if start.startswith(opening))
        hint = next(hints, "It does not begin as a file from `liars backup` does.")
    raise Refused(f"That is not a Liars backup. {hint}")
