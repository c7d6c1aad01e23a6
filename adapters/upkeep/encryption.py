"""Encrypts a backup's bytes under a passphrase, as a stream: scrypt makes the key, for Cobblestone-256.

Cobblestone detects any change, but fails alike for every cause. So a header goes before its output, from
which a wrong passphrase and a short file can be told from a changed one.
"""

import io
import os
import struct
import unicodedata
import zlib
from collections.abc import Buffer, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from cryptography.cobblestone import Cobblestone256Decryptor, Cobblestone256Encryptor
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

_HEADER = struct.Struct(">16s16sQ")  # The salt, a check on the passphrase, and the length of the stream.
_CHECKSUM_BYTES = 4  # Of the header.
_CONTEXT = b"wordparlor backup"
_COST = 2**17  # scrypt then takes 128 MB. Files do not record it, so another cost needs another first line.
_CHUNK = 1 << 16


class WrongPassphrase(Exception):
    pass


class CutShort(Exception):
    pass


class Altered(Exception):
    pass


@contextmanager
def encrypting(file: BinaryIO, passphrase: str) -> Iterator[io.RawIOBase]:
    """Gives a stream to write to. The header is filled in when the block ends."""
    salt, header_at = os.urandom(16), file.tell()
    key, check = _derive(passphrase, salt)
    start = file.seek(header_at + _HEADER.size + _CHECKSUM_BYTES)
    cipher = Cobblestone256Encryptor(key, _CONTEXT)
    yield _Writer(file, cipher)
    file.write(cipher.finalize())
    header = _HEADER.pack(salt, check, file.tell() - start)
    file.seek(header_at)
    file.write(header + _checksum(header))


class Decrypted:
    """The rest of a file that `encrypting` wrote. No decrypted byte touches the disk."""

    def __init__(self, file: BinaryIO, passphrase: str) -> None:
        header, checksum = file.read(_HEADER.size), file.read(_CHECKSUM_BYTES)
        if len(checksum) < _CHECKSUM_BYTES:
            raise CutShort
        if checksum != _checksum(header):
            raise Altered
        salt, check, length = _HEADER.unpack(header)
        self._file, self._start = file, file.tell()
        if file.seek(0, os.SEEK_END) < self._start + length:
            raise CutShort
        self._key, expected = _derive(passphrase, salt)
        if check != expected:
            raise WrongPassphrase

    def from_the_start(self) -> BinaryIO:
        self._file.seek(self._start)
        return io.BufferedReader(_Reader(self._file, Cobblestone256Decryptor(self._key, _CONTEXT)))


class _Writer(io.RawIOBase):
    def __init__(self, file: BinaryIO, cipher: Cobblestone256Encryptor) -> None:
        self._file, self._cipher = file, cipher

    def write(self, data: Buffer) -> int:
        self._file.write(self._cipher.update(plain := bytes(data)))
        return len(plain)


class _Reader(io.RawIOBase):
    def __init__(self, file: BinaryIO, cipher: Cobblestone256Decryptor) -> None:
        self._file, self._cipher = file, cipher
        self._plain, self._ended = io.BytesIO(), False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer) -> int:
        while not ((count := self._plain.readinto(buffer)) or self._ended):
            chunk = self._file.read(_CHUNK)
            self._ended = not chunk
            try:
                self._plain = io.BytesIO(self._cipher.update(chunk) if chunk else self._cipher.finalize())
            except InvalidTag:
                raise Altered from None
        return count


def _derive(passphrase: str, salt: bytes) -> tuple[bytes, bytes]:
    """The key, and a check that shows nothing of it.

    Keyboards differ in how they type an accent, and a variable's value loses the quotes at its ends.
    """
    typed = unicodedata.normalize("NFKC", passphrase.strip(" \t\r\n\"'")).encode(errors="surrogateescape")
    derived = Scrypt(salt, length=48, n=_COST, r=8, p=1).derive(typed)
    return derived[:32], derived[32:]


def _checksum(header: bytes) -> bytes:
    return zlib.crc32(header).to_bytes(_CHECKSUM_BYTES)
