"""Files that appear whole or not at all, and that only their owner can read."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings

from liars.ops.backup import Refused


@contextmanager
def creating(path: Path) -> Iterator[IO[bytes]]:
    taken = Refused(f"{path} exists already, and is not overwritten. Choose another name.")
    if os.path.lexists(path):
        raise taken

    def put_in_place(draft: Path) -> None:
        try:
            os.link(draft, path)
        except OSError:
            # Either another backup took the name meanwhile, or the drive has no hard links.
            if os.path.lexists(path):
                raise taken from None
            draft.rename(path)

    with _draft(path.parent, put_in_place) as file:
        yield file


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    def put_in_place(draft: Path) -> None:
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            # Or the site's own user could not read it.
            folder = path.parent.stat()
            os.chown(draft, folder.st_uid, folder.st_gid)
        draft.replace(path)

    with _draft(path.parent, put_in_place) as file:
        yield file


def flush(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())


def scratch() -> IO[bytes]:
    """A file with no name. It is in the data folder, since /tmp may be kept in memory."""
    return tempfile.TemporaryFile(dir=settings.DATA_DIR)


@contextmanager
def rereadable(file: IO[bytes]) -> Iterator[IO[bytes]]:
    if file.seekable():
        yield file
        return
    with scratch() as copy:
        shutil.copyfileobj(file, copy)
        yield copy


@contextmanager
def _draft(folder: Path, put_in_place: Callable[[Path], None]) -> Iterator[IO[bytes]]:
    descriptor, name = tempfile.mkstemp(prefix=".liars-", suffix=".part", dir=folder)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            flush(file)
        # Only once it is closed, since Windows neither renames nor deletes an open file.
        put_in_place(Path(name))
    finally:
        Path(name).unlink(missing_ok=True)
