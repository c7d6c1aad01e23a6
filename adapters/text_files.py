"""Text files that people send by DM in place of a typed list."""

import codecs

LARGEST_BYTES = 4_000_000  # For all the files of one message together.
_SUFFIXES = (".txt", ".text", ".csv", ".tsv", ".md")
_TYPES = ("text/plain", "text/csv", "text/markdown")


def is_text(filename: str, content_type: str | None) -> bool:
    """Whether the file is plain text. Formats that hold markup, such as RTF and HTML, are not."""
    return filename.lower().endswith(_SUFFIXES) or (content_type or "").startswith(_TYPES)


def decoded(data: bytes) -> str:
    """Reads UTF-8, and the two other encodings in which Windows editors save text."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
