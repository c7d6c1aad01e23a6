"""What an operator may well type or save by mistake."""

from pathlib import Path

import pytest

from adapters.config import load_settings
from games.common import Refusal


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("# Ann’s bot\n[discord]\ntoken = abc", "Text goes in quotes"),
        ("[discord]\ntoken = abc # Ann’s", "Text goes in quotes"),
        ('[words]\nallow = [\n"cat",\n“dog”]', "Use straight quotes"),
        ('[database]\nurl = "sqlite:///C:\\Users\\games.db"', "Write a path with /"),
    ],
)
def test_the_advice_fits_the_mistake(tmp_path, text, advice):
    (path := tmp_path / "own.toml").write_text(text, encoding="utf-8")
    with pytest.raises(Refusal, match=advice):
        load_settings(path)


def test_a_tilde_that_names_no_user_is_part_of_the_name(wordparlor, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "sqlite:///~games.db")
    wordparlor("play", typed="ann: /wow start")
    wordparlor("backup", "~games.backup")
    assert Path("~games.db").exists()
    assert Path("~games.backup").exists()


def test_the_leaderboard_creates_no_database(wordparlor, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "sqlite:///elsewhere.db")
    assert wordparlor("leaderboard", "wow").startswith("Nobody has finished")
    assert not Path("elsewhere.db").exists()


@pytest.mark.parametrize("arguments", [["-h"], ["check", "-h"]])
def test_the_short_way_to_ask_for_help(wordparlor, arguments):
    assert wordparlor(*arguments).startswith("Usage:")


def test_a_short_line_of_utf_8_is_not_taken_for_windows_1252(wordparlor):
    assert [record["word"] for record in wordparlor("check", "--json", typed="™\n")] == ["tm"]
