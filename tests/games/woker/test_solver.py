from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from games.woker import STANDARD_DECK, Options, Variant, parse_deck, score, solve

POINTS = STANDARD_DECK.points


def brute_force(cards, community, vocabulary, options, weekly):
    """The best (spelled WOKER for a pot, score), trying every word on every set of cards."""
    hand = cards + community
    letters, jokers = set(hand), hand.count("?")
    near = [word for word in vocabulary if len(word) <= len(hand) and len(set(word) - letters) <= jokers]
    held = Counter(hand)
    values = {}
    for word in near:
        if (Counter(word) - held).total() > jokers:
            continue
        usable = [place for place, card in enumerate(hand) if card in word + "?"]
        for places in combinations(usable, len(word)):
            laid = [hand[place] for place in places]
            if places[0] < len(cards) and all(
                laid.count(card) <= word.count(card) for card in laid if card != "?"
            ):
                points = sum(POINTS[card] for card in laid) * (2 if word in (*weekly, "woker") else 1)
                value = (options.betting and word == "woker", points + (len(word) - 4) * (len(word) >= 6))
                values[frozenset(places)] = max(value, values.get(frozenset(places), value))

    @cache
    def best(left):
        found = (0, -sum(POINTS[hand[place]] for place in left) * options.subtracts if left else 2)
        for places, (woker, points) in values.items():
            if places <= left:
                rest = best(left - places)
                found = max(found, (woker + rest[0], points + rest[1]))
        return found

    return best(frozenset(range(len(hand))))


@pytest.mark.parametrize("seed", range(100))
def test_the_solver_matches_brute_force(lexicon, seed):
    random = Random(seed)
    options = random.choice([Options(), Options(), Options(betting=True), Options(Variant.JUNIOR_9)])
    known = "?" * (seed % 5) + random.choice(["", "", "wokr", "tea"])
    hand = "".join(random.sample(known + STANDARD_DECK.shuffled(random, known)[: 9 - len(known)], 9))
    cards, community = (hand[:5], hand[5:]) if seed % 3 == 0 else (hand, "")
    weekly = random.choice([(), ("team", "rate", "notice", "work", "it")])
    play = solve(cards, lexicon, options, community=community, weekly=weekly, level=10)
    vocabulary = [word for word in (*lexicon.familiar(10), *weekly, "woker") if len(word) > 1]
    assert (play.rank != play.score and options.betting, play.score) == brute_force(
        cards, community, vocabulary, options, weekly
    )
    assert sorted("".join(word.cards for word in play.words) + play.unused) == sorted(hand)
    assert not play.refused


def test_the_solver_matches_brute_force_over_every_word(lexicon):
    vocabulary = [word for word in lexicon.words() if 2 <= len(word) <= 9]
    for cards in ("planetsqv", "cat?zqvii", "eeeiioouu", "jxqzvvwkk", "relations"):
        assert solve(cards, lexicon).score == brute_force(cards, "", vocabulary, Options(), ())[1]


def test_scoring_a_long_list_finds_the_solvers_play(lexicon):
    short = [word for word in lexicon.familiar(10) if len(word) <= 4]
    for cards in ("aeinrstlo", "eett?ahow", "qzv??eiou"):
        assert score(cards, short * 4, lexicon).score == solve(cards, lexicon, level=10, longest=4).score


def test_a_card_worth_nothing_is_still_laid_for_the_bonus(lexicon):
    options = Options(deck=parse_deck(["C 9 1", "A 9 1", "T 9 1", "S 9 0"]))
    assert solve("cats", lexicon, options).score == 3 + 2


def test_woker_is_always_known(lexicon):
    assert solve("woker", lexicon, level=10, longest=4).score == 24


def test_a_hand_with_no_word(lexicon):
    play = solve("qvvjj", lexicon)
    assert (play.words, play.score) == ((), -24)


def test_familiar_plays_are_polite_and_respect_blocked_words(lexicon):
    assert "fuck" not in [word.word for word in solve("fuck", lexicon, level=50).words]
    assert [word.word for word in solve("quiz", lexicon, level=35).words] == ["quiz"]
    assert not solve("quiz", lexicon.with_house_words([], ["quiz"]), level=10).every_card
