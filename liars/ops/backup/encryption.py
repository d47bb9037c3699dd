"""A backup under a passphrase. Every later release must go on reading this format.

The opening words, a salt, a check of the passphrase, the backup in AES-256-GCM, and its tag.
"""

import io
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, cast

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers import AEADEncryptionContext, Cipher, algorithms, modes
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from liars.ops.backup import Refused, files

OPENING = b"liars-encrypted-backup-1"
# GCM takes a little under 64 GiB with one key.
MOST_BYTES = 60 * 10**9
_SALT_BYTES = _CHECK_BYTES = _TAG_BYTES = 16
_CHUNK_BYTES = 1024 * 1024


class _Encrypting(io.RawIOBase):
    def __init__(self, file: IO[bytes], encryptor: AEADEncryptionContext) -> None:
        self.file, self.encryptor, self.size = file, encryptor, 0

    def write(self, data: Any) -> int:
        encrypted = self.encryptor.update(data)
        self.size += len(encrypted)
        if self.size > MOST_BYTES:
            raise Refused(f"A backup with a passphrase holds at most {MOST_BYTES:,} bytes.")
        self.file.write(encrypted)
        return len(encrypted)


@contextmanager
def encrypting(file: IO[bytes], passphrase: str) -> Iterator[IO[bytes]]:
    """With no passphrase, the file itself."""
    if not passphrase:
        yield file
        return
    salt = secrets.token_bytes(_SALT_BYTES)
    cipher, check = _derive(passphrase, salt)
    encryptor = cipher.encryptor()
    file.write(OPENING + salt + check)
    yield cast(IO[bytes], _Encrypting(file, encryptor))
    file.write(encryptor.finalize() + encryptor.tag)


@contextmanager
def decrypted(file: IO[bytes], passphrase: str) -> Iterator[IO[bytes]]:
    """The file itself, unless it is encrypted. None of it is read before its tag is checked."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    if file.read(len(OPENING)) != OPENING:
        yield file
        return
    if not passphrase:
        raise Refused("The backup is encrypted. Set LIARS_BACKUP_PASSPHRASE to its passphrase.")
    salt, stored_check = file.read(_SALT_BYTES), file.read(_CHECK_BYTES)
    left = size - file.tell() - _TAG_BYTES
    if left < 0:
        raise Refused("The backup was cut short.")
    cipher, check = _derive(passphrase, salt)
    if not secrets.compare_digest(check, stored_check):
        raise Refused(
            "LIARS_BACKUP_PASSPHRASE is not the backup's passphrase, or its start is damaged."
        )
    decryptor = cipher.decryptor()
    with files.scratch() as plain:
        while chunk := file.read(min(left, _CHUNK_BYTES)):
            left -= len(chunk)
            plain.write(decryptor.update(chunk))
        try:
            decryptor.finalize_with_tag(file.read(_TAG_BYTES))
        except InvalidTag:
            raise Refused(
                "The passphrase is right, but the backup was cut short, added to or damaged."
            ) from None
        yield plain


def _derive(passphrase: str, salt: bytes) -> tuple[Cipher[modes.GCM], bytes]:
    """Each file has its own salt, and so its own key and nonce."""
    # Keyboards differ in how they encode an accent.
    typed = unicodedata.normalize("NFC", passphrase).encode(errors="surrogateescape")
    derived = Scrypt(salt, length=44 + _CHECK_BYTES, n=2**17, r=8, p=1).derive(typed)
    key, nonce, check = derived[:32], derived[32:44], derived[44:]
    return Cipher(algorithms.AES(key), modes.GCM(nonce)), check
