import json

import pytest
from typer.testing import CliRunner

from adapters.cli.commands import app


@pytest.mark.parametrize(("seed", "config"), [("0", ""), ("9", '[words]\nblock = ["yodels", "yam", "ki"]')])
def test_the_walkthrough_wins_the_deal_of_its_seed(tmp_path, monkeypatch, database_url, seed, config):
    def run(*arguments, stdin=None):
        command = ["--config", str(tmp_path / "config.toml"), *arguments]
        return CliRunner().invoke(app, command, input=stdin, catch_exceptions=False).stdout

    (tmp_path / "config.toml").write_text(config)
    monkeypatch.setenv("DATABASE_URL", database_url)
    played = run("play", "--seed", seed, "--script", "-", stdin=run("walkthrough", "--seed", seed))
    assert "You won!" in played
    assert "⚠" not in played
    row = json.loads(run("leaderboard", "wrummy", "--json"))
    assert (row["player"], row["games"], row["wins"], row["points"]) == ("Solver", 1, 1, 76)


def test_the_walkthrough_wins_after_an_interrupted_one(monkeypatch, database_url):
    monkeypatch.setenv("DATABASE_URL", database_url)
    script = CliRunner().invoke(app, ["walkthrough", "--seed", "3"]).stdout
    play = ["play", "--seed", "3", "--script", "-"]
    assert "Stock" in CliRunner().invoke(app, play, input="\n".join(script.splitlines()[:8])).stdout
    assert "You won!" in CliRunner().invoke(app, play, input=script).stdout


def test_a_script_with_colour_codes_and_nuls_plays_as_a_clean_one(monkeypatch, database_url):
    monkeypatch.setenv("DATABASE_URL", database_url)
    script = "ann: /wrummy start\n\x1b[32mann dm: d\x1b[0m\nann dm: d\0\n"
    played = CliRunner().invoke(app, ["play", "--seed", "3", "--script", "-"], input=script).stdout
    assert "Stock 67" in played
