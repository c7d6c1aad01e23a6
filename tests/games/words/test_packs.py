"""The packs' data follows their recipes and lists. A failure may call for `python -m scripts.dictionary`."""

import tomllib
from itertools import product

import pytest

from games.words.lexicon import FAMILIAR, Flaw
from games.words.load import load_lexicon
from games.wow.cards import Flip
from scripts.dictionary.packs.decks import woker_cards, wrummy_cards
from scripts.dictionary.packs.recipe import pack_codes, read_recipe


@pytest.fixture(params=pack_codes())
def recipe(request):
    return read_recipe(request.param)


@pytest.fixture
def lexicon(recipe):
    return load_lexicon(recipe.code)


def folded(recipe, name):
    return {recipe.fold(entry) for entry in recipe.listed(name) if "*" not in entry}


def test_the_two_letter_words_are_those_written_out(recipe, lexicon):
    pairs = map("".join, product(lexicon.letters, repeat=2))
    assert set(filter(lexicon.__contains__, pairs)) == folded(recipe, "two-letter")


def test_listed_slurs_are_refused_and_listed_words_accepted(recipe, lexicon):
    assert [word for word in folded(recipe, "slurs") if lexicon.judge(word) is not Flaw.SLUR] == []
    assert [word for word in folded(recipe, "allow") if word not in lexicon] == []


def test_the_manifest_is_the_recipes(recipe, lexicon):
    built = tomllib.loads((recipe.folder / "data" / "language.toml").read_text("utf-8"))
    assert built["wow"] == recipe.manifest["wow"]
    assert built["woker"]["cards"] == woker_cards(lexicon.familiar())
    assert built["wrummy"] == wrummy_cards(lexicon.familiar())
    assert sum(int(card.split()[1]) for card in built["woker"]["cards"]) == 120


def test_examples_are_familiar_and_fit_their_cards(lexicon):
    for blue, red, *words in map(str.split, lexicon.language.wow.examples):
        for word in words:
            assert Flip(blue, red).misfit(word) is None
            assert lexicon.level(word) <= FAMILIAR


def test_the_wheel_puts_the_data_where_the_bot_looks(recipe):
    project = tomllib.loads((recipe.folder / "pyproject.toml").read_text("utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert wheel["sources"] == {"data": f"wordparlor_languages/{recipe.code}"}


@pytest.mark.parametrize(
    ("code", "word", "written"),
    [
        ("es", "año", "año"),
        ("es", "cantabamos", "cantábamos"),
        ("es", "rey", "rey"),
        ("fr", "coeur", "cœur"),
        ("fr", "garcons", "garçons"),
        ("de", "strasse", "Straße"),
        ("de", "schön", "schön"),
        ("de", "schon", "schon"),
        ("de", "bruder", "Bruder"),
        ("de", "haustür", "Haustür"),
        ("pt", "coracoes", "corações"),
        ("pt", "amor", "amor"),
        ("pt", "clara", "clara"),
        ("pt", "gloria", "glória"),
        ("es", "rosa", "rosa"),
    ],
)
def test_a_word_is_kept_folded_and_shown_as_it_is_written(code, word, written):
    assert word in load_lexicon(code)
    assert load_lexicon(code).written(word) == written


@pytest.mark.parametrize(
    ("code", "entry", "flaw"),
    [
        ("es", "juan", Flaw.NAME),
        ("es", "km", Flaw.ABBREVIATION),
        ("es", "mariconas", Flaw.SLUR),
        ("fr", "toulouse", Flaw.NAME),
        ("fr", "kg", Flaw.ABBREVIATION),
        ("fr", "mongoliennes", Flaw.SLUR),
        ("de", "berlin", Flaw.NAME),
        ("de", "peters", Flaw.NAME),
        ("de", "usw", Flaw.ABBREVIATION),
        ("pt", "maria", Flaw.NAME),
        ("pt", "cristina", Flaw.NAME),
        ("pt", "manaus", Flaw.NAME),
        ("pt", "etc", Flaw.ABBREVIATION),
    ],
)
def test_a_refusal_has_the_right_reason(code, entry, flaw):
    assert load_lexicon(code).judge(entry) is flaw


@pytest.mark.parametrize(
    ("code", "rude", "grim", "innocent"),
    [
        ("es", "jodieron", "asesinaron", "año"),
        ("fr", "emmerdaient", "tuerait", "tu"),
        ("de", "ficktest", "ermordeten", "marsch"),
        ("pt", "cagaram", "mataram", "coco"),
    ],
)
def test_the_bot_keeps_from_every_form_of_a_listed_word(code, rude, grim, innocent):
    lexicon = load_lexicon(code)
    assert rude in lexicon
    assert lexicon.is_offensive(rude)
    assert grim in lexicon
    assert not lexicon.may_bring_up(grim)
    assert innocent in lexicon.familiar()
