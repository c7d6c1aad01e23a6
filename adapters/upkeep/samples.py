"""The screens that `wordparlor doctor --live` posts. Together they hold every part that a screen can have."""

from bot.chat.events import action
from bot.chat.picture import Card, Cards, Picture, Pile, Podium, Sheet
from bot.chat.screen import (
    MOST_IN_A_ROW,
    MOST_ROWS,
    Button,
    File,
    Form,
    Grid,
    Item,
    Picker,
    Screen,
    Time,
    bold,
    code,
    link,
    note,
    rows_of,
    struck,
)

_HELP = action("parlor help")  # What every control does. A press changes nothing, whoever makes it.
_LONG_LINES = 30  # Nearly the 2,000 characters of a message.
_FLIP = Cards("A blue card, S, and a red card, T.", (Pile("", (Card("S", "blue"), Card("T", "red"))),))

EDITED = Screen("wordparlor is being tested", [("This message was edited.",)], [[Button("Help", _HELP)]])
IN_THREAD = Screen("Test of a thread", [("This message belongs in a thread.",)])
FORM = Form("Test of a form", "Your words", _HELP, "street", [("Type some words.",)])
FIRST = Screen("wordparlor is being tested", [("These messages will be deleted soon.",)])


def screens(now: float, page: str) -> dict[str, Screen]:
    """Each under the words for it in the report. `page` is the page's address, if there is one."""
    tones = [Button("Plain", _HELP), Button("Primary", _HELP, "primary"), Button("Danger", _HELP, "danger")]
    many = [Button(str(number + 1), _HELP) for number in range(MOST_ROWS * MOST_IN_A_ROW)]
    letters = tuple((letter, letter.upper()) for letter in "woker")
    text: list[Item] = [
        ("Plain, ", bold("bold"), ", ", struck("struck"), " and ", code("code"), ". 🟦 🟥 ✅ ❌"),
        ("These marks stay as they are: *a* _b_ <c> &amp; @here",),
        ("A countdown from 60 seconds: time is up ", Time(now + 60), "."),
        Grid(("Round   1   2   3   4 Total", "Player  2  10   0   7    19")),
        note("This is small print."),
    ]
    long = [
        (bold(f"Line {number + 1}"), " of a message that is nearly as long as any may be.")
        for number in range(_LONG_LINES)
    ]
    return {
        "text in every style, with a countdown": Screen("Test of text", text),
        "buttons, and a menu of one choice": Screen(
            "Test of buttons",
            [("Each of these answers with help, if the bot is running.",)],
            [tones, [link("Open the page", page)]] if page else [tones],
            Picker("Pick one", _HELP, letters),
        ),
        "a menu of several choices": Screen(
            "Test of a menu", [("It answers with help too.",)], picker=Picker("Pick two", _HELP, letters, 2)
        ),
        "a long message with 25 buttons": Screen("Test of a long message", long, rows_of(many)),
        "a picture of cards": _pictured(_FLIP),
        "a picture of a score sheet": _pictured(Sheet("A score sheet.", (("", "1"), ("Player", "7")))),
        "a picture of a podium": _pictured(Podium("A podium.", ((1, "Player", "7 points"),))),
        "a file": Screen("Test of a file", [("Exports come as files.",)], file=File("test.txt", "street\n")),
    }


def _pictured(picture: Picture) -> Screen:
    return Screen("Test of a picture", [(picture.alt,)], picture=picture)
