import pytest

from games.common import Refusal
from games.wrummy import (
    Begin,
    Draw,
    DrawUntilPlay,
    Finish,
    Lay,
    Pile,
    Play,
    Resign,
    Stack,
    TakeBack,
    Typed,
    Undo,
    notate,
    parse,
)
from games.wrummy.vocabulary import LONGEST_WORD


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("cat 3w to f2", Play(Pile.F2, (Pile.C3, Pile.WASTE), "cat")),
        ("ww to 7", Play(Pile.C7, (Pile.WASTE, Pile.WASTE))),
        ("stack 3 to 5", Stack(Pile.C5, Pile.C3)),
        ("stack stack 3 to 5", Stack(Pile.C5, Pile.C3, "stack")),
        ("stack 3456 to f1", Play(Pile.F1, (Pile.C3, Pile.C4, Pile.C5, Pile.C6), "stack")),
        ("!draw", Draw()),
        ("!draw 12", Draw(12)),
        ("!next", DrawUntilPlay()),
        ("!build f4", Begin(Pile.F4)),
        ("!lay w", Lay(Pile.WASTE)),
        ("!finish", Finish()),
        ("!back", TakeBack()),
        ("!undo", Undo()),
        ("!resign", Resign()),
    ],
)
def test_commands_round_trip(line, command):
    assert (parse(line), notate(command)) == (command, line)


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("Draw", Typed("draw")),
        ("Café.", Typed("cafe")),
        ("**cat**", Typed("cat")),
        ("cat F2", Typed("cat", Pile.F2)),
        ("to on 5", Typed("to", Pile.C5)),
        (" W  3\u00a0on F1", Play(Pile.F1, (Pile.WASTE, Pile.C3))),
        ("!D 2", Draw(2)),
    ],
)
def test_lines_from_a_phone(line, meaning):
    assert parse(line) == meaning


@pytest.mark.parametrize(
    "line", ["", "cat dog", "8 to f1", "1 to f5", "cat 0", "!dance", "33", "!draw " + "9" * 5000]
)
def test_nonsense_is_refused(line):
    with pytest.raises(Refusal):
        parse(line)


def test_the_longest_move_fits_a_button():
    assert len(notate(Play(Pile.F1, (Pile.C1,) * LONGEST_WORD, "a" * LONGEST_WORD))) <= 60


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("D", Draw()),
        ("F2", Begin(Pile.F2)),
        ("3", Lay(Pile.C3)),
        ("w", Lay(Pile.WASTE)),
        ("!undo 4", Undo(4)),
    ],
)
def test_short_forms(line, meaning):
    assert parse(line) == parse(notate(meaning)) == meaning


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("!draw x", "Type !draw alone, or with a number: !draw 4."),
        ("!undo all", "Type !undo alone, or with a number: !undo 4."),
        ("!next 3", "Type !next with nothing after it."),
        ("!build", "Name one pile to build on: !build f2."),
        ("!lay 3 4", "Name one pile to take a card from: !lay 3."),
    ],
)
def test_a_mistyped_command_is_told_its_own_form(line, advice):
    with pytest.raises(Refusal) as caught:
        parse(line)
    assert str(caught.value) == advice
