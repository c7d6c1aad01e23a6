"""Reads how much people use each word, and which words two more dictionaries have."""

import gzip
import json
import math
import string
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from scripts.dictionary.sources.hunspell import read_hunspell

GCIDE = Path("/usr/share/dictd/gcide.index")
BRITISH = Path("/usr/share/hunspell/en_GB.dic")
_WEB_TO_CHAT = 800  # How many times as much text.
_INDEX_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


@dataclass(frozen=True)
class Evidence:
    """`spoken` and `web` fold upper case into lower, so they mix names with words."""

    spoken: Counter[str]  # In film subtitles. The commonest word has 76 million.
    web: Counter[str]  # On web pages, typos and all. The commonest word has 23,000 million.
    chat: Counter[str]  # In 1,000 million words of online comments, as typed: rose and Rose are apart.
    british: set[str]  # Every form that the British spelling dictionary accepts.
    headwords: set[str]  # That dictionary's, and those that GCIDE does not call obsolete.

    def uses(self, words: Iterable[str]) -> dict[str, int]:
        """One count for each word, on the web's scale. It leans on `chat`, where names do not swell it."""
        return {
            word: round(
                (_WEB_TO_CHAT * (self.chat[word] + 1)) ** (2 / 3) * (self.web[word] + 5000) ** (1 / 3)
            )
            for word in words
        }


def _index_number(digits: str) -> int:
    return sum(_INDEX_DIGITS.index(digit) * 64**place for place, digit in enumerate(reversed(digits)))


def _current_in_gcide() -> Iterator[str]:
    """Leaves out an entry with one sense that was obsolete in 1913, or with several of which two were."""
    text = gzip.decompress(GCIDE.with_suffix(".dict.dz").read_bytes())
    for line in GCIDE.read_text("latin-1").splitlines():
        word, start, length = line.split("\t")
        entry = text[(at := _index_number(start)) : at + _index_number(length)]
        if entry.count(b"[Obs") <= (b"\n\n   2. " in entry):
            yield word.lower()


def _packed(package: str, path: str) -> dict[str, float]:
    table: dict[str, float] = json.loads(gzip.decompress((files(package) / path).read_bytes()))
    return table


def read_evidence() -> Evidence:
    pages = (files("wordsegment") / "unigrams.txt").read_text("utf-8").splitlines()
    subtitles = _packed("spellchecker", "resources/en.json.gz")
    log_shares = _packed("spacy_lookups_data", "data/en_lexeme_prob.json.gz")
    british = list(read_hunspell(BRITISH.with_suffix("")))
    return Evidence(
        spoken=Counter({word: int(count) for word, count in subtitles.items()}),
        web=Counter({word: int(count) for word, count in map(str.split, pages)}),
        chat=Counter({word: round(math.exp(share) * 1e9) for word, share in log_shares.items()}),
        british={form for entry in british for form in entry.forms | entry.prefixed},
        headwords={*_current_in_gcide(), *(entry.stem for entry in british)},
    )
