"""Slurs and their disguises. The slurs come from the shipped list, so that this file holds none."""

import pytest

from games.words.lexicon import Flaw
from games.words.load import load_lexicon
from scripts.dictionary.curated import listed

LEXICON = load_lexicon()
SLURS = sorted(listed("slurs"))
LONG_SLURS = [slur for slur in SLURS if len(slur) >= 6]


def missed(texts):
    return [text for text in texts if text not in LEXICON and not LEXICON.hides_slur(text)]


def test_every_slur_is_refused_and_never_said():
    assert len(SLURS) > 100
    assert set(map(LEXICON.judge, SLURS)) == {Flaw.SLUR}
    assert all(map(LEXICON.is_offensive, SLURS))
    assert not any(LEXICON.is_offensive(LEXICON.nearest(slur + "e") or "") for slur in SLURS)


def test_a_slur_cannot_be_allowed():
    house = LEXICON.with_house_words([*SLURS, *(slur + slur[-1] * 2 for slur in SLURS)], [])
    assert house.words() == LEXICON.words()


def test_swearing_is_accepted_but_never_said():
    assert "shit" in LEXICON
    assert LEXICON.is_offensive("shit")
    assert not LEXICON.hides_slur("shit")


@pytest.mark.parametrize("frame", ["{}", "{}'s", "big-{}", "{}99", "the {} king", "xx_{}_xx", "{}!"])
def test_a_slur_is_found_among_other_things(frame):
    assert missed(frame.format(slur) for slur in SLURS) == []


@pytest.mark.parametrize(
    "disguise",
    [
        ".".join,
        " ".join,
        lambda slur: slur.replace("i", "1", 1).replace("e", "3", 1).replace("o", "0", 1),
        lambda slur: slur.replace("a", "а").replace("o", "о"),
        lambda slur: slur[:2] + slur[1] * 5 + slur[2:],
    ],
)
def test_a_disguised_slur_is_found(disguise):
    assert missed(disguise(slur) for slur in SLURS if len(slur) > 3) == []


def test_a_long_slur_is_found_when_split_or_run_into_a_word():
    assert missed(f"{slur[:3]}-{slur[3:]}" for slur in LONG_SLURS) == []
    assert missed(f"dirty{slur}" for slur in LONG_SLURS) == []


@pytest.mark.parametrize(
    "text",
    [
        *("snigger", "snigger99", "spice's", "raccoon", "honky-tonk", "mustardd", "woop", "480", ""),
        *("nigel", "nigeria", "pakistan", "scunthorpe", "van dyke", "jaap", "yi d.", "sam bo", "twiggers"),
    ],
)
def test_innocent_text_is_left_alone(text):
    assert not LEXICON.hides_slur(text)


def test_no_listed_name_hides_a_slur():
    assert list(filter(LEXICON.hides_slur, sorted(LEXICON.names)[::10])) == []
