import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from adapters.cli.commands import app
from games.common import Refusal


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, arguments, input=stdin, catch_exceptions=False).stdout


def records(*arguments, stdin=None):
    return [json.loads(line) for line in run(*arguments, "--json", stdin=stdin).splitlines()]


@pytest.mark.parametrize(
    ("arguments", "score", "refused"),
    [
        (["WOKERTANS", "woker", "ants"], 28, []),
        (["p l a n e t s q v", "Planets"], 1, []),
        ([*"PLANETSOX", "planets, ox"], 19, []),
        (["CAT?ZQVII", "cat", "dog", "qz", "123"], -12, ["dog", "qz", "123"]),
        (["PLANETSOX", "planets", "ox", "--weekly", "apple,planets"], 27, []),
        (["SIIII", "camp", "scamp", "--community", "CAMP"], 4, ["camp"]),
        (["PLANETSQV"], -18, []),
    ],
)
def test_score(arguments, score, refused):
    [record] = records("score", *arguments)
    assert (record["score"], record["refused"]) == (score, refused)


def test_score_shows_how_it_adds_up():
    assert run("score", "PLANETSQV", "planets", "dog").splitlines() == [
        "PLANETSQV scores 1: planets 8 +3 for length · unused Q V -10",
        "  dog: not in your cards",
    ]


def test_solve_reads_a_hand_from_each_line():
    found = records("solve", stdin="WOKERTANS\n\nq q\r\n")
    assert [(r["cards"], r["score"], r["words"][:1]) for r in found] == [
        ("WOKERTANS", 28, ["woker"]),
        ("QQ", -12, []),
    ]


def test_a_solved_hand_scores_as_it_says():
    table = ["--community", "CAMP", "--weekly", "scamp"]
    [best] = records("solve", "S?IZE", *table)
    [scored] = records("score", "S?IZE", *best["words"], *table)
    assert (scored["score"], scored["refused"]) == (best["score"], [])


def test_an_operators_deck_is_used(tmp_path):
    (tmp_path / "config.toml").write_text('[woker]\ncards = ["A 30 7"]')
    assert records("--config", str(tmp_path / "config.toml"), "solve", "AAA")[0]["score"] == 7


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["score", "ABCDEFGHIJ"], "this one has 10"),
        (["solve", "ABCDEFGHI", "--community", "CAMP"], "has 9 beside 4 community cards"),
        (["solve", "CAT5"], "The deck has no '5'"),
        (["score", "CAT", "--weekly", "plnaets"], "plnaets: not in the dictionary"),
    ],
)
def test_bad_input_names_its_cause(arguments, reason):
    with pytest.raises(Refusal, match=reason):
        run(*arguments)


def test_scoring_loads_no_database_or_chat_library():
    command = [sys.executable, "-X", "importtime", "-m", "adapters.cli", "score", "CAT", "cat"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout.startswith("CAT scores 6")
    assert not loaded & {"asyncio", "sqlalchemy", "discord", "slack_sdk", "PIL", "prompt_toolkit"}


def test_score_and_solve_take_a_language():
    [scored] = records("score", "--language", "es", "AÑO", "año", "ano")
    assert (scored["words"], scored["refused"]) == (["año"], ["ano"])
    assert records("solve", "--language", "es", "OÑIN")[0]["words"] == ["niño"]
