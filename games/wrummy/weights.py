"""How much trouble each card is, by which the solvers guess how near a board is to a win.

A language may give figures that were tuned by solving shuffles. Otherwise they follow from how many of its
short familiar words can take each letter, and how likely those words' other cards are to be in reach.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from math import prod

from msgspec.structs import replace

from games.words.language import WrummyWeights
from games.words.lexicon import Lexicon
from games.words.load import load_lexicon
from games.words.typed import plain
from games.wrummy.deck import DECK_SIZE, WILD, deck_of
from games.wrummy.vocabulary import two_letter_words

_LONGEST = 5  # Longer words are seldom in reach.
_IN_REACH = 1.5  # About how many cards there are to choose each letter from, late in a game.
_EASIEST, _SCARCE, _AWKWARD = 6.3, 1.25, 0.1  # On the scale of a letter's ease.


def weights_of(lexicon: Lexicon) -> WrummyWeights:
    """Each table has a figure for every card, one card to a key. House words make no difference."""
    return _weights(load_lexicon(lexicon.language.code))


@cache
def _weights(lexicon: Lexicon) -> WrummyWeights:
    given = lexicon.language.wrummy.weights or _derived(lexicon)

    def by_card(table: Mapping[str, int]) -> dict[str, int]:
        blank = dict.fromkeys(lexicon.letters + WILD, 0)
        return blank | {card: figure for cards, figure in table.items() for card in cards}

    tables = ("hardness", "poor_start", "expert_hardness", "expert_poor_start")
    return replace(given, **{name: by_card(getattr(given, name)) for name in tables})


def _derived(lexicon: Lexicon) -> WrummyWeights:
    """The curves follow English's tuned figures. The rest was tuned on Spanish, German and Portuguese."""
    cards = Counter(deck_of(lexicon.language).cards)
    ease, as_first = dict.fromkeys(lexicon.letters, 0.001), dict.fromkeys(lexicon.letters, 0.0)
    for word in (*two_letter_words(lexicon), *(w for w in lexicon.familiar() if 2 < len(w) <= _LONGEST)):
        chances = [_IN_REACH * cards[letter] / DECK_SIZE for letter in word]
        for at, letter in enumerate(word):
            (ease if at else as_first)[letter] += prod(chances[:at] + chances[at + 1 :]) / 2
    most = max(ease.values())
    ease = {card: _EASIEST * figure / most for card, figure in ease.items()}
    vowels = "".join(letter for letter in lexicon.letters if plain(letter) in "aeiou")
    return WrummyWeights(
        hardness={card: round(min(120, 18 * figure**-1.1)) for card, figure in ease.items()}
        | dict.fromkeys(vowels, 2),
        poor_start={card: round(max(1, 4 - figure)) for card, figure in as_first.items()},
        expert_hardness={card: round(min(200, 5 + 35 * figure**-0.7)) for card, figure in ease.items()}
        | {WILD: 6},
        expert_poor_start={card: round(6 - 4 * figure) for card, figure in as_first.items()},
        scarce="".join(card for card, figure in ease.items() if figure < _SCARCE),
        awkward="".join(card for card, figure in ease.items() if figure < _AWKWARD),
        vowels=vowels,
        spare_vowel=40,
        endgame_width=6,
        column_vowel=1.5,
        vowel_share=sum(cards[card] for card in vowels + WILD) / DECK_SIZE + 0.02,
    )
