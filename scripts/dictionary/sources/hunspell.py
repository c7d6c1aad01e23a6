"""Expands a Hunspell spelling dictionary into every form that it accepts as one word."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spylls.hunspell import Dictionary
from spylls.hunspell.data.aff import Aff, Prefix, Suffix
from spylls.hunspell.data.dic import Word


class Entry(NamedTuple):
    stem: str
    flags: frozenset[str]
    forms: frozenset[str]  # Those that stand alone, which the stem itself may not.
    prefixed: frozenset[str]
    heads: frozenset[str]  # The forms that can start a compound.
    ends_compounds: bool


class _Expander:
    def __init__(self, rules: Aff) -> None:
        self._rules = rules
        self._bound = {rules.NEEDAFFIX, rules.ONLYINCOMPOUND, rules.CIRCUMFIX, rules.FORBIDDENWORD}
        self._suffixes = {flag: _by_strip(found) for flag, found in rules.SFX.items()}
        self._prefixes = {flag: list(filter(_adds_letters, found)) for flag, found in rules.PFX.items()}

    def entry(self, word: Word) -> Entry:
        flags = frozenset(word.flags)
        once = list(self._suffixed(word.stem, flags))
        twice = [found for form, more in once for found in self._suffixed(form, more)]
        every = [(word.stem, flags), *once, *twice]
        alone = self._rules.ONLYINCOMPOUND not in flags
        forms = frozenset(form for form, marks in every if alone and self._bound.isdisjoint(marks))
        return Entry(
            word.stem,
            flags,
            forms,
            frozenset(self._prefixed(forms, flags)),
            frozenset(form for form, marks in every if self._rules.COMPOUNDBEGIN in marks),
            self._rules.COMPOUNDEND in flags,
        )

    def _suffixed(self, stem: str, flags: Iterable[str]) -> Iterator[tuple[str, frozenset[str]]]:
        for flag in flags:
            by_strip = self._suffixes.get(flag, {})
            for cut in range(len(stem) + 1):
                for rule in by_strip.get(stem[cut:], ()):
                    if rule.cond_regexp.search(stem):
                        yield stem[:cut] + rule.add, rule.flags

    def _prefixed(self, forms: frozenset[str], flags: frozenset[str]) -> Iterator[str]:
        for rule in (rule for flag in flags for rule in self._prefixes.get(flag, ())):
            if rule.add and self._bound.isdisjoint(rule.flags):
                fitting = (form for form in forms if rule.cond_regexp.search(form))
                yield from (rule.add + form.removeprefix(rule.strip) for form in fitting)


def _adds_letters(rule: Prefix | Suffix) -> bool:
    """False for a rule that adds an apostrophe or a hyphen."""
    return not rule.add or rule.add.isalpha()


def _by_strip(rules: Iterable[Suffix]) -> dict[str, list[Suffix]]:
    """The rules by the ending that each takes off, since one flag can have thousands."""
    found: dict[str, list[Suffix]] = {}
    for rule in filter(_adds_letters, rules):
        found.setdefault(rule.strip, []).append(rule)
    return found


def read_hunspell(path: Path) -> Iterator[Entry]:
    """`path` has no suffix. An entry that is not plain letters is left out, and so is a forbidden form."""
    dictionary = Dictionary.from_files(str(path))
    expander = _Expander(dictionary.aff)
    words = [word for word in dictionary.dic.words if word.stem.isalpha()]
    forbidden = {word.stem for word in words if dictionary.aff.FORBIDDENWORD in word.flags}
    for word in words:
        if dictionary.aff.FORBIDDENWORD not in word.flags:
            entry = expander.entry(word)
            yield entry._replace(forms=entry.forms - forbidden, prefixed=entry.prefixed - forbidden)
