import pytest

from bot.chat.events import Person
from bot.chat.phrases import counted, listed, place, shown, tidy, tidy_person


def test_counts_lists_and_places():
    assert [counted(n, "word") for n in (0, 1, 1200)] == ["0 words", "1 word", "1,200 words"]
    assert [listed("a"), listed("ab"), listed("abc", "or")] == ["a", "a and b", "a, b or c"]
    assert [place(1), place(3), place(4)] == ["🥇 1.", "🥉 3.", "4."]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("start", "start"),
        ("snorft", "snorft"),
        ("scunthorpe", "scunthorpe"),
        ("shit", "s•••"),
        ("faggot", "•••"),
        ("faggggot", "•••"),
        ("f4ggot", "•••"),
        ("fag-got", "•••"),
    ],
)
def test_a_typed_word_as_the_bot_repeats_it(lexicon, word, expected):
    assert shown(word, lexicon) == expected


def test_a_blocked_word_is_not_repeated(lexicon):
    assert shown("start", lexicon.with_house_words([], ["start"])) == "•••"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("two\nlines\x07", "two lines"),
        ("\u202eann", "ann"),
        ("no option “Faggot”. Try", "no option ••• Try"),
        ("There is no /faggot.", "There is no •••"),
        ("Zoë 🎲", "Zoë 🎲"),
    ],
)
def test_somebodys_text(lexicon, text, expected):
    assert tidy(text, lexicon) == expected


@pytest.mark.parametrize(
    ("name", "expected"), [("", "Someone"), ("\u200b \n", "Someone"), ("🎲", "🎲"), ("a" * 200, "a" * 80)]
)
def test_a_name_is_always_there_and_never_endless(lexicon, name, expected):
    assert tidy_person(Person("1", name), lexicon) == Person("1", expected)
