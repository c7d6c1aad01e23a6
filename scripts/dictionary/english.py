"""Builds the English dictionary, which ships in the main package."""

import shutil
import sys
from pathlib import Path
from string import ascii_lowercase

from games.words.load import ENGLISH
from scripts.dictionary.inflections import uninflected
from scripts.dictionary.likeness import read_likeness
from scripts.dictionary.meanings import meanings
from scripts.dictionary.misinflections import misinflections
from scripts.dictionary.sensitive import sensitive_words
from scripts.dictionary.sources import scowl, wordnet
from scripts.dictionary.sources.evidence import BRITISH, GCIDE, read_evidence
from scripts.dictionary.variants import variant_keys
from scripts.dictionary.vocabulary import sort_entries
from scripts.dictionary.writing import write_tables

LICENCES = {
    "SCOWL.txt": Path("/usr/share/doc/scowl/copyright"),
    "WordNet.txt": Path("/usr/share/doc/wordnet-base/copyright"),
    "breame.txt": Path("/usr/share/common-licenses/Apache-2.0"),
}


def build_english() -> None:
    for path in (scowl.FOLDER, wordnet.FOLDER, GCIDE, BRITISH, *LICENCES.values()):
        if not path.exists():
            sys.exit(f"{path} is missing. Install scowl, wordnet-base, dict-gcide and hunspell-en-gb.")
    lists, senses = scowl.read_scowl(), wordnet.read_wordnet()
    evidence = read_evidence()
    vocabulary = sort_entries(lists, senses, evidence)
    keys = variant_keys(vocabulary.levels, lists, senses)
    plain = uninflected(vocabulary.levels, lists, senses)

    glossary = meanings(vocabulary, keys, senses, read_likeness(), plain)

    sets = {
        "names": vocabulary.names,
        "abbreviations": vocabulary.abbreviations,
        "affixes": vocabulary.affixes,
        "slurs": vocabulary.slurs,
        "offensive": vocabulary.offensive,
        "sensitive": sensitive_words(vocabulary.levels, glossary.readings),
        "uninflected": plain,
        "unclear": glossary.unclear,
    }
    maps = {
        "variants": keys,
        "meanings": glossary.glosses,
        "misinflected": misinflections(vocabulary.levels, senses),
    }
    write_tables(ENGLISH, ascii_lowercase, vocabulary.levels, sets, maps, evidence.uses(vocabulary.levels))
    print(f"{len(vocabulary.levels):,} words, {len(maps['meanings']):,} with a meaning")
    for name, source in LICENCES.items():
        shutil.copyfile(source, ENGLISH / "licences" / name)
