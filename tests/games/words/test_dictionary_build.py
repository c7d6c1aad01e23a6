"""The build's rules for names, combining forms and glosses, on small made-up inputs."""

import pytest

from scripts.dictionary.glosses import shortened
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
        ("very " * 30 + "long", ""),
    ],
)
def test_a_gloss_is_cut_only_where_it_still_reads_as_a_whole(definition, gloss):
    assert shortened(definition) == gloss
