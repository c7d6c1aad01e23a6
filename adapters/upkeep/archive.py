"""The backup file: one line that says what it is, then gzip of MessagePack frames, each after its length.

The first frame is the schema's revision and the others are batches of rows. gzip's checksum covers them all,
and its header says when the backup was made. In an encrypted backup, `encryption` wraps the gzip.
"""

import glob
import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from msgspec import DecodeError, msgpack

from adapters.upkeep.encryption import Altered, CutShort, Decrypted, WrongPassphrase, encrypting
from bot.storage.backup.restore import Backup
from bot.storage.backup.snapshot import Batch
from games.common import Refusal

_KIND = b"wordparlor backup "
_FIRST_LINE = _KIND + b"1\n"
_ENCRYPTED_FIRST_LINE = _KIND + b"1 encrypted\n"
_LENGTH_BYTES = 4
_CHUNK = 1 << 20


@contextmanager
def writing(path: Path, *, replace: bool, passphrase: str = "") -> Iterator[Callable[[str | Batch], None]]:
    """The file is private, and appears only once all of it is on the disk."""
    with _explained("write", path):
        _check_free(path, replace=replace)
        handle, draft = tempfile.mkstemp(prefix=f".{path.name}.", suffix=".part", dir=path.parent)
    try:
        with _explained("write", path):
            with os.fdopen(handle, "wb") as file:
                file.write(_ENCRYPTED_FIRST_LINE if passphrase else _FIRST_LINE)
                with (
                    encrypting(file, passphrase) if passphrase else nullcontext(file) as body,
                    gzip.GzipFile("", "wb", compresslevel=6, fileobj=body) as stream,
                ):

                    def add(item: str | Batch) -> None:
                        frame = msgpack.encode(item)
                        with _explained("write", path):  # Or a full disk would be blamed on the database.
                            stream.write(len(frame).to_bytes(_LENGTH_BYTES) + frame)

                    yield add
                file.flush()
                os.fsync(file.fileno())
            _check_free(path, replace=replace)
            Path(draft).replace(path)
    finally:
        with suppress(OSError):
            Path(draft).unlink()


def remove_drafts(folder: Path, prefix: str) -> None:
    """Removes what a killed process had written of any backup whose name has this prefix."""
    for draft in folder.glob(f".{glob.escape(prefix)}*.part"):
        draft.unlink(missing_ok=True)


def _check_free(path: Path, *, replace: bool) -> None:
    if not os.path.lexists(path):
        return
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Name a file, such as {path / 'wordparlor.backup'}.")
    if not _is_a_backup(path):
        raise Refusal(f"{path} exists, and is not a backup. Choose another name.")
    if not replace:
        raise Refusal(f"{path} exists. Choose another name, or add --replace.")


def _is_a_backup(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_KIND)) == _KIND


@contextmanager
def reading(path: Path, passphrase: Callable[[], str] = str) -> Iterator[Backup]:
    """Gives the backup only once the whole file has passed its checksum.

    `passphrase` is called only if the file is encrypted.
    """
    with _explained("read", path):
        file = path.open("rb")
    with file:
        with _explained("read", path):
            body = _body(file, path, passphrase)
            with gzip.GzipFile(fileobj=body()) as stream:
                while stream.read(_CHUNK):
                    pass
                made = stream.mtime or 0
            frames = _frames(body())
            revision = msgpack.decode(next(frames, b""), type=str)
        yield Backup(revision, made, _batches(frames, path))


def _body(file: BinaryIO, path: Path, passphrase: Callable[[], str]) -> Callable[[], BinaryIO]:
    """A function that gives the gzip stream, each time from its start."""
    first = file.readline(len(_ENCRYPTED_FIRST_LINE))
    if not first.startswith(_KIND):
        raise Refusal(f"{path} is not a backup. Make one with: wordparlor backup FILE")
    if first == _ENCRYPTED_FIRST_LINE:
        return Decrypted(file, passphrase()).from_the_start
    if first != _FIRST_LINE:
        raise Refusal(f"{path} is damaged, or was made by a newer wordparlor.")

    def rewound() -> BinaryIO:
        file.seek(len(first))
        return file

    return rewound


def _frames(file: BinaryIO) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=file) as stream:
        while length := stream.read(_LENGTH_BYTES):
            yield stream.read(int.from_bytes(length))


def _batches(frames: Iterator[bytes], path: Path) -> Iterator[Batch]:
    with _explained("read", path):
        for frame in frames:
            yield msgpack.decode(frame, type=Batch)


@contextmanager
def _explained(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except gzip.BadGzipFile, EOFError, zlib.error, DecodeError, UnicodeError:
        raise Refusal(f"{path} is damaged or cut short. Use another backup.") from None
    except WrongPassphrase:
        raise Refusal(
            f"That is not the passphrase of {path}. Set WORDPARLOR_BACKUP_PASSPHRASE to the one that made it."
        ) from None
    except CutShort:
        raise Refusal(f"{path} is cut short. Copy it again, or use another backup.") from None
    except Altered:
        raise Refusal(f"{path} has been changed or damaged since it was made. Use another backup.") from None
    except OSError as error:
        raise Refusal(f"Cannot {verb} {path}: {error.strerror}.") from None
