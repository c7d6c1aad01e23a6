"""The shipped data follows the project's lists. A failure here calls for `python -m scripts.dictionary`."""

from games.words.lexicon import Flaw
from games.words.load import load_lexicon
from scripts.dictionary.curated import families, listed, rows

LEXICON = load_lexicon()
REFUSED = set().union(*map(listed, ("names", "abbreviations", "affixes", "deny", "slurs")))


def test_refused_entries_are_refused():
    assert sorted(filter(LEXICON.__contains__, REFUSED)) == []
    assert set(map(LEXICON.judge, listed("slurs"))) == {Flaw.SLUR}


def test_allowed_words_are_accepted_unless_overruled():
    allowed = (listed("allow/*") | listed("lower-case")) - REFUSED
    assert [word for word in allowed if len(word) > 2 and word not in LEXICON] == []


def test_listed_meanings_are_given():
    first = {word: " ".join(gloss) for word, _, *gloss in reversed(rows("meanings"))}
    assert {word: LEXICON.define(word) for word in first} == first
    assert {row[1] for row in rows("meanings")} == {"noun", "verb", "adj", "adv", "other"}


def test_offensive_words_are_marked():
    assert all(map(LEXICON.is_offensive, listed("offensive") | listed("unsaid")))


def test_listed_spellings_are_folded_or_kept_apart():
    def keys(row):
        return [LEXICON.key(word) for word in row if word in LEXICON]

    assert [row for row in families("variants") if len(set(keys(row))) > 1] == []
    assert [row for row in families("distinct") if len(set(keys(row))) < len(keys(row))] == []
