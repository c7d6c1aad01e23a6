import pytest

from bot.commands import messages

WRAPPINGS = [
    "{}", "`{}`", "``{}``", "**{}**", "*{}*", "_{}_", "__{}__", "***{}***", "~~{}~~", "~{}~", "||{}||",
    "```{}```", "```\n{}\n```", "```text\n{}\n```", "> {}", ">>> {}", "&gt; {}", "- {}", "• {}", "# {}",
    "-# {}", '"{}"', "“{}”", "'{}'", "({})", "**`{}`**.", "> ||{}||", "\u200b{}", "\\{}", "<@12> {}",
    " {} \n",
]  # fmt: skip


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_a_command_is_read_in_any_markup(wrapping):
    for typed, line in [
        ("!done", "done"),
        ("!Draw 4", "draw 4"),
        ("/wow kick <@T:1|a>", "wow kick <@T:1|a>"),
    ]:
        text = wrapping.format(typed)
        assert messages.split_command(text, {"wow"}) == ("", line)
        assert not messages.is_only_words(text)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("!**done**", "done"),
        ("！done", "done"),
        ("! done.", "done"),
        ("`!draw` 4", "draw 4"),
        ("/wow", "wow"),
    ],
)
def test_marks_may_stand_inside_a_command(text, line):
    assert messages.split_command(text, {"wow"}) == ("", line)


@pytest.mark.parametrize("text", ["start `!done`", "start\n**!done**.", "!done start", "||start !done|| 👍"])
def test_done_may_come_with_words(text):
    words, line = messages.split_command(text, {"wow"})
    assert ("start" in words, "done" in words, line) == (True, False, "done")


@pytest.mark.parametrize("text", ["start!", "start! street!", "/start street", "/wow/cat", "start !donees"])
def test_a_list_is_no_command(text):
    assert messages.split_command(text, {"wow"}) == (text, "")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        *((text, "done") for text in ("Done.", "**done**", "I’m done!", "all done", "/done")),
        *((text, "help") for text in ("help", "HELP me please", "help?")),
        *((text, None) for text in ("start done", "stop quit", "helps", "me", "")),
    ],
)
def test_a_request_is_the_whole_message(text, wanted):
    assert messages.request(text) == wanted


@pytest.mark.parametrize(
    ("agrees", "texts"),
    [
        (
            True,
            "Yeah|ok|OK!|yesss|yep 👍|👍|👍🏽|:+1:|:+1::skin-tone-3:|:thumbsup:|+1|**yes**|I agree|✔️|sure",
        ),
        (False, "nope|No.|nooo|nah|👎|:-1:|:x:|-1|no way|I object|❌|no, sorry"),
        (None, "yes no|start|no problem|not ok|ok?|yes 👎|1|🤔||please"),
    ],
)
def test_votes_as_people_type_them(agrees, texts):
    assert {text: messages.vote(text) for text in texts.split("|")} == dict.fromkeys(texts.split("|"), agrees)
