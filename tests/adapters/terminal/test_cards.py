from adapters.terminal.cards import draw
from bot.chat.picture import Card, Cards, Pile

BACK = Card("", "back")


def drawn(rows, columns=(), width=80):
    return ["".join(text for _, text in row).rstrip() for row in draw(Cards("", rows, columns), width)]


def test_the_flip_is_in_its_colours():
    flip = (Pile("", (Card("S", "blue"), Card("K/O/P", "red"))),)
    assert drawn(flip) == ["╭───╮ ╭───────╮", "│ S │ │ K/O/P │", "╰───╯ ╰───────╯"]
    styles = {text: style for style, text in draw(Cards("", flip), 80)[1]}
    assert styles[" S "].endswith("bg:#1c62d1")
    assert styles[" K/O/P "].endswith("bg:#d02b35")


def test_a_column_counts_its_hidden_cards_and_marks_rare_ones():
    column = Pile("1", (BACK, BACK, Card("Q", "blue", "★"), Card("I", "green")))
    assert drawn((), (column,)) == ["  1", "╭░2░╮", "╭ Q★╮", "╭───╮", "│ I │", "╰───╯"]


def test_piles_share_a_line_only_where_they_fit():
    piles = (Pile("Yours", (Card("A", corner="1"),) * 5),) * 2
    assert len(drawn(piles, width=80)) == 4
    assert len(drawn(piles, width=40)) == 8


def test_a_large_showdown_takes_a_line_a_hand():
    hand = Pile("ann\x1b[31m", (Card("A"), Card("", "gap"), Card("Q", "red")))
    assert drawn((hand,) * 4) == ["ann", "│ A │   │ Q │"] * 4
