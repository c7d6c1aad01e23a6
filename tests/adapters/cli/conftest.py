import json
import signal

import pytest
from typer.testing import CliRunner

from adapters.cli.commands import app


@pytest.fixture
def wordparlor(tmp_path, monkeypatch, database_url):
    """Runs a command, with WOW always flipping S and T. With --json, gives the records that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", database_url)
    (tmp_path / "config.toml").write_text('[wow]\nfirst_cards = ["S"]\nlast_cards = ["T"]')

    def run(*arguments, typed=None):
        result = CliRunner().invoke(app, arguments, input=typed, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return list(map(json.loads, result.stdout.splitlines())) if "--json" in arguments else result.stdout

    on_interrupt = signal.getsignal(signal.SIGINT)
    yield run
    signal.signal(signal.SIGINT, on_interrupt)
