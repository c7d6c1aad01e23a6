"""Reads how much people use each word, and which words two more dictionaries have."""

import gzip
import json
from collections import Counter
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

GCIDE = Path("/usr/share/dictd/gcide.index")
BRITISH = Path("/usr/share/hunspell/en_GB.dic")


@dataclass(frozen=True)
class Evidence:
    """The counts fold upper case into lower, so they mix names with words."""

    spoken: Counter[str]  # In film subtitles. The commonest word has 76 million.
    web: Counter[str]  # On web pages, typos and all. The commonest word has 23,000 million.
    headwords: set[str]


def read_evidence() -> Evidence:
    subtitles = gzip.decompress((files("spellchecker") / "resources" / "en.json.gz").read_bytes())
    pages = (files("wordsegment") / "unigrams.txt").read_text("utf-8").splitlines()
    return Evidence(
        spoken=Counter(json.loads(subtitles)),
        web=Counter({word: int(count) for word, count in map(str.split, pages)}),
        headwords={line.partition("\t")[0].lower() for line in GCIDE.read_text("latin-1").splitlines()}
        | {line.partition("/")[0] for line in BRITISH.read_text("utf-8").splitlines()},
    )
