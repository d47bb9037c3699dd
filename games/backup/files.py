"""Files that appear whole or not at all, and that only their owner can read."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings

from games.backup.errors import Refused


@contextmanager
def creating(path: Path) -> Iterator[IO[bytes]]:
    taken = Refused(f"{path} exists already, and is not overwritten. Choose another name.")
    if os.path.lexists(path):
        raise taken
    with _draft(path) as draft:
        yield draft
        flush(draft)
        try:
            os.link(draft.name, path)
        except OSError:
            # Either another backup took the name meanwhile, or the drive has no hard links.
            if os.path.lexists(path):
                raise taken from None
            Path(draft.name).rename(path)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    with _draft(path) as draft:
        yield draft
        flush(draft)
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            # Or the site's own user could not read it.
            folder = path.parent.stat()
            os.chown(draft.name, folder.st_uid, folder.st_gid)
        Path(draft.name).replace(path)


def flush(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def rereadable(file: IO[bytes]) -> Iterator[IO[bytes]]:
    """A pipe is copied into the data folder, since /tmp may be kept in memory."""
    if file.seekable():
        yield file
        return
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as copy:
        shutil.copyfileobj(file, copy)
        yield copy


@contextmanager
def _draft(path: Path) -> Iterator[IO[bytes]]:
    draft = tempfile.NamedTemporaryFile(  # noqa: SIM115
        prefix=".liars-", suffix=".part", dir=path.parent, delete=False
    )
    try:
        with draft:
            yield draft
    finally:
        Path(draft.name).unlink(missing_ok=True)
