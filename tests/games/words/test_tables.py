"""A language's folder of word data, written and then opened."""

import pytest
from msgspec.structs import replace

from games.words.language import language
from games.words.lexicon import Flaw, Lexicon
from games.words.tables import Tables
from scripts.dictionary.writing import write_tables

LEVELS = {"año": 10, "años": 20, "ano": 50, "ñu": 70, "niño": 10, "añil": 60}


@pytest.fixture
def spanish(tmp_path):
    write_tables(tmp_path, "ailnosuñ", LEVELS, {"names": {"ana"}}, {}, {})
    return Lexicon(replace(language(), letters="ailnosuñ"), Tables(tmp_path))


def test_a_language_has_its_own_letters_and_needs_no_meanings(spanish):
    assert spanish.words() == sorted(LEVELS)
    assert {word: spanish.level(word) for word in LEVELS} == LEVELS
    assert spanish.familiar() == ("año", "años", "niño")
    assert [spanish.judge(entry) for entry in ("año", "ana", "ñoño", "cat")] == [
        None,
        Flaw.NAME,
        Flaw.UNKNOWN,
        Flaw.NOT_LETTERS,
    ]
    assert (spanish.define("año"), spanish.key("año"), spanish.nearest("niiño")) == (None, "año", "niño")


def test_next_letters_follow_the_house_words_and_the_mode(spanish):
    assert (spanish.next_letters("a"), spanish.next_letters("añ")) == ("nñ", "io")
    assert spanish.everyday.next_letters("añ") == "o"
    assert spanish.with_house_words(["asa"], ["ano"]).next_letters("a") == "sñ"


@pytest.mark.parametrize("entry", ["", "a\ud83d", "año\0", "\0"])
def test_text_that_no_trie_can_hold_is_just_no_word(spanish, entry):
    assert spanish.judge(entry) is spanish.everyday.judge(entry) is Flaw.NOT_LETTERS
    assert (spanish.key(entry), spanish.define(entry), spanish.nearest(entry)) == (entry, None, None)


def test_the_same_words_give_the_same_bytes(tmp_path):
    def written(levels):
        write_tables(
            tmp_path, "ailnosuñ", levels, {}, {"meanings": dict.fromkeys(levels, "a word")}, {"año": 9}
        )
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    assert written(LEVELS) == written(dict(reversed(LEVELS.items())))
