import pytest

from games.wow import game
from games.wow.cards import STANDARD_DECKS
from games.wow.lesson import Gem, Lesson, example, lesson
from games.wow.state import Options, Player
from games.wow.view import view
from tests.games.wow.rounds import LEXICON, act, begin, computer, reveal, time_up


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("s t", ("winter", "wallpaper")),
        ("w r", ("novel", "numerical")),
        ("s 3", ("web", "wig")),
        ("w 3", ("net", "nut")),
        ("s 4", ("wave", "wolf")),
        ("w 4", ("nest", "note")),
    ],
)
def test_the_example_is_of_the_same_kind_and_is_right(cards, words):
    shown = example(begin(cards=cards), LEXICON)
    assert shown.words == words
    state = reveal(begin("ann", cards=f"{shown.flip.first} {shown.flip.last}"), ann=" ".join(words))
    assert state.total("ann") == (2 if shown.flip.length else 3)


def test_no_example_is_better_than_one_that_is_an_answer():
    assert example(begin(cards="nw 3"), LEXICON) is None


def test_missed_words_fit_and_are_fit_to_show():
    state = game.start(Options(48, advanced=True), [computer("hard")], None, STANDARD_DECKS, 1, LEXICON)
    while not state.over:
        state = time_up(state)
        taught, judge = lesson(state, LEXICON), state.judge(LEXICON)
        assert set(taught.missed) <= set(judge.familiar()) - {reading.word for reading in state.readings}
        assert not any(map(LEXICON.is_offensive, (*taught.missed, taught.gem.word)))
        state = time_up(state)


def test_the_good_words_that_nobody_found_score_two():
    taught = lesson(reveal(begin(), ann="start"), LEXICON)
    assert [len(word) >= 9 for word in taught.missed] == [True, True, True]


def test_a_word_found_in_any_spelling_or_on_appeal_is_not_missed():
    state = begin("ann bob", cards="o 4")
    everything = " ".join(state.judge(LEXICON).familiar())
    assert lesson(reveal(state, ann=everything), LEXICON).missed == ()
    state = reveal(begin("ann bob"))
    word = lesson(state, LEXICON).missed[0]
    slip = word[:-1] + "tt"
    state = act(reveal(begin("ann bob"), ann=slip), game.Lodge("ann", slip, word), game.Vote("bob", True))
    assert word not in lesson(state, LEXICON).missed


def test_the_word_of_the_round_is_a_persons_best():
    state = reveal(begin([Player("ann"), Player("bob"), computer("hard")]), ann="start", bob="stoat sweet")
    assert lesson(state, LEXICON).gem == Gem("stoat", LEXICON.define("stoat"), "bob")


def test_a_rude_word_scores_but_is_never_the_word_of_the_round():
    state = reveal(begin("ann", cards="b t"), ann="bullshit")
    assert (state.total("ann"), lesson(state, LEXICON).gem.player) == (1, None)


def test_a_meaning_that_describes_a_person_is_not_put_beside_a_name():
    state = reveal(begin("ann", cards="s t"), ann="sycophant start")
    assert lesson(state, LEXICON).gem.word == "start"


def test_cards_with_no_words_teach_nothing():
    assert lesson(reveal(begin(cards="x q")), LEXICON) == Lesson(0, (), None)


def test_there_is_no_lesson_while_the_round_is_open():
    assert view(begin(), None, LEXICON).lesson is None
