"""Changes settings in a config file, and keeps its other settings and its comments."""

import os
import tempfile
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import tomlkit

from adapters.files import read_text
from games.common import Refusal

_NEW = "## Keep this file private: it holds tokens. `wordparlor example config` prints every setting.\n"


class ConfigFile:
    def __init__(self, path: Path) -> None:
        """Refuses at once a place where the file could not be saved."""
        self._path = path.resolve()  # A link to the file stays a link.
        self.existed = self._path.exists()
        if self.existed and not self._path.is_file():
            raise Refusal(f"{path} is not a file. Name one, as in: wordparlor --config config.toml setup")
        if not (self._path.parent.is_dir() and os.access(self._path.parent, os.W_OK)):
            raise Refusal(f"The folder {self._path.parent} is missing, or this user cannot write to it.")
        self._text = self._read()

    def set(self, section: str, key: str, value: str) -> None:
        self._document.setdefault(section, tomlkit.table())[key] = value

    def save(self) -> None:
        """The file is private from its first byte, and takes the former one's place only once it is whole."""
        handle, name = tempfile.mkstemp(prefix=f".{self._path.name}.", suffix=".part", dir=self._path.parent)
        draft = Path(name)
        try:
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                file.write(self._document.as_string())
                file.flush()
                os.fsync(handle)
            if self._read() != self._text:
                raise Refusal(f"{self._path} was changed meanwhile, so nothing was written. Run setup again.")
            if self.existed:  # A service's user must still be able to read a file that root has changed.
                with suppress(AttributeError, PermissionError):
                    os.chown(draft, self._path.stat().st_uid, self._path.stat().st_gid)
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)

    @cached_property
    def _document(self) -> tomlkit.TOMLDocument:
        text = _NEW if self._text is None else f"{self._text}\n"
        return tomlkit.parse(text.replace("\N{NO-BREAK SPACE}", " "))  # As `adapters.config` reads it.

    def _read(self) -> str | None:
        return read_text(self._path) if self._path.exists() else None
