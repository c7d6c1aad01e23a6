import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.catalog import command_groups
from bot.chat.events import Person
from bot.commands.declaration import Command, Option
from bot.commands.parsing import find_command, read_options
from bot.hosts.woker.options import START as WOKER_START
from bot.hosts.wow.host import WowHost
from games.common import Refusal
from games.wow.cards import STANDARD_DECKS

GROUPS = command_groups([WowHost(STANDARD_DECKS)])
ANN = Person("1", "Ann")


def read(line, **given):
    _, command, rest = find_command(GROUPS, line)
    known = {"@ann": ANN, "ann": ANN, "<@1>": ANN, "<@1|ann lee>": ANN}
    return command.name, read_options(command, rest, given, known.get)


@pytest.mark.parametrize(
    "line",
    [
        "/wow start rounds:5 advanced:true",
        "wow start advanced rounds:5",
        "  /WOW   Start  Rounds: 5,  Advanced.",
        "/wow start rounds=5 advanced=yes",
        "/wow start --rounds 5 --advanced",
        "/wow start rounds 5 advanced",
        "/wow start 5 rounds advanced:on",
        "/wow start 5 advanced",
        "/wow\u00a0start\nrounds:５ advanced",
        "/wow start rounds:“5” advanced",
    ],
)
def test_options_as_people_type_them(line):
    assert read(line) == ("start", {"rounds": 5, "advanced": True})


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/wow", ("help", {})),
        ("/wow go!", ("go", {})),
        ("/wow start quick:false lenient", ("start", {"quick": False, "spelling": "lenient"})),
        ("/wow start timer 90 rounds 3", ("start", {"timer": 90, "rounds": 3})),
        ("/wow start first:@ann", ("start", {"first": ANN})),
        ("/wow start first ann", ("start", {"first": ANN})),
        ("/wow start <@1|ann lee>", ("start", {"first": ANN})),
        ("/wow start mode:quick variant: Advanced", ("start", {"quick": True, "advanced": True})),
        ("/wow start standard lenient:true", ("start", {"quick": False, "spelling": "lenient"})),
        ("/wow start lenient=no", ("start", {"spelling": "strict"})),
        ("/wow start handicap:20", ("start", {"target": 20})),
        ("/wow start handicap:1", ("start", {"handicap": True})),
        ("/wow join handicap:1", ("join", {"target": 1})),
        ("/wow start 3 rounds, 2 minutes", ("start", {"rounds": 3, "timer": 120})),
        ("/wow start time:90s", ("start", {"timer": 90})),
        ("/wow start seconds:90", ("start", {"timer": 90})),
        ("/wow start rounds 5 seconds 90", ("start", {"rounds": 5, "timer": 90})),
        ("/wow start first: Standard", ("start", {"first": Person("", "Standard")})),
        ("/wow bot difficulty:hard", ("bot", {"level": "hard"})),
        ("/wow leaderboard all time", ("leaderboard", {"period": "all"})),
        ("/wow leaderboard period:all-time", ("leaderboard", {"period": "all"})),
        ("/wow leaderboard this week", ("leaderboard", {"period": "week"})),
        ("/wow kick user:ann", ("kick", {"player": ANN})),
        ("/wow kick user", ("kick", {"player": Person("", "user")})),
        ("/wow kick ann", ("kick", {"player": ANN})),
        ('/wow kick "Sage 2"', ("kick", {"player": Person("", "Sage 2")})),
        ("/wow bot HARD 20", ("bot", {"level": "hard", "target": 20})),
        ("/wow handicap @ann 15", ("handicap", {"player": ANN, "target": 15})),
        ("/wow appeal entry word", ("appeal", {"entry": "entry", "word": "word"})),
        ("/wow words a: b, text  c", ("words", {"text": "a: b, text  c"})),
    ],
)
def test_other_lines(line, expected):
    assert read(line) == expected


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("game:stud version:betting", {"variant": "stud", "betting": True}),
        ("Hold 'em tally", {"variant": "holdem", "betting": False}),
        ("game:“hold ’em” scoring:tally", {"variant": "holdem", "betting": False}),
        ("variant:Jr. 6 rounds:3", {"variant": "jr6", "hands": 3}),
        ("3 rounds proper_names:true", {"hands": 3, "names": True}),
    ],
)
def test_the_words_of_wokers_rules_are_options(rest, expected):
    assert read_options(Command("start", "", None, WOKER_START), rest, {}, None) == expected


def test_a_word_that_spells_a_choice_is_text_once_the_choice_is_made():
    options = [Option("setting", "", "choice", ["block", "channel"]), Option("value", "", "text")]
    read_as = read_options(Command("settings", "", None, options), "block channel", {}, None)
    assert read_as == {"setting": "block", "value": "channel"}


def test_options_that_the_platform_gives_are_checked_too():
    assert read("wow start", rounds=3, quick=True, first=ANN)[1] == {"rounds": 3, "quick": True, "first": ANN}
    with pytest.raises(Refusal, match="from 1 to 16"):
        read("wow start", rounds=17)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/wwo start", "There is no /wwo. Did you mean /wow?"),
        ("/wow strat", "There is no /wow strat. Did you mean /wow start?"),
        ("/wow quit", "Did you mean /wow leave?"),
        ("/wow target 4", "Did you mean /wow handicap?"),
        ("/wow xyzzy", "/wow help lists the commands."),
        ("/wow start round:3", "no option “round”. Did you mean rounds:?"),
        ("/wow start rounds:0", "rounds must be a whole number from 1 to 16."),
        ("/wow start rounds:17", "from 1 to 16"),
        ("/wow start rounds:-1", "from 1 to 16"),
        ("/wow start rounds:2.5", "from 1 to 16"),
        ("/wow start rounds:" + "9" * 400, "from 1 to 16"),
        ("/wow start " + "quick " * 100, "500 characters at most"),
        ("/wow start timer:29", "timer must be a whole number from 30 to 600."),
        ("/wow start timer:601", "from 30 to 600"),
        ("/wow start quick:maybe", "quick must be true or false."),
        ("/wow start spelling:loose", "spelling must be strict or lenient."),
        ("/wow start rounds:2 rounds:3", "You gave rounds twice."),
        ("/wow start first:Ann Lee", 'Put a name with spaces in "quotes".'),
        ("/wow start timer:11m", "from 30 to 600"),
        ("/wow go now", "The go command takes no options."),
        ("/wow handicap", "That needs target"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_the_cause(line, reason):
    with pytest.raises(Refusal, match=re.escape(reason)):
        read(line)


@given(
    st.sampled_from([command.name for command in GROUPS["wow"].commands]),
    st.lists(st.sampled_from(["rounds", "first", ":", " ", '"', "5", "<", "-"]) | st.text(max_size=60)),
)
def test_any_line_is_read_or_refused_briefly(name, pieces):
    try:
        answer = read(f"/wow {name} {''.join(pieces)}")[0]
    except Refusal as refusal:
        answer = str(refusal)
    assert 0 < len(answer) < 250


def test_a_pages_key_may_be_all_digits():
    assert read("parlor page 1234567890123456 2") == ("page", {"key": "1234567890123456", "page": 2})
