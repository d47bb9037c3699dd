"""A backup after people, tools and disks have been at it."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import tarfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from liars.ops.backup import Refused, archive, encryption, files
from tests.support.times import NOON

HEADER = archive.Header(
    NOON, frozenset({("accounts", "0001_initial")}), "the key", "https://a.example"
)
PARTS = [
    archive.TableHeading("t", ["id", "text", "rating"], 7),
    [[1, "é\r\n🂡", 0.1 + 0.2], [2, None, -0.0]],
]


def written():
    file = io.BytesIO()
    archive.write(file, HEADER, PARTS)
    return file.getvalue()


def read(content):
    file = io.BytesIO(content)
    return archive.check(file), list(archive.parts(file))


def in_tar(content):
    file, entry = io.BytesIO(), tarfile.TarInfo("backup.gz")
    entry.size = len(content)
    with tarfile.open(fileobj=file, mode="w:gz") as tar:
        tar.addfile(entry, io.BytesIO(content))
    return file.getvalue()


PACKED = written()
TEXT = gzip.decompress(PACKED)
READABLE = {
    "as written": PACKED,
    "unpacked": TEXT,
    "packed again": gzip.compress(TEXT, 9),
    "padded": PACKED + bytes(512),
    "saved on Windows": codecs.BOM_UTF8 + TEXT.replace(b"\n", b"\r\n"),
    "with blank lines": b"\n" + TEXT.replace(b"\n", b"\n\n"),
    "without its last line end": TEXT.rstrip(),
}
REFUSED = {
    "is empty": b"",
    "was cut short": PACKED[:-20],
    "does not end with its checksum": TEXT[: TEXT.rindex(b'{"sha256')],
    "checksum does not match": TEXT.replace(b"[2,", b"[3,"),
    "gzip cannot unpack": PACKED + b"Backed up 3 players.\n",
    "newer release": TEXT.replace(b'"liars_backup":1', b'"liars_backup":2'),
    "compressed twice": gzip.compress(PACKED),
    "encrypted, and was then compressed": gzip.compress(encryption.OPENING),
    "bzip2": bz2.compress(TEXT),
    "xz": lzma.compress(TEXT),
    "tar archive": in_tar(PACKED),
    "UTF-16": TEXT.decode().encode("utf-16"),
    "SQLite database": b"SQLite format 3\0",
    "does not begin as": b'{"player": "ada"}',
}


@pytest.mark.parametrize("form", READABLE)
def test_it_reads_the_same(form):
    assert read(READABLE[form]) == (HEADER, PARTS)


@pytest.mark.parametrize("cause", REFUSED)
def test_it_is_refused_with_its_cause(cause):
    with pytest.raises(Refused, match=cause):
        read(REFUSED[cause])


@pytest.mark.parametrize("whole", [PACKED, TEXT.rstrip()], ids=["packed", "unpacked"])
def test_no_cut_and_no_changed_bit_is_misread(whole):
    for at in range(len(whole)):
        with pytest.raises(Refused):
            read(whole[:at])
        for bit in range(8):
            with suppress(Refused):
                changed = whole[:at] + bytes([whole[at] ^ 1 << bit]) + whole[at + 1 :]
                assert read(changed) == (HEADER, PARTS)


@pytest.mark.parametrize("has_hard_links", [True, False])
def test_a_new_file_is_private_and_takes_no_others_place(tmp_path, monkeypatch, has_hard_links):
    def no_link(*args):
        raise PermissionError

    if not has_hard_links:
        monkeypatch.setattr(os, "link", no_link)
    path = tmp_path / "backup"

    def overtaken():
        with files.creating(path) as slow:
            slow.write(b"slow")
            with files.creating(path) as quick:
                quick.write(b"quick")
                assert not path.exists()

    with pytest.raises(Refused, match="exists already"):
        overtaken()
    assert list(tmp_path.iterdir()) == [path]
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"quick", 0o600)


@pytest.mark.parametrize("has_hard_links", [True, False])
def test_no_file_is_moved_while_it_is_open(tmp_path, monkeypatch, has_hard_links):
    def as_on_windows(call):
        def refusing_open_files(path, *more, **options):
            if str(path) in {file.path for file in psutil.Process().open_files()}:
                raise PermissionError(13, "[WinError 32] It is being used by another process")
            return call(path, *more, **options)

        return refusing_open_files

    def no_link(*args):
        raise OSError(22, "[WinError 1] Incorrect function")

    for name in ("rename", "replace", "unlink"):
        monkeypatch.setattr(Path, name, as_on_windows(getattr(Path, name)))
    monkeypatch.setattr(os, "link", os.link if has_hard_links else no_link)
    monkeypatch.delattr(os, "geteuid")
    path = tmp_path / "file"
    for writing, content in ((files.creating, b"first"), (files.replacing, b"second")):
        with writing(path) as file:
            file.write(content)
        assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], content)


def test_a_passphrase_hides_the_backup_and_every_fault_is_named():
    def opened(content, passphrase):
        with encryption.decrypted(io.BytesIO(content), passphrase) as plain:
            return archive.check(plain), list(archive.parts(plain))

    file, passphrase = io.BytesIO(), "caf\u00e9 au lait, please"
    with encryption.encrypting(file, passphrase) as target:
        archive.write(target, HEADER, PARTS)
    whole = file.getvalue()
    assert PACKED[20:40] not in whole
    assert opened(whole, "cafe\u0301 au lait, please") == (HEADER, PARTS)
    assert opened(PACKED, passphrase) == (HEADER, PARTS)
    for content, given, cause in (
        (whole, "", "is encrypted. Set LIARS_BACKUP_PASSPHRASE"),
        (whole, "some other words", "is not the backup's passphrase"),
        (whole[:60], passphrase, "was cut short"),
        (whole[:-1], passphrase, "is right, but the backup was cut short"),
        (whole[:99] + bytes([whole[99] ^ 1]) + whole[100:], passphrase, "or damaged"),
    ):
        with pytest.raises(Refused, match=cause):
            opened(content, given)
