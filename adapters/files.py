"""Reads the text files that people write: configs, scripts, and lists that are sent by DM."""

from pathlib import Path

lazy from charset_normalizer import from_bytes

from games.common import Refusal

LARGEST_BYTES = 4_000_000  # For all the files of one DM together.
_SUFFIXES = (".txt", ".text", ".csv", ".tsv", ".md")
_TYPES = ("text/plain", "text/csv", "text/markdown")


def is_text(filename: str, content_type: str | None) -> bool:
    """Whether the file is plain text. Formats that hold markup, such as RTF and HTML, are not."""
    return filename.lower().endswith(_SUFFIXES) or (content_type or "").startswith(_TYPES)


def read_text(path: Path) -> str:
    """The file's text with plain newlines."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error
    return "\n".join(decoded(data, str(path)).splitlines())


def decoded(data: bytes, source: str) -> str:
    """Reads any common encoding. UTF-8 wins, since charset_normalizer takes short lines of it for cp1252."""
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if best is None:
        raise Refusal(f"{source} is not text. Save it as UTF-8.")
    return str(best)
