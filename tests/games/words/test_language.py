"""Each pack in the checkout: how it is typed, and that every game can be dealt from it."""

from random import Random

import pytest

from games import woker, wrummy
from games.woker.weekly import challenge_hands, pick_words
from games.words.language import installed
from games.words.load import load_lexicon
from games.wow.cards import decks_of
from games.wow.deal import ENOUGH_WORDS, deal
from games.wow.judge import Judge
from games.wow.lesson import examples

each_language = pytest.mark.parametrize("code", installed())


@pytest.mark.parametrize(
    ("code", "typed", "entries"),
    [
        ("en", "año schön café", ("ano", "schon", "cafe")),
        ("es", "año AÑO an\u0303o AN\u0303O ano", ("año", "año", "año", "año", "ano")),
        ("es", "¿Canción? ¡pingüino!", ("cancion", "pinguino")),
        ("fr", "Cœur français ÉTÉ", ("coeur", "francais", "ete")),
        ("pt", "ação pôr", ("acao", "por")),
        ("de", "schön schoen scho\u0308n schon", ("schön", "schön", "schön", "schon")),
        ("de", "Straße STRAẞE Fuesse Poet Quelle", ("strasse", "strasse", "füsse", "poet", "quelle")),
        ("de", "zurueckzufuehren Feuerloescher xaey", ("zurückzuführen", "feuerlöscher", "xaey")),
    ],
)
def test_typing(code, typed, entries):
    assert load_lexicon(code).entries(typed) == entries


def test_house_words_are_read_in_each_languages_letters():
    spanish = load_lexicon("es").with_house_words(["Ñandúx"], ["AÑO"])
    assert [word in spanish for word in ("ñandux", "año", "ano")] == [True, False, True]
    assert "nandux" in load_lexicon().with_house_words(["Ñandúx"], [])


def test_the_solver_follows_house_words():
    def best(cards, allow=(), block=()):
        lexicon = load_lexicon("es").with_house_words(allow, block)
        options = woker.Options(deck=woker.deck_of(lexicon.language))
        return [word.word for word in woker.solve(cards, lexicon, options).words]

    assert best("oñin") == ["niño"]
    assert "niño" not in best("oñin", block=["niño"])
    assert best("ñzx", allow=["xñz"]) == ["xñz"]


@each_language
def test_every_wow_round_has_enough_words(code):
    lexicon = load_lexicon(code)
    decks = decks_of(lexicon.language)

    def count(flip):
        return len(Judge(lexicon, flip).familiar())

    for seed in range(20):
        assert min(map(count, deal(decks, 16, Random(seed), count))) >= ENOUGH_WORDS


@each_language
def test_the_examples_are_good_words(code):
    lexicon = load_lexicon(code)
    for shown in examples(lexicon):
        worth = [verdict.points for verdict in Judge(lexicon, shown.flip).verdicts(shown.words, {})]
        assert worth == [1, 1 if shown.flip.length else 2]
    options = woker.Options(deck=woker.deck_of(lexicon.language))
    for made in map(str.split, (lexicon.language.woker.example, lexicon.language.woker.junior_example)):
        assert woker.score("".join(made), made, lexicon, options).every_card


@each_language
def test_each_weekly_hand_can_spell_a_word_of_the_week(code):
    lexicon = load_lexicon(code)
    options = woker.Options(deck=woker.deck_of(lexicon.language))
    words = pick_words(1, lexicon, deck=options.deck)
    for hand in challenge_hands(1, words, options.deck):
        assert woker.score(hand, words, lexicon, options).words


@each_language
@pytest.mark.parametrize("expert", [False, True])
def test_a_wrummy_deal_is_won_by_its_proof(code, expert):
    lexicon = load_lexicon(code)
    state = wrummy.deal(1, expert, wrummy.deck_of(lexicon.language), lexicon)
    for line in state.proof:
        state = wrummy.apply(state, wrummy.parse(line, lexicon), lexicon)
    assert state.status is wrummy.Status.WON
