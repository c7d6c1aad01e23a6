"""The words that English makes freely from others, and that word lists only sample: blockable, loopily."""

import re
from collections.abc import Container, Iterator, Mapping

from games.words.lexicon import EVERYDAY, FAMILIAR
from games.words.stems import inflection_stems, s_stems, suffix_stems
from games.words.tables import NO_LEVEL
from scripts.dictionary.sources.wordnet import WordNet

_PREFIXES = (
    "anti",
    "co",
    "de",
    "inter",
    "mis",
    "multi",
    "non",
    "out",
    "over",
    "pre",
    "re",
    "sub",
    "un",
    "under",
)
_LEARNED = """
    bio counter cyber down eco electro geo hyper intra macro mega micro mid mini mono nano neo neuro
    photo poly post pro pseudo semi super tele trans tri ultra up
    """.split()  # noqa: SIM905
_NOUN_ENDING = re.compile(
    "....(ism|ist|ity|tion|ment|ology|ite|[^s]ide|oid|ol|ase|ator|i[sz]er|gram|graph|meter|scope)$"
)
_SUFFIXES = ("ed", "ing", "er", "est", "able", "ish", "ism", "ist", "ize", "ise", "ee", "ess")
_PLAIN_SUFFIXES = ("ness", "less", "like", "ful")
_NO_PLAIN_PLURAL = re.compile(
    "(s|ly|ier|ing|m[ae]n|fe?|like|wise|ward|ware|fish|foot|child|people|tooth|ouse|goose|craft|hood|ship)$"
)
_IZE = re.compile(r"(?<=...[^esr]i)z(?=(e[sd]?|ing|ations?)$)")  # Not as in seize, size or prize.


