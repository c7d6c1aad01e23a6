import subprocess
import sys
from pathlib import Path

import pytest


def test_check_gives_every_key(wordparlor):
    assert wordparlor("check", "--json", "Colours", "recieve") == [
        {"word": "colours", "valid": True, "reason": None, "key": "colors"}
        | {"plural": True, "past": False, "correction": None},
        {"word": "recieve", "valid": False, "reason": "not in the dictionary", "key": "recieve"}
        | {"plural": False, "past": False, "correction": "receive"},
    ]


@pytest.mark.parametrize(
    ("typed", "verdicts"),
    [
        ("don’t", [("don't", "not plain letters")]),
        ("x-ray", [("x-ray", "not plain letters")]),
        ("Paris", [("paris", "a name")]),
        ("café", [("cafe", None)]),
        ("123", [("123", "not plain letters")]),
        ("1. cat, dog\r\n\r\nemu", [("cat", None), ("dog", None), ("emu", None)]),
    ],
)
def test_check_reads_words_as_a_game_does(wordparlor, typed, verdicts):
    for records in (wordparlor("check", "--json", typed), wordparlor("check", "--json", typed=typed)):
        assert [(record["word"], record["reason"]) for record in records] == verdicts


def test_check_in_words(wordparlor):
    assert wordparlor("check", "walked", "recieve") == (
        "walked: yes, could be a past tense\nrecieve: no, not in the dictionary (nearest: receive)\n"
    )


def test_words_follows_the_config(wordparlor):
    Path("own.toml").write_text('[words]\nallow = ["zorblax"]\nblock = ["cat"]')
    words = wordparlor("--config", "own.toml", "words").split()
    assert {"cat", "dog", "zorblax"} & set(words) == {"dog", "zorblax"}


def test_a_closed_pipe_is_no_error_worth_a_word():
    command = [sys.executable, "-m", "adapters.cli", "words"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[3], **pipes) as words:
        assert words.stdout.readline() == b"aa\n"
        words.stdout.close()
        assert words.stderr.read() == b""


def test_check_takes_a_language(wordparlor):
    records = wordparlor("check", "--json", "--language", "de", "schoen", "Straße", "street")
    assert [(record["word"], record["valid"], record.get("written")) for record in records] == [
        ("schön", True, None),
        ("strasse", True, "Straße"),
        ("street", False, None),
    ]
