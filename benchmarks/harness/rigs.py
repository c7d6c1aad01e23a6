"""The tests' rigs, each with a database of its own."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from adapters.config import load_settings
from benchmarks.harness.report import SEED
from tests.rigs.base import Rig

S_AND_T = '[wow]\nfirst_cards = ["S"]\nlast_cards = ["T"]'
WORDS = ["start", "street", "statement", "sport", "sweet", "split", "spirit", "student"]


def configured(folder: str, config: str) -> tuple[Path, str]:
    """A config file and a database URL."""
    path = Path(folder, "config.toml")
    path.write_text(config)
    return path, f"sqlite:///{folder}/wordparlor.db"


@asynccontextmanager
async def opened(kind: type[Rig], config: str = "", seed: int = SEED) -> AsyncIterator[Rig]:
    with TemporaryDirectory() as folder:
        path, url = configured(folder, config)
        settings = load_settings(path)
        settings.database.url = url
        rig = kind(settings, seed)
        await rig.start()
        try:
            await rig.wait(0)
            yield rig
        finally:
            await rig.close()


def seated(game: str, options: str, names: list[str]) -> str:
    """The script that begins a game."""
    joins = (f"{name}: /{game} join" for name in names[1:])
    return "\n".join([f"{names[0]}: /{game} start {options}", *joins, f"{names[0]}: /{game} go"])