def suffixed(word: str, suffix: str) -> set[str]:
    """The regular ways to add a suffix."""
    if re.search("[^aeiou]y$", word) and suffix[0] != "i":
        return {word[:-1] + ("ies" if suffix == "s" else f"i{suffix}"), word + suffix}
    if suffix == "s":
        return {word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")}
    if suffix[0] not in "aei":
        return {word + suffix}
    if re.search("[^aeiou][aeiou][bdglmnprt]$", word):
        one_syllable = len(re.findall("[aeiouy]+", word)) == 1
        return {word + word[-1] + suffix} | (set() if one_syllable else {word + suffix})
    return {word.removesuffix("e") + suffix}


def _plain_suffixed(word: str, suffix: str) -> set[str]:
    """As `suffixed`, without the spellings that keep a last y."""
    return {
        form
        for form in suffixed(word, suffix)
        if not re.search(f"[^aeiou]y{suffix}$", form) or suffix == "ing"
    }


def is_derived(word: str, levels: Mapping[str, int], wordnet: WordNet) -> bool:
    """Whether the word is an inflection of a listed word, or an everyday one with a prefix or a suffix."""
    if any(stem in levels and word in _plain_suffixed(stem, "s") for stem in s_stems(word)):
        return True
    stems = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    stems += [word.removesuffix(suffix) for suffix in _PLAIN_SUFFIXES if word.endswith(suffix)]
    stems += [word[:-2]] if word.endswith("ly") and wordnet.parts(word[:-2])[:1] in (["adj"], []) else []
    stems += [
        stem for end in _SUFFIXES for stem in suffix_stems(word, end) if word in _plain_suffixed(stem, end)
    ]
    return any(len(stem) > 3 and levels.get(stem, NO_LEVEL) <= EVERYDAY for stem in stems)


def is_prefixed(word: str, words: Container[str]) -> bool:
    """Whether the word is one of these with a prefix, learned ones included: cyberfraud, neuroimaging."""
    stems = (word.removeprefix(prefix) for prefix in (*_PREFIXES, *_LEARNED) if word.startswith(prefix))
    return any(len(stem) > 3 and stem in words for stem in stems)


def is_inflection(word: str, words: Container[str]) -> bool:
    """Whether the word is one of these in -s, -ed or -ing, spelled regularly."""
    return any(
        stem in words and any(word in _plain_suffixed(stem, end) for end in ("s", "ed", "ing"))
        for stem in inflection_stems(word)
    )


def missing_s_forms(levels: Mapping[str, int], wordnet: WordNet) -> Iterator[str]:
    """The -s forms of rare words that are nouns by their ending, or verbs by their other forms."""
    for word, level in levels.items():
        if level <= EVERYDAY or len(word) < 5 or word.endswith("s"):
            continue
        is_noun = _NOUN_ENDING.search(word) and wordnet.parts(word) in ([], ["noun"])
        pasts, gerunds = _plain_suffixed(word, "ed"), _plain_suffixed(word, "ing")
        is_verb = len(pasts) == 1 and all(form in levels for form in pasts | gerunds)
        if is_noun or (is_verb and word + "e" not in levels):
            yield from _plain_suffixed(word, "s")


def comparatives(levels: Mapping[str, int], wordnet: WordNet) -> Iterator[str]:
    """The forms in -ier and -iest of two-syllable adjectives that add -y to a noun or verb: dweebier."""
    for word in levels:
        if not re.fullmatch("[^aeiouy]*[aeiou]+[^aeiouy]+y", word) or word[:-1] + "ies" in levels:
            continue
        past = word[:-1] + "ed"  # A root is spelled alike before -y and -ed.
        roots = (root for root in suffix_stems(past, "ed") if past in suffixed(root, "ed"))
        if wordnet.parts(word) in ([], ["adj"]) and any(
            len(root) > 3 and levels.get(root, NO_LEVEL) <= EVERYDAY and wordnet.parts(root) for root in roots
        ):
            yield from (word[:-1] + "ier", word[:-1] + "iest")


def compound_plurals(levels: Mapping[str, int], wordnet: WordNet) -> Iterator[str]:
    """The plurals of rare words that join a noun to another whose plural is familiar: mineowners."""

    def is_modifier(word: str) -> bool:
        is_prefix = word in _PREFIXES or word in _LEARNED
        return levels.get(word, NO_LEVEL) <= EVERYDAY and "noun" in wordnet.parts(word) and not is_prefix

    def is_countable(word: str) -> bool:
        return (
            all(levels.get(form, NO_LEVEL) <= FAMILIAR for form in (word, *_plain_suffixed(word, "s")))
            and wordnet.uses(word, "noun") > wordnet.uses(word, "verb")
            and not wordnet.uses(word, "adj")
        )

    for word, level in levels.items():
        if (
            level > FAMILIAR
            and any(is_modifier(word[:cut]) and is_countable(word[cut:]) for cut in range(4, len(word) - 3))
            and wordnet.parts(word) in ([], ["noun"])
            and not _NO_PLAIN_PLURAL.search(word)
        ):
            yield from _plain_suffixed(word, "s")


def free_forms(levels: Mapping[str, int], wordnet: WordNet) -> Iterator[str]:
    """What any speaker would form and understand, whether or not a list has it."""
    for word, level in levels.items():
        parts = wordnet.parts(word)
        yield _IZE.sub("s", word)
        if level > FAMILIAR or len(word) < 3:
            yield from _regular_forms(word, parts)
            continue
        if _takes_object(word, wordnet) and not word.endswith(("ate", "ce", "ge", "ee")):
            forms = _plain_suffixed(word, "able")
            if len(forms) == 1 and word.removesuffix("e") + "ible" not in levels:
                yield from (form for able in forms for form in (able, f"un{able}"))
        if (
            parts == ["noun"]
            and wordnet.uses(word, "noun")
            and len(word) <= 7
            and not word.endswith(("s", "y", "ll", "ing"))
        ):
            yield from (word + "less", word + "like")


def _regular_forms(word: str, parts: list[str]) -> Iterator[str]:
    """For a word that is not familiar. A list that lacks a familiar word's form has its reasons."""
    if parts == ["adj"] and re.search("..[^aeioul]y$", word):
        yield from (word[:-1] + "ily", word[:-1] + "iness")
    if "noun" in parts and not re.search("([^s]s|a|i|um|man|craft|ware|fish|foot|o|f|fe)$", word):
        yield from _plain_suffixed(word, "s")
    if "verb" in parts and word.endswith(("ate", "ize", "ise", "ify")):
        yield from (form for suffix in ("s", "ed", "ing") for form in _plain_suffixed(word, suffix))


def _takes_object(word: str, wordnet: WordNet) -> bool:
    """Whether the word is well known as a verb, and its first sense is transitive."""
    senses = wordnet.senses["verb"].get(word)
    return (
        senses is not None
        and senses[0].is_transitive
        and (senses[0].uses > 0 or wordnet.parts(word) == ["verb"])
    )
