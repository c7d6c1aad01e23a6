"""Reads the files that people write."""

from pathlib import Path

lazy from charset_normalizer import from_bytes

from games.common import Refusal


def read_text(path: Path) -> str:
    """The file's text with plain newlines, in whichever common encoding an editor saved it."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error
    return decoded(data, str(path))


def decoded(data: bytes, source: str) -> str:
    """Tries UTF-8 first, since charset_normalizer would take short lines of it for cp1252."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        best = from_bytes(data, cp_isolation=["utf_16", "cp1252"], threshold=100).best()
        if best is None:
            raise Refusal(f"{source} is not text. Save it as UTF-8.") from None
        text = str(best)
    return "\n".join(text.splitlines())
