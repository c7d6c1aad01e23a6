import re
import subprocess
import sys

from adapters.config import ENVIRONMENT

_UNUSED = {"alembic", "asyncpg", "cryptography", "prompt_toolkit", "pydantic"}
_UNUSED |= {"aiohttp.web", "rich", "slack_bolt", "sqlalchemy.orm", "typer"}


def test_the_bot_starts_without_the_libraries_that_it_does_not_use(tmp_path, monkeypatch):
    for name in ENVIRONMENT:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DISCORD_TOKEN", "not a token")  # Refused by its form, so nothing is called.
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/games.db")
    (config := tmp_path / "config.toml").write_text("")
    command = [sys.executable, "-X", "importtime", "-m", "wordparlor", "--config", config, "run"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    imported = set(re.findall(r"(?m)^import time:.*\| +(\S+)$", ran.stderr))
    assert ran.returncode == 78
    assert {"bot.parlor", "discord"} <= imported
    assert not imported & _UNUSED
