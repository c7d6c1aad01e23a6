"""Words of the Week: the five words, and the challenge hands that go with them.

Everything here follows from its seed. The challenge's seed must be secret, long (128 bits will do) and
not the one that chose the words. A hand is played with `start_given`.
"""

import re
from collections.abc import Collection, Sequence
from random import Random

from games.common import Refusal
from games.woker.deck import HAND_SIZE, JOKER, STANDARD_DECK, Deck, lacking, remove
from games.woker.options import STANDARD
from games.woker.scoring import WOKER, objection
from games.words.lexicon import Lexicon

WORDS_A_WEEK = 5
_LENGTHS = range(4, 8)
_LEVEL = 20  # Common enough that nobody loses a challenge hand for not knowing its word.
_INFLECTED = re.compile(r"([^s]s|ed|ing|est|ier)$")  # There are words to spare, so spelling will do.


def pick_words(
    seed: int, lexicon: Lexicon, avoid: Collection[str] = (), deck: Deck = STANDARD_DECK
) -> tuple[str, ...]:
    """Five familiar words fit for an office, each with a meaning if the dictionary has meanings."""
    favourites, unsuitable = set(lexicon.language.woker.favourites.split()), lexicon.language.woker.unsuitable
    candidates = [word for word in lexicon.familiar(_LEVEL) if len(word) in _LENGTHS]
    Random(f"{seed} words").shuffle(candidates)
    candidates.sort(key=lambda word: word not in favourites)  # The rest are for an unusual deck.
    cards, barred = deck.cards, {lexicon.key(word) for word in (*avoid, *unsuitable.split())}
    picked: list[str] = []
    for word in candidates:
        if lexicon.key(word) in barred or lacking(cards, word):
            continue
        if lexicon.knows_inflections and _INFLECTED.search(word):
            continue
        if lexicon.define(word) or not lexicon.has_meanings:
            picked.append(word)
            barred.add(lexicon.key(word))
        if len(picked) == WORDS_A_WEEK:
            return tuple(picked)
    raise Refusal("This deck cannot spell five familiar words that have not been used lately.")


def check_words(words: Sequence[str], lexicon: Lexicon, deck: Deck = STANDARD_DECK) -> tuple[str, ...]:
    """A moderator's own words, as `entries` read them. No refusal repeats a rude one."""
    if len(words) != WORDS_A_WEEK or len(set(words)) != WORDS_A_WEEK:
        raise Refusal("Give five different words.")
    for number, word in enumerate(words, 1):
        if reason := _unfit(number, word, lexicon, deck):
            raise Refusal(reason)
    return tuple(words)


def still_fit(words: Sequence[str], lexicon: Lexicon, deck: Deck = STANDARD_DECK) -> tuple[str, ...]:
    """Those of a moderator's words that the dictionary and the deck, which may have changed since, allow."""
    return tuple(word for number, word in enumerate(words, 1) if not _unfit(number, word, lexicon, deck))


def challenge_hands(secret: int, words: Sequence[str], deck: Deck = STANDARD_DECK) -> tuple[str, ...]:
    """A hand of nine cards that can spell each word. Neither their order nor the cards' says which."""
    random = Random(f"{secret} hands")
    hands = []
    for word in random.sample(words, len(words)):
        needed = _cards_for(word, deck)
        cards = needed + deck.shuffled(random, needed)[: HAND_SIZE - len(needed)]
        hands.append(_scrambled(cards, word, random))
    return tuple(hands)


def challenge_order(secret: int, player: str) -> tuple[int, ...]:
    """The order in which one player gets the hands, as places in `challenge_hands`."""
    return tuple(Random(f"{secret} order {player}").sample(range(WORDS_A_WEEK), WORDS_A_WEEK))


def practice_hand(seed: int, deck: Deck = STANDARD_DECK) -> str:
    return deck.shuffled(Random(f"{seed} practice"))[:HAND_SIZE]


def _unfit(number: int, word: str, lexicon: Lexicon, deck: Deck) -> str | None:
    """Why the word with this number in a list cannot be a word of the week."""
    if lexicon.is_offensive(word) or lexicon.hides_slur(word):
        return f"Word {number} could offend, so it cannot be a word of the week."
    if reason := objection(word, lexicon, STANDARD):
        return f"Word {number} is {reason}."
    if word == WOKER:
        return "WOKER scores double already."
    if len(word) > HAND_SIZE:
        return f"{word.upper()} is too long for a hand of {HAND_SIZE} cards."
    return f"The deck cannot spell {word.upper()}." if lacking(deck.cards, _cards_for(word, deck)) else None


def _cards_for(word: str, deck: Deck) -> str:
    """The word's letters, with a joker for each that the deck has too few of."""
    short = lacking(deck.cards, word)
    return remove(word, short) + JOKER * len(short)


def _scrambled(cards: str, word: str, random: Random) -> str:
    """The cards in an order that does not lay the word out, if there is one."""
    orders = ["".join(random.sample(cards, len(cards))) for _ in range(10)]
    return min(orders, key=lambda order: word in order)
