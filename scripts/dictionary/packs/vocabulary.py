"""Folds a language's forms into the words that the games use, and says what the bot may do with each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from games.words.lexicon import EVERYDAY, FAMILIAR
from scripts.dictionary.packs.lemmas import Lemmas
from scripts.dictionary.packs.recipe import Recipe
from scripts.dictionary.packs.usage import Usage

_RANKS = {10: 4_000, 20: 11_000, FAMILIAR: 25_000, EVERYDAY: 50_000}  # The last rank of each level.
_KNOWN = 60
_UNSEEN = 80


@dataclass(frozen=True)
class Vocabulary:
    levels: dict[str, int]
    shares: dict[str, float]
    written: dict[str, str]
    sets: dict[str, set[str]]


def _matcher(entries: set[str]) -> Callable[[str], bool]:
    """Matches whatever the case. An entry `start*` or `*end` stands for all that start or end so."""
    entries = {entry.lower() for entry in entries}
    starts = tuple(entry[:-1] for entry in entries if entry.endswith("*"))
    ends = tuple(entry[1:] for entry in entries if entry.startswith("*"))
    return lambda word: (text := word.lower()) in entries or text.startswith(starts) or text.endswith(ends)


def _forms_of(lemmas: Lemmas, chosen: Callable[[str], bool]) -> set[str]:
    return {form for lemma, forms in lemmas.forms.items() if chosen(lemma) for form in forms}


def fold_lemmas(recipe: Recipe, lemmas: Lemmas, usage: Usage) -> Vocabulary:
    def share(form: str) -> float:
        return lemmas.shares.get(form, usage(form))

    def folded(forms: Iterable[str]) -> set[str]:
        return {word for word in map(recipe.fold, forms) if len(word) > 1 and not word.strip(recipe.letters)}

    harmless = recipe.listed("harmless")

    def family(name: str) -> set[str]:
        """Every form of the lemmas in a list, and each form that it names itself."""
        entries = recipe.listed(name)
        matches = _matcher(entries)
        forms = _forms_of(lemmas, lambda lemma: matches(lemma) and lemma not in harmless)
        return (forms | {entry for entry in entries if "*" not in entry}) - harmless

    # A form of a slur is accepted if it is also a form of another word, unless it is listed itself.
    is_slur = _matcher(recipe.listed("slurs"))
    innocent = _forms_of(lemmas, lambda lemma: not is_slur(lemma))
    written = _spellings(recipe, innocent, lambda form: (-share(form), form not in lemmas.forms))
    for slur in folded(recipe.listed("slurs")):
        written.pop(slur, None)
    slurs = folded(family("slurs")) - written.keys()

    def marked(forms: set[str]) -> set[str]:
        """The words that are best known as one of these forms: French pédé is, but Portuguese coco is not."""
        lower = {form.lower() for form in forms}
        return {word for word in folded(forms) if word not in written or written[word].lower() in lower}

    shares = {word: found for word, form in written.items() if (found := share(form))}
    levels = _levels(written, shares, folded(family("unfamiliar")))
    familiar = {written[word] for word, level in levels.items() if level <= FAMILIAR}
    in_use = _forms_of(lemmas, lambda lemma: not familiar.isdisjoint(lemmas.forms[lemma]))
    for word in folded(in_use) & levels.keys():
        levels[word] = min(levels[word], EVERYDAY if word in shares else _KNOWN)
    abbreviations = folded(lemmas.abbreviations) - written.keys() - slurs
    return Vocabulary(
        levels,
        shares,
        {word: form for word, form in written.items() if word != form},
        {
            "names": folded(lemmas.names) - written.keys() - slurs - abbreviations,
            "abbreviations": abbreviations,
            "slurs": slurs,
            "offensive": marked(family("offensive") | family("slurs")) - slurs,
            "sensitive": marked(family("sensitive")) & written.keys(),
        },
    )


def _spellings(recipe: Recipe, forms: set[str], rank: Callable[[str], tuple[float, bool]]) -> dict[str, str]:
    """Each accepted word, with the first in `rank` of the forms that fold to it. Lower case wins a tie."""
    written: dict[str, str] = {}
    for form in sorted(forms, key=lambda form: (rank(form), form[0].isupper(), "ß" in form, form)):
        word = recipe.fold(form)
        if len(word) > 2 and not word.strip(recipe.letters):
            written.setdefault(word, form)
    return written | {recipe.fold(form): form for form in sorted(recipe.listed("two-letter"))}


def _levels(words: Iterable[str], shares: dict[str, float], unfamiliar: set[str]) -> dict[str, int]:
    levels = {word: _KNOWN if word in shares else _UNSEEN for word in words}
    ranked = sorted(shares.keys() - unfamiliar, key=lambda word: (-shares[word], word))
    for level, last in reversed(_RANKS.items()):
        levels.update(dict.fromkeys(ranked[:last], level))
    return levels
