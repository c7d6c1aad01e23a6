import pytest

from games.wow.cards import Flip
from games.wow.judge import Judge
from tests.games.wow.rounds import LEXICON


def verdicts(cards, entries, lexicon=LEXICON, **options):
    judged = Judge(lexicon, Flip(*cards.split()), **options).verdicts(entries.split(), {})
    return [verdict.fault or verdict.points for verdict in judged]


@pytest.mark.parametrize(
    ("cards", "entry", "expected"),
    [
        ("s t", "start", 1),
        ("s t", "straight", 1),
        ("s t", "statement", 2),
        ("s t", "superintendent", 2),
        ("s t", "salt", "must have 5 letters or more"),
        ("s t", "treat", "must start with S"),
        ("s t", "stars", "must end with T"),
        ("s t", "sxxxt", "not in the dictionary"),
        ("s kop", "stack", 1),
        ("s kop", "studio", 1),
        ("s kop", "scholarship", 2),
        ("s kop", "start", "must end with K, O or P"),
        ("kw r", "water", 1),
        ("kw r", "later", "must start with K or W"),
        ("s 3", "sun", 1),
        ("s 3", "salt", "must have exactly 3 letters"),
        ("s 4", "salt", 1),
        ("s 4", "sun", "must have exactly 4 letters"),
        ("s 4", "statement", "must have exactly 4 letters"),
        ("p s", "paris", "a name"),
        ("x y", "x-ray", "not plain letters"),
        ("d t", "don't", "not plain letters"),
        ("m 3", "mph", "an abbreviation"),
        ("t 4", "tion", "only part of a word"),
        ("s e", "selfie", 1),
        ("s i", "sushi", 1),
        ("f h", "forsooth", 1),
        ("g a", "gonna", 1),
        ("c r", "color", 1),
        ("o 4", "odor", 1),
        ("o 4", "odour", "must have exactly 4 letters"),
        ("n r", "neighbor", 1),
        ("n r", "neighbour", 2),
    ],
)
def test_fit_and_points(cards, entry, expected):
    assert verdicts(cards, entry) == [expected]


def test_of_two_spellings_on_one_list_the_better_stands():
    assert verdicts("n r", "neighbor neighbour") == ["already on your list, in another spelling", 2]
    assert verdicts("f r", "flavour flavor") == [1, "already on your list, in another spelling"]


@pytest.mark.parametrize(
    ("cards", "entry", "advanced"),
    [
        ("r s", "rivers", "could be a plural"),
        ("r s", "rides", "could be a plural"),
        ("b s", "boxes", "could be a plural"),
        ("t d", "tired", "could be a past tense"),
        ("g s", "glass", 1),
        ("a s", "always", 1),
        ("s d", "speed", 1),
        ("s d", "sacred", 1),
        ("b d", "build", 1),
        ("r 4", "runs", 1),
        ("u 4", "used", 1),
        ("s t", "slept", 1),
        ("c i", "cacti", 1),
    ],
)
def test_advanced_touches_only_the_s_and_d_cards(cards, entry, advanced):
    assert verdicts(cards, entry) == [1]
    assert verdicts(cards, entry, advanced=True) == [advanced]


@pytest.mark.parametrize(
    ("entry", "word", "points"),
    [
        ("statment", "statement", 2),
        ("stattement", "statement", 2),
        ("statemant", "statement", 2),
        ("statemnet", "statement", 2),
        ("statemen", "statement", 2),
        ("statmnt", "statmnt", 0),  # Two slips.
        ("shxrt", "shxrt", 0),  # Short, or shirt.
        ("stare", "stare", 0),  # A word, so no slip.
    ],
)
def test_lenient_takes_one_slip_from_exactly_one_familiar_word(entry, word, points):
    (verdict,) = Judge(LEXICON, Flip("s", "t"), lenient=True).verdicts([entry], {})
    assert (verdict.word, verdict.points) == (word, points)


def test_strict_takes_no_slip():
    assert verdicts("s t", "statment") == ["not in the dictionary"]


def test_a_slip_does_not_double_a_word_or_get_past_advanced():
    assert verdicts("s t", "statement statment", lenient=True)[1].startswith("already on your list")
    assert verdicts("e s", "elephnts", lenient=True) == [2]
    assert verdicts("e s", "elephnts", lenient=True, advanced=True) == ["not in the dictionary"]


def test_a_slur_scores_nothing_even_when_lenient():
    assert verdicts("f t", "faggot", lenient=True) == ["a slur"]


def test_house_words():
    house = LEXICON.with_house_words(["snorfblat"], ["start"])
    assert verdicts("s t", "snorfblat start", house) == [2, "not allowed here"]
    assert "start" not in Judge(house, Flip("s", "t")).familiar()


def test_lenient_spelling_stops_mending_entries_that_do_not_fit_once_five_have_failed():
    strays = "sqqqa sqqqb sqqqc sqqqd"
    assert verdicts("s t", f"{strays} table sporx", lenient=True)[-1] == 1
    assert verdicts("s t", f"{strays} sqqqe sporx statment", lenient=True)[-2:] == ["must end with T", 2]
