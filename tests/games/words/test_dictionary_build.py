"""The build's rules for names, combining forms and glosses, on small made-up inputs."""

import pytest

from scripts.dictionary.derivations import is_inflection, is_prefixed, missing_s_forms
from scripts.dictionary.glosses import is_stilted, shortened
from scripts.dictionary.impostors import combining_forms, disguised_names
from scripts.dictionary.sources.scowl import Scowl
from scripts.dictionary.sources.wordnet import PARTS, WordNet


def wordnet(*nouns):
    return WordNet({part: {} for part in PARTS} | {"noun": {noun: [] for noun in nouns}}, {})


def test_a_rare_word_is_a_name_unless_something_explains_it():
    sizes = {"rose": 20, "bank": 10} | dict.fromkeys(["kelly", "kellies", "henry", "banks", "pogo"], 70)
    names = dict.fromkeys(["rose", "kelly", "henry", "banks", "pogo"], 50)
    found = disguised_names(set(sizes), set(), {"pogo"}, Scowl(words=sizes, names=names), wordnet("henry"))
    assert found == {"kelly", "kellies"}


def test_a_rare_word_that_starts_many_others_is_a_combining_form():
    tails = {f"tai{letter}" for letter in "abcdefghijklmno"}
    heads = {"helio": 80, "photo": 20, "tetro": 80}
    words = {*heads, *tails, "lento", "lentotaia", *(head + tail for head in heads for tail in tails)}
    assert combining_forms(words, Scowl(words=heads | {"lento": 80}), wordnet("tetro")) == {"helio"}


@pytest.mark.parametrize(
    ("definition", "gloss"),
    [
        ("a small boat; used on lakes", "a small boat"),
        ("used of physical heat; having a high temperature", "having a high temperature"),
        ("informal terms for a mother", "a mother"),
        ("any of numerous fungi of the genus Tuber", "any of various fungi"),
        ("with ease (`easy' is sometimes used informally)", "with ease"),
        (
            "a tall machine for lifting heavy loads, especially " + "very " * 20 + "big ones",
            "a tall machine for lifting heavy loads",
        ),
        ("a roll or bun or loaf", "a roll, bun or loaf"),
        ("red and white and blue and green", "red, white, blue and green"),
        ("a person afflicted with gout", "a person who has gout"),
        ("very " * 30 + "long", ""),
    ],
)
def test_a_gloss_is_cut_only_where_it_still_reads_as_a_whole(definition, gloss):
    assert shortened(definition) == gloss


def test_a_stilted_gloss_is_told_from_a_plain_one():
    assert is_stilted("with respect to syntax")
    assert is_stilted("the property of being wide")
    assert not is_stilted("a small boat")


def test_a_derived_word_needs_its_stem_and_the_regular_spelling():
    words = {"fraud", "hop", "lady"}
    assert is_prefixed("cyberfraud", words)
    assert not is_prefixed("cyberfrog", words)
    assert is_inflection("hopped", words)
    assert not is_inflection("ladys", words)


def test_a_rare_noun_or_verb_gains_its_form_in_s():
    levels = dict.fromkeys(["animatism", "outshove", "outshoved", "outshoving", "otherwise"], 80)
    assert set(missing_s_forms(levels | {"tourism": 35}, wordnet())) == {"animatisms", "outshoves"}
