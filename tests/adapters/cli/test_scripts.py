import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.common import Refusal

SAMPLE = """\
# a comment
at 2027-01-06T15:00:00Z
ann: /wow start rounds:3 first:ann
bob: /wow join
ann: /wow go
ann dm: start, street statement
bob press: Done
wait 60
"""
ROOT = Path(__file__).parents[3]


@pytest.fixture
def play(wordparlor):
    return lambda script: wordparlor("play", "--script", "-", "--seed", "1", "--json", typed=script)


def said(screens, to="channel"):
    return "\n".join(screen["text"] for screen in screens if screen["to"] == to)


def test_the_sample_script(play):
    screens = play(SAMPLE + "wait 2")
    flip = next(screen for screen in screens if "Round 1" in screen["text"])
    assert (flip["to"], flip["at"]) == ("channel", 1799247600)
    assert flip["buttons"] == ["Enter words", "Done"]
    assert flip["alt"] == "A blue card, S, and a red card, T."
    assert screens[0]["alt"] is None
    assert "ann +4" in said(screens)
    assert "street" not in said(screens, "bob").partition("Reveal")[0]


def test_a_later_run_presses_the_buttons_of_an_earlier_one(play):
    play("Ann: /wow start rounds:1")
    play("Bob press: Join\nAnn press: Go\nAnn dm: start")
    screens = play("Bob press: Enter words\nBob form: street\nBob press: Done\nAnn press: Done")
    assert "Ann +1" in said(screens)
    assert "Bob +1" in said(screens)
    assert {screen["to"] for screen in screens} <= {"channel", "Ann", "Bob"}


def test_a_later_run_carries_on_from_a_clock_that_ran_ahead(play):
    play("at 2099-01-01\nann: /wow start\nann: /wow go\nann dm: start")
    assert "ann +1" in said(play("wait 70"))


def test_a_later_run_finds_private_menus_and_boards(play):
    play("ann: /woker start\nann: /woker go\nbob: /wrummy start")
    screens = play("ann press: Keep all\nbob press: Draw")
    assert "Hand 1 of 10 · Words" in said(screens)
    assert "Stock 70" in said(screens, "bob")


def test_a_later_run_plays_on_in_a_duel_a_daily_and_practice(play, wordparlor):
    def rounds(name, words, count):
        return f"{name} press: Start round\n{name} dm: {words} !done\n" * count

    play("at 2099-01-05T15:00:00Z\nann: /wow daily on\nann: /wow duel opponent:@bob\ndee: /wow practice")
    screens = play(rounds("ann", "start street statement", 4))
    screens += play("bob press: Accept\ncy press: Play\n" + rounds("dee", "start", 1))
    screens += play(rounds("bob", "start sweet", 3) + rounds("cy", "start", 3))
    screens += play(rounds("bob", "start sweet", 1))
    screens += play("ann press: Review\ncy press: Share")
    assert not [screen for screen in screens if "can see no" in screen["text"]]
    assert "cy" in said(screens)
    board = wordparlor("leaderboard", "wow", "--json")
    assert [(row["player"], row["wins"], row["points"]) for row in board] == [("ann", 1, 12), ("bob", 0, 8)]


def test_a_later_run_starts_where_the_clock_was_left_with_no_table_open(play):
    play("at 2099-01-05T15:00:00Z\nann: /wow duel\nwait 1 hours")
    assert play("bob press: Accept")[0]["at"] == 4071312000


def test_the_buttons_that_are_kept_name_nobody(play):
    play("ann: /wow start\nbob: /wow join\nann: /wow kick")
    assert "can see no button" in said(play("ann press: bob"), "ann")


def test_only_the_first_to_speak_in_this_run_is_a_moderator(play):
    play("ann: /wow start\nbob: /wow join")
    screens = play("cy: /wow status\nbob: /wow stop\ncy: /wow stop")
    assert "Only the host" in said(screens, "bob")
    assert "Stopped." in said(screens, "cy")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("Zoë dm", "ZOE\u0308  DM ").encode(),
    ],
)
@pytest.mark.parametrize("source", ["-", "script.txt"])
def test_a_script_reads_the_same_however_it_was_saved(wordparlor, saved, source):
    data = saved("Zoë: /wow start\nZoë: /wow go\nZoë dm: sauté, start\nwait 2 minutes\n")
    Path("script.txt").write_bytes(data)
    assert "Zoë +1" in said(wordparlor("play", "--script", source, "--json", typed=data))


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("\n/wow start rounds:3", "Line 2: I cannot read that."),
        ("wait soon", "Line 1: wait takes a number of seconds"),
        ("wait -1", "Line 1: wait takes a number of seconds"),
        ("at noon", "Line 1: at takes a time such as"),
        ("at 2027-01-06\nat 2027-01-05", "Line 2: that time has passed"),
    ],
)
def test_a_bad_line_is_named(play, script, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        play(script)


def test_the_leaderboard_has_names_as_typed(wordparlor, play):
    assert wordparlor("leaderboard", "wow", "--json") == []
    rounds = "Ann dm: start\nBO dm: street statement\nwait 75\n" * 5
    play(f"Ann: /wow start rounds:5\nBO: /wow join\nAnn: /wow go\n{rounds}")
    rows = wordparlor("leaderboard", "WOW", "--json")
    assert [[row[key] for key in ("player", "games", "wins", "points")] for row in rows] == [
        ["BO", 1, 1, 15],
        ["Ann", 1, 0, 5],
    ]
    assert rows[0]["rating"] > 1000 > rows[1]["rating"]
    assert wordparlor("leaderboard", "wow").startswith("1. BO: 1 win, 15 points, 1 game")
    with pytest.raises(Refusal, match="Try wow, woker or wrummy"):
        wordparlor("leaderboard", "chess")


def test_with_no_token_and_no_terminal_run_says_what_to_set(wordparlor):
    with pytest.raises(Refusal, match="Set DISCORD_TOKEN"):
        wordparlor("run")


def test_each_line_is_answered_before_the_next_comes(database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    command = [sys.executable, "-m", "adapters.cli", "play", "--script", "-", "--json"]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bot:
        bot.stdin.write(b"ann: /wow rules\n")
        bot.stdin.flush()
        assert json.loads(bot.stdout.readline())["to"] == "ann"
    assert bot.returncode == 0
