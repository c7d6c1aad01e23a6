"""A sixth language, made of data alone: the commonest English words, with ø (also typed oe) for each k."""

import pytest

from games.words.language import language
from games.words.load import load_lexicon
from scripts.dictionary.writing import write_tables

LETTERS = "abcdefghijlmnopqrstuvwxyzø"
_MANIFEST = """
name = "Zembla"
own_name = "Zémblan"
two_letter_words = "{twos}"
typed_as = {{ "ø" = "oe" }}
wow = {{ first_cards = ["S"], last_cards = ["Ø"] }}
woker = {{ cards = {cards} }}
[wrummy]
green = {{ E = 12, A = 9, I = 8, O = 8, N = 6, R = 6, T = 6, L = 5, S = 5, U = 4 }}
orange = {{ D = 6, C = 3, G = 3, H = 3, M = 4, P = 4, Y = 3, B = 2, F = 2, W = 2 }}
blue = {{ "Ø" = 3 }}
"""


@pytest.fixture(scope="session")
def _site_packages(tmp_path_factory):
    site, english = tmp_path_factory.mktemp("site"), language()
    folder = site / "wordparlor_languages" / "zz"
    folder.mkdir(parents=True)
    twos = english.two_letter_words.replace("k", "ø").split()
    words = [word.replace("k", "ø") for word in load_lexicon().familiar(20)]
    sets = {"slurs": {"snørø"}, "offensive": {"stinø"}}
    levels = dict.fromkeys([*words, *twos, "stinø", "shoe", "shø"], 10)
    write_tables(folder, LETTERS, levels, sets, {"written": {"speaø": "spéaø"}}, {})
    cards = [card.replace("K", "Ø") for card in english.woker.cards]
    (folder / "language.toml").write_text(_MANIFEST.format(twos=" ".join(twos), cards=cards), "utf-8")
    return site


@pytest.fixture
def made_up(_site_packages, monkeypatch):
    """Installs the pack, as `zz`, and gives its lexicon."""
    monkeypatch.syspath_prepend(_site_packages)
    return load_lexicon("zz")
