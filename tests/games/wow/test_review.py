from games.wow.cards import Flip
from games.wow.judge import Judge
from games.wow.review import review


def test_a_review_counts_familiar_words_once_whatever_their_spelling(lexicon):
    judge = Judge(lexicon, Flip("f", "r"), lenient=True)
    nothing, some = review(judge, []), review(judge, ["flavour", "flavor", "fathr", "fxxxr", "start"])
    assert (nothing.found, len(nothing.missed)) == (0, nothing.familiar)
    assert (some.found, some.familiar) == (2, nothing.familiar)
    assert {"flavor", "flavour", "father"}.isdisjoint(some.missed)
