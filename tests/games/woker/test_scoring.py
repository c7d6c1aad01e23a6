import pytest

from games.common import Refusal
from games.woker import Options, Refused, Variant, score
from games.woker.scoring import COMMUNITY_ONLY, NOT_IN_CARDS, RUDE, TOO_SHORT
from games.words.lexicon import Flaw

BETTING = Options(betting=True)
JUNIOR = Options(Variant.JUNIOR_6)


def words(play):
    return sorted(word.word for word in play.words)


@pytest.mark.parametrize(
    ("cards", "sent", "weekly", "tally"),
    [
        ("wokertans", "woker ants", (), 28),
        ("planetsqv", "planets", (), 1),
        ("planetsox", "planets ox", (), 19),
        ("cat?zqvii", "cat", (), -12),
        ("planetsox", "planets ox", ("planets",), 27),
        ("planetsox", "", (), -14),
        ("planetsox", "planet sox", (), 14 + 2 + 2),
        ("painters", "painters", (), 9 + 4 + 2),
        ("relations", "relations", (), 9 + 5 + 2),
        ("wok?rtans", "woker ants", (), 28 + 4 + 2),
    ],
)
def test_tally(lexicon, cards, sent, weekly, tally):
    assert score(cards, sent.split(), lexicon, weekly=weekly).score == tally


def test_the_receipt_adds_up(lexicon):
    play = score("planetsqv", ["planets"], lexicon, weekly=["planets"])
    (word,) = play.words
    assert (word.points, word.doubled, word.bonus) == (8, True, 3)
    assert (play.unused, play.penalty, play.every_card, play.score) == ("qv", 10, 0, 9)


def test_a_joker_replaces_the_cheapest_letter(lexicon):
    assert score("cat?zqvii", ["cat"], lexicon).words[0].cards in ("c?t", "ca?")


def test_a_joker_goes_to_the_doubled_word(lexicon):
    play = score("wokerat?", ["at", "woker"], lexicon)
    assert {word.word: "?" in word.cards for word in play.words} == {"woker": True, "at": False}


def test_the_best_combination_of_all_that_was_sent(lexicon):
    play = score("catsdogqv", ["cat", "dog", "cats"], lexicon)
    assert (words(play), play.spare, play.refused) == (["cats", "dog"], ("cat",), ())


def test_a_word_is_made_as_often_as_it_is_typed_and_the_cards_allow(lexicon):
    made = [len(score("catcatqvz", ["cat"] * times, lexicon).words) for times in (1, 2, 3)]
    assert made == [1, 2, 2]


@pytest.mark.parametrize("options", [BETTING, JUNIOR])
def test_bonuses_count_where_nothing_is_subtracted(lexicon, options):
    assert score("planetsqv", ["planets"], lexicon, options).score == 11
    assert score("planet", ["planet"], lexicon, options).score == 11


def test_woker_beats_every_other_hand_for_a_pot(lexicon):
    other = score("quizzed?x", ["quizzed", "ox"], lexicon, BETTING)
    woker = score("wokeriiii", ["woker"], lexicon, BETTING)
    assert woker.score == 22 < other.score
    assert woker.rank > other.rank


def test_woker_is_chosen_over_a_higher_score_only_for_a_pot(lexicon):
    hand = ("homeworkz", ["homework", "woker"], lexicon)
    assert words(score(*hand, weekly=["homework"])) == ["homework"]
    assert words(score(*hand, BETTING, weekly=["homework"])) == ["woker"]


def test_a_holdem_word_needs_a_card_of_ones_own(lexicon):
    play = score("siiuu", ["camp", "scamp"], lexicon, community="camp")
    assert (words(play), play.refused) == (["scamp"], (Refused("camp", COMMUNITY_ONLY),))
    assert play.score == 8 - 4


@pytest.mark.parametrize("own", ["a", "?"])
def test_one_own_card_can_stand_in_for_a_community_card(lexicon, own):
    assert words(score(own + "iiuu", ["camp"], lexicon, community="camp")) == ["camp"]


def test_each_holdem_word_needs_its_own_card_and_community_cards_serve_once(lexicon):
    assert len(score("aiiuu", ["at", "at"], lexicon, community="atat").words) == 1
    assert len(score("ouqqz", ["to", "ut"], lexicon, community="tvvv").words) == 1


def test_each_refused_word_has_its_reason(lexicon):
    play = score("parismht?", ["a", "paris", "mph", "x-ray", "prsm", "zebra", "zebra"], lexicon)
    assert {refused.word: refused.reason for refused in play.refused} == {
        "a": TOO_SHORT,
        "paris": Flaw.NAME,
        "mph": Flaw.ABBREVIATION,
        "x-ray": Flaw.NOT_LETTERS,
        "prsm": Flaw.UNKNOWN,
        "zebra": NOT_IN_CARDS,
    }
    assert len(play.refused) == 6


def test_names_and_abbreviations_are_separate_options(lexicon):
    hand = ("londonmph", ["london", "mph"], lexicon)
    assert words(score(*hand, Options(names=True))) == ["london"]
    assert words(score(*hand, Options(abbreviations=True))) == ["mph"]
    blocked = lexicon.with_house_words([], ["london"])
    assert not score("london", ["london"], blocked, Options(names=True)).words


def test_junior_refuses_rude_words(lexicon):
    assert words(score("shitqv", ["shit"], lexicon)) == ["shit"]
    assert score("shitqv", ["shit"], lexicon, JUNIOR).refused == (Refused("shit", RUDE),)


@pytest.mark.parametrize(("cards", "community"), [("", ""), ("abcdefghij", ""), ("abcdef", "ghij")])
def test_a_hand_of_the_wrong_size_is_refused(lexicon, cards, community):
    with pytest.raises(Refusal, match="1 to 9 cards"):
        score(cards, [], lexicon, community=community)
