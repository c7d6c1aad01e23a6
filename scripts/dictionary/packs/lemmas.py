"""Sorts a spelling dictionary's entries into words, names and abbreviations. Nothing here is folded yet."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from games.woker.deck import HAND_SIZE
from scripts.dictionary.packs.recipe import Nouns, Recipe
from scripts.dictionary.packs.usage import Usage
from scripts.dictionary.sources.hunspell import Entry, read_hunspell
from scripts.dictionary.sources.names import BEST_KNOWN, SURNAMES, read_more_names, read_names

_NAMELIKE = 30  # A name is written this many times as often as any other form of the word that it looks like.
_WELL_KNOWN_NAMELIKE = 8  # The same for a first name or a city, which needs less proof.
_NOTICED = 2e-7  # A rarer name takes nothing from the word that it looks like.
_COMMON = 1.2e-6
_IN_USE = 5e-8
_SHORTEST_PART = 4
_MOST_BUT_FOR_VERBS = 25  # An entry with more forms is a verb.
_LONGEST_OF_AN_UNSEEN_VERB = 7


@dataclass
class Lemmas:
    forms: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # By lemma.
    names: set[str] = field(default_factory=set)
    abbreviations: set[str] = field(default_factory=set)
    # For a form whose count is mostly a name's, the count that it has as a word.
    shares: dict[str, float] = field(default_factory=dict)


def read_lemmas(recipe: Recipe, usage: Usage) -> Lemmas:
    entries = list(read_hunspell(Path(recipe.hunspell)))
    best_known = read_names(recipe.name_locales, BEST_KNOWN) | read_more_names(recipe.more_name_locales)
    lemmas = Lemmas(names=best_known | read_names(recipe.name_locales, SURNAMES))
    _sort(lemmas, entries, recipe, usage, best_known)
    if recipe.nouns:
        _add_compounds(lemmas, entries, recipe.nouns, usage)
    _discount_namesakes(lemmas, recipe, usage, best_known)
    for name, refused in (("names", lemmas.names), ("abbreviations", lemmas.abbreviations)):
        for lemma in recipe.listed(name):
            refused.add(lemma.lower())
            refused.update(form.lower() for form in lemmas.forms.pop(lemma, ()))
    common = (form for form, share in usage.shares.items() if share >= _COMMON)
    lemmas.abbreviations.update(form for form in common if _lacks_vowels(form, recipe))
    for word in recipe.listed("allow"):
        lemmas.forms[word].add(word)
    return lemmas


def _sort(lemmas: Lemmas, entries: list[Entry], recipe: Recipe, usage: Usage, best_known: set[str]) -> None:
    kept = recipe.listed("not-names")
    compounding = {entry.stem for entry in entries if entry.ends_compounds}

    def is_noun(entry: Entry) -> bool:
        if recipe.nouns is None:
            return False
        if entry.stem in kept or not entry.flags.issubset(recipe.nouns.name_flags):
            return True
        return entry.stem.lower() in compounding and entry.stem.lower() not in best_known

    for entry in (entry for entry in entries if entry.forms):
        stem = entry.stem
        if _is_abbreviation(entry, recipe):
            lemmas.abbreviations.add(stem.lower())
        elif stem[0].isupper() and not is_noun(entry):
            lemmas.names.update(map(str.lower, entry.forms if recipe.nouns else [stem]))
        else:
            lemmas.forms[stem] |= (
                _likely_forms(entry, usage) if recipe.pruned else entry.forms | entry.prefixed
            )


def _likely_forms(entry: Entry, usage: Usage) -> set[str]:
    """Leaves out the long forms of a word that nobody is seen to write."""

    def pruned(forms: frozenset[str]) -> set[str]:
        if (most := usage.most(forms)) >= _IN_USE:
            return set(forms)
        longest = _LONGEST_OF_AN_UNSEEN_VERB if len(forms) > _MOST_BUT_FOR_VERBS and not most else HAND_SIZE
        return {form for form in forms if len(form) <= longest or form == entry.stem or usage(form)}

    return pruned(entry.forms) | pruned(entry.prefixed)


def _is_abbreviation(entry: Entry, recipe: Recipe) -> bool:
    return (
        entry.stem[1:] != entry.stem[1:].lower()
        or not entry.flags.isdisjoint(recipe.abbreviation_flags)
        or _lacks_vowels(entry.stem, recipe)
    )


def _lacks_vowels(form: str, recipe: Recipe) -> bool:
    return set(recipe.fold(form)).isdisjoint(recipe.vowels)


def _add_compounds(lemmas: Lemmas, entries: list[Entry], nouns: Nouns, usage: Usage) -> None:
    """Adds the compounds that the word list has or that people write, as forms of a compound lemma."""
    judged = {form.casefold() for entry in entries for form in entry.forms | entry.prefixed}
    heads = {head.casefold(): head for entry in entries for head in sorted(entry.heads) if head.isalpha()}
    tails = {
        form.casefold(): (lemma, form)
        for lemma, forms in sorted(lemmas.forms.items())
        for form in sorted(forms)
        if form[0].isupper()
    }

    def splits(text: str) -> Iterator[tuple[str, str, str]]:
        for cut in range(_SHORTEST_PART - 1, len(text) - _SHORTEST_PART + 2):
            if text[:cut] in heads and text[cut:] in tails:
                yield heads[text[:cut]].capitalize(), *tails[text[cut:]]

    listed = {word.casefold(): word for word in Path(nouns.word_list).read_text("utf-8").split()}
    for text in sorted((listed.keys() | usage.shares.keys()) - judged - lemmas.names):
        word = listed.get(text)
        if word is None and (text.endswith(tuple(nouns.name_endings)) or len(text) < 2 * _SHORTEST_PART):
            continue
        if split := next(splits(text), None):
            head, lemma, tail = split
            lemmas.forms[head + lemma.lower()].add(word or head + tail.lower())
        elif (
            word
            and len(word) > _SHORTEST_PART
            and word[1:].islower()
            and text.removesuffix("s") not in lemmas.names
        ):
            lemmas.forms[word].add(word)


def _discount_namesakes(lemmas: Lemmas, recipe: Recipe, usage: Usage, best_known: set[str]) -> None:
    """Finds the forms that are written far more than their word's other forms, and look like a name.

    A first name or a city is refused, as Spanish juan is. Any other counts for less, and if it is common its
    lemma is dropped.
    """
    kept = recipe.listed("not-names")
    others = lemmas.names | lemmas.abbreviations
    support: dict[str, float] = defaultdict(float)
    inflected: set[str] = set()
    for forms in lemmas.forms.values():
        for form in (form for form in forms if form.lower() in others and form not in kept):
            # Francisca is no sign that francisco is a word, but reyes is one that rey is.
            siblings = {
                other
                for other in forms
                if other.lower() not in best_known or other.startswith(form) or other in kept
            }
            support[form] = max(support[form], usage.most(siblings - {form}))
            inflected.update([form] if len(forms) > 1 else [])
    refused = set()
    for form, most in support.items():
        if form.lower() in best_known:
            if usage(form) > _WELL_KNOWN_NAMELIKE * most:
                refused.add(form)
        elif form in inflected and usage(form) > max(_NAMELIKE * most, _NOTICED):
            if usage(form) >= _COMMON:
                lemmas.forms.pop(form, None)
            lemmas.shares[form] = most if usage(form) >= _COMMON else _NAMELIKE * most
    for form in refused:
        lemmas.forms.pop(form, None)
    for forms in lemmas.forms.values():
        forms -= refused
