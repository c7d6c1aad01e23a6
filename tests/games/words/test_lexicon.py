"""The shipped dictionary's verdicts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.words.lexicon import Flaw
from games.words.load import load_lexicon

LEXICON = load_lexicon()
TWO_LETTERS = """
aa ab ad ae ag ah ai al am an ar as at aw ax ay ba be bi bo by da de di do ed ef eh el em en er es et ex fa fe
fi gi go ha he hi hm ho id if in is it jo ka ki la li lo ma me mi mm mo mu my na ne no nu od oe of oh oi om on
op or os ow ox oy pa pe pi qi re sh si so ta ti to uh um un up us ut we wo xi xu ya ye yo za ok ew
"""


def each(words):
    return pytest.mark.parametrize("word", words.split())


@each(
    "street colour cafe app tech maths frisbee ably gamy dickens yeet vlog bestie "
    "thou forsooth sushi china turkey rose"
)
def test_everyday_slang_archaic_and_borrowed_words_are_accepted(word):
    assert word in LEXICON
    assert LEXICON.judge(word) is None


@pytest.mark.parametrize(
    ("flaw", "entries"),
    [
        (Flaw.NOT_LETTERS, ["don't", "x-ray", "u.s.a", "b4", "", "кот", "Cat"]),
        (Flaw.NAME, ["paris", "sarah", "london", "texas", "kyle", "spiderman", "kelly", "canadas", "gucci"]),
        (Flaw.ABBREVIATION, ["mph", "nasa", "csch", "dkl", "xiv", "tbh"]),
        (Flaw.AFFIX, ["tion", "ing", "pre", "ment", "ous", "helio", "octa", "ule", "immuno"]),
        (Flaw.UNKNOWN, ["aswell", "thankyou", "recieve", "catched", "qzx"]),
        (Flaw.TOO_SHORT, ["a", "i", "x"]),
    ],
)
def test_a_refusal_gives_its_reason(flaw, entries):
    assert {entry: LEXICON.judge(entry) for entry in entries} == dict.fromkeys(entries, flaw)


def test_the_short_words_are_exactly_those_of_the_rules():
    assert {word for word in LEXICON.words() if len(word) <= 2} == set(TWO_LETTERS.split())


def test_the_word_list_is_sorted_and_agrees_with_the_judge():
    words = LEXICON.words()
    assert words == sorted(set(words))
    assert not any(map(LEXICON.judge, words))
    assert set("".join(words)) == set("abcdefghijklmnopqrstuvwxyz")


def test_names_and_abbreviations_are_refused_as_such():
    assert set(map(LEXICON.judge, LEXICON.names)) == {Flaw.NAME}
    assert set(map(LEXICON.judge, LEXICON.abbreviations)) == {Flaw.ABBREVIATION}


@each(
    "flavor/flavour flavored/flavoured organize/organise center/centre traveling/travelling gray/grey "
    "grayest/greyest jailed/gaoled anemia/anaemia defense/defence catalog/catalogue yogurt/yoghurt/yogourt "
    "donuts/doughnuts judgment/judgement aluminum/aluminium pajamas/pyjamas "
    "smoky/smokey echos/echoes paycheck/paycheque shtick/schtick lightsaber/lightsabre unmold/unmould"
)
def test_spellings_of_one_word_share_a_key(word):
    spellings = word.split("/")
    assert all(spelling in LEXICON for spelling in spellings)
    assert len(set(map(LEXICON.key, spellings))) == 1


@each(
    "check/cheque checks/cheques tire/tyre curb/kerb story/storey draft/draught concertize/concretize "
    "four/for morning/mourning filled/filed timber/timbre ensure/insure clenched/clinched color/colors "
    "holey/holy probeable/probable"
)
def test_different_words_stay_apart(word):
    one, other = word.split("/")
    assert LEXICON.key(one) != LEXICON.key(other)


def test_a_key_is_a_word_and_its_own_key():
    keys = set(map(LEXICON.key, LEXICON.words()))
    assert all(key in LEXICON and LEXICON.key(key) == key for key in keys)


@each("runs cats boxes flies wolves analyses scissors apps")
def test_plurals(word):
    assert LEXICON.is_plural(word)


@each("glass always seems famous chaos news his bonus this children cat")
def test_not_plurals(word):
    assert not LEXICON.is_plural(word)


@each("tired walked stopped carried agreed texted panicked")
def test_past_tenses(word):
    assert LEXICON.is_past(word)


@each("speed sacred hundred naked feed red talented unaided ran")
def test_not_past_tenses(word):
    assert not LEXICON.is_past(word)


def test_familiar_levels_nest_and_are_fit_to_say():
    levels = [LEXICON.familiar(level) for level in (10, 20, 35, 50)]
    assert set(levels[0]) < set(levels[1]) < set(levels[2]) < set(levels[3])
    assert LEXICON.familiar() is levels[2]
    assert list(levels[3]) == sorted(levels[3])
    assert not any(map(LEXICON.is_offensive, levels[3]))


@each("carefullest bewaring vasts automobiled hes qi")
def test_strained_words_are_accepted_but_not_familiar(word):
    assert word in LEXICON
    assert LEXICON.level(word) > 35


def test_levels():
    assert (LEXICON.level("house"), LEXICON.level("qzx")) == (10, 99)


@pytest.mark.parametrize(
    ("word", "part"),
    [
        ("cat", "purrs"),
        ("cats", "purrs"),
        ("mice", "rodent"),
        ("hopping", "jump"),
        ("hoped", "want"),
        ("colours", "red"),
    ],
)
def test_meanings_are_found_through_stems(word, part):
    assert part in LEXICON.define(word)


@pytest.mark.parametrize(
    ("word", "part"),
    [
        *(("whale", "sea mammal"), ("whaling", "hunt"), ("tuna", "fish"), ("escalator", "stairway")),
        *(("his", "belonging"), ("singing", "voice"), ("building", "roof"), ("cans", "container")),
    ],
)
def test_a_meaning_is_the_everyday_one(word, part):
    assert part in LEXICON.define(word)


def test_there_is_no_meaning_for_a_non_word_or_a_rude_one():
    assert [LEXICON.define(word) for word in ("qzx", "paris", "shit")] == [None] * 3


def test_meanings_are_short_and_fit_to_say():
    meanings = set(filter(None, map(LEXICON.define, LEXICON.familiar(50))))
    assert max(map(len, meanings)) <= 150
    assert [meaning for meaning in meanings if meaning.endswith(("...", " of the", " or", " and"))] == []
    said = {word.strip(".,;()'") for meaning in meanings for word in meaning.lower().split()}
    assert not any(map(LEXICON.is_offensive, said))


def test_house_words_change_a_copy():
    house = LEXICON.with_house_words(["zorble", "zorbles", "paris", "x-ray", "cat"], ["dog", "london"])
    assert [house.judge(word) for word in ("zorble", "paris", "dog", "london", "x-ray")] == [
        None,
        None,
        Flaw.BLOCKED,
        Flaw.BLOCKED,
        Flaw.NOT_LETTERS,
    ]
    assert house.words() == sorted({*LEXICON.words(), "zorble", "zorbles", "paris"} - {"dog"})
    assert "dog" not in house.familiar()
    assert house.names.isdisjoint({"paris", "london"})
    assert house.is_plural("zorbles")
    assert "dog" in LEXICON
    assert "zorble" not in LEXICON


def test_house_words_add_up_and_blocking_wins():
    house = LEXICON.with_house_words(["zorble", "blick"], []).with_house_words(["dog"], ["blick", "dog"])
    assert [word in house for word in ("zorble", "blick", "dog")] == [True, False, False]


@given(st.text(max_size=60))
def test_any_text_gets_an_answer(text):
    assert (LEXICON.judge(text) is None) == (text in LEXICON)
    assert not (text in LEXICON and LEXICON.hides_slur(text))
    assert LEXICON.define(text) is None or text in LEXICON
    assert not (LEXICON.is_plural(text) and LEXICON.is_past(text))


def test_everyday_mode_refuses_rare_words_but_not_house_words():
    everyday = LEXICON.everyday
    assert [everyday.judge(word) for word in ("jivy", "luv", "jolly", "selfie")] == [
        Flaw.RARE,
        Flaw.RARE,
        None,
        None,
    ]
    assert "jivy" in LEXICON.with_house_words(["jivy"], []).everyday.words()
    assert everyday.nearest("jivy") not in (None, "jivy")


@pytest.mark.parametrize("word", ["blockable", "guar", "prelim", "lima"])
def test_derived_words_and_words_that_look_like_names_or_abbreviations_count(word):
    assert LEXICON.judge(word) is None


@pytest.mark.parametrize("word", ["laughier", "scribbliest", "mineowners", "pipedreams"])
def test_rare_words_have_their_comparatives_and_plurals(word):
    assert LEXICON.judge(word) is None


@pytest.mark.parametrize("entry", ["monthliest", "twentier", "earthwolfs", "situationallies"])
def test_those_forms_are_not_made_from_words_that_only_look_fit(entry):
    assert LEXICON.judge(entry) is Flaw.UNKNOWN


@pytest.mark.parametrize("typo", ["thir", "gues", "goup", "pilow", "teached"])
def test_a_typo_does_not_pass_as_a_rare_word(typo):
    assert LEXICON.judge(typo) is Flaw.UNKNOWN


def test_a_very_rare_word_has_a_likelier_one_and_a_common_word_has_none():
    assert LEXICON.likelier("sprent", ["spent", "start"]) == "spent"
    assert LEXICON.likelier("sprent") in LEXICON.familiar()
    assert LEXICON.likelier("sprint") is None


@pytest.mark.parametrize(
    ("typed", "meant"), [("ladys", "ladies"), ("buyed", "bought"), ("ackward", "awkward")]
)
def test_the_nearest_word_knows_irregular_forms_and_sounds(typed, meant):
    assert LEXICON.nearest(typed) == meant


@pytest.mark.parametrize("word", ["terrorist", "dementia", "homophobic", "diarrhoea", "miscarriages"])
def test_a_grim_word_counts_and_is_explained_but_never_brought_up(word):
    assert word in LEXICON and LEXICON.define(word)
    assert word not in LEXICON.familiar() and LEXICON.clear_meaning(word) is None


def test_newer_words_are_familiar():
    assert {"online", "laptop", "vegan", "grandpa"} <= set(LEXICON.familiar())


@pytest.mark.parametrize(("word", "part"), [("emu", "bird"), ("dolphin", "whale"), ("briskly", "quick")])
def test_a_meaning_is_the_everyday_one_and_does_not_just_point_to_the_root(word, part):
    assert part in LEXICON.define(word)
