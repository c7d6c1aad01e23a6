"""Reports the dictionary's accuracy and speed: python -m benchmarks.words [--lists FOLDER] [--misses]

Each file in benchmarks/heldout/ is a model-labelled set that the dictionary was not tuned to. The part of its
name before any hyphen says how it is scored, so `valid-slang.txt` is a `valid` set. A line holds one case, in
lower case, and `#` starts a comment.

    valid       WORD            is accepted
    invalid     WORD            is refused, for any reason
    same        WORD WORD...    all are accepted and have one key
    different   WORD WORD...    all have different keys
    familiar    WORD            is familiar
    everyday    WORD            is accepted under words:everyday
    plural      WORD yes|no     could be a plural in -s, or could not
    past        WORD yes|no     could be a past tense in -ed, or could not
    nearest     TYPED MEANT     the nearest word to TYPED is MEANT, or another spelling of it
    cards       TYPED MEANT     likewise, as WOW offers it when the cards are MEANT's first and last letters

`--lists` scores a folder of such files that hold lists which people made. Each is split by a hash of the last
word of a case. Only the half that is not reported may be looked at, so `--misses` shows that half.

Public yardsticks are scored too if they are installed: pip install codespell lemminflect wordfreq.
Nothing from them is shipped.
"""

import argparse
import random
import string
import time
import tracemalloc
import zlib
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from games.words.language import language
from games.words.lexicon import EVERYDAY, FAMILIAR, Flaw, Lexicon
from games.words.load import load_lexicon
from games.words.tables import Tables
from games.wow.cards import Flip
from games.wow.judge import Judge
from games.wow.review import meaning

HELD_OUT = Path(__file__).parent / "heldout"
SAMPLE = 5000

Case = Sequence[str]
Trial = tuple[str, str, list[Case]]  # A title, the name of a check, and the cases.


def _same(lexicon: Lexicon, words: Case) -> bool:
    return all(word in lexicon for word in words) and len(set(map(lexicon.key, words))) == 1


def _nearest(lexicon: Lexicon, case: Case) -> bool:
    return lexicon.key(lexicon.nearest(case[0]) or "") == lexicon.key(case[1])


def _with_cards(lexicon: Lexicon, case: Case) -> bool:
    typed, meant = case
    offers = Judge(lexicon, Flip(meant[0], meant[-1])).offers(typed)
    return lexicon.key(meant) in map(lexicon.key, offers)


CHECKS: dict[str, Callable[[Lexicon, Case], bool]] = {
    "valid": lambda lexicon, case: case[0] in lexicon,
    "invalid": lambda lexicon, case: case[0] not in lexicon,
    "same": _same,
    "different": lambda lexicon, case: len(set(map(lexicon.key, case))) == len(case),
    "plural": lambda lexicon, case: lexicon.is_plural(case[0]) == (case[1] == "yes"),
    "past": lambda lexicon, case: lexicon.is_past(case[0]) == (case[1] == "yes"),
    "nearest": _nearest,
    "cards": _with_cards,
    "familiar": lambda lexicon, case: lexicon.level(case[0]) <= FAMILIAR,
    "everyday": lambda lexicon, case: case[0] in lexicon.everyday,
    "known": lambda lexicon, case: lexicon.judge(case[0]) is not Flaw.UNKNOWN,
    "defined": lambda lexicon, case: lexicon.define(case[0]) is not None,
    "uncorrected": lambda lexicon, case: lexicon.nearest(case[0]) is None,
}


def _is_letters(text: str) -> bool:
    return text.isascii() and text.isalpha() and text.islower()


def trials_in(folder: Path) -> Iterator[Trial]:
    for path in sorted(folder.glob("*.txt")):
        lines = (line.partition("#")[0].split() for line in path.read_text("utf-8").splitlines())
        yield path.stem, path.stem.partition("-")[0], [line for line in lines if line]


def held_out() -> Iterator[Trial]:
    return ((f"model-labelled: {name}", check, cases) for name, check, cases in trials_in(HELD_OUT))


def peoples_lists(folder: Path, lexicon: Lexicon, *, reported: bool) -> Iterator[Trial]:
    """A misspelling has a nearest word only if it is refused, and was meant as a word that may be said."""
    for name, check, cases in trials_in(folder):
        half = [case for case in cases if zlib.crc32(b"wp" + case[-1].encode()) % 2 == reported]
        if check in ("nearest", "cards"):
            half = [case for case in half if case[0] not in lexicon and lexicon.nearest(case[1]) == case[1]]
        if check == "cards":
            half = [case for case in half if not Flip(case[1][0], case[1][-1]).misfit(case[1])]
        yield f"{name} ({'held out' if reported else 'tuned to'})", check, half


def generated(lexicon: Lexicon) -> Iterator[Trial]:
    chance = random.Random(2)
    noise = ("".join(chance.choices(string.ascii_lowercase, k=chance.randint(4, 9))) for _ in range(1000))
    yield "random letters get no correction", "uncorrected", [[text] for text in noise if text not in lexicon]
    yield "familiar words have a meaning", "defined", [[word] for word in lexicon.familiar()]


def codespell(lexicon: Lexicon) -> Iterator[Trial]:
    """Split by the word meant, so that no misspelling of a word that was tuned to is held out."""
    text = (files("codespell_lib") / "data" / "dictionary.txt").read_text("utf-8")
    pairs = [pair for line in text.splitlines() if all(map(_is_letters, pair := line.split("->")))]
    yield "codespell: misspellings refused (tuned to)", "invalid", list(pairs)
    british = (files("codespell_lib") / "data" / "dictionary_en-GB_to_en-US.txt").read_text("utf-8")
    spellings: list[Case] = [
        pair for line in british.splitlines() if all(map(lexicon.__contains__, pair := line.split("->")))
    ]
    yield "codespell: British and American words joined", "same", spellings
    usable = [
        (typed, meant)
        for typed, meant in pairs
        if typed not in lexicon and meant in lexicon and not lexicon.is_offensive(meant)
    ]
    for half, title in enumerate(("tuned to", "held out")):
        cases: list[Case] = [pair for pair in usable if zlib.crc32(pair[1].encode()) % 2 == half]
        yield f"codespell: nearest word ({title})", "nearest", random.Random(2).sample(cases, SAMPLE)


def lemminflect(lexicon: Lexicon) -> Iterator[Trial]:
    """Disagreements were read up to level 50, so only the rarer words are held out."""
    lemmas = import_module("lemminflect").getAllLemmas
    for check, ending, part in (("plural", "s", "NOUN"), ("past", "ed", "VERB")):
        cases: list[Case] = [
            (word, "yes" if set(found.get(part, ())) - {word} else "no")
            for word in lexicon.words()
            if word.endswith(ending) and (found := lemmas(word))
        ]
        yield (
            f"lemminflect agrees: {check}, to level 50 (tuned to)",
            check,
            [c for c in cases if lexicon.level(c[0]) <= 50],
        )
        yield (
            f"lemminflect agrees: {check}, rarer (held out)",
            check,
            [c for c in cases if lexicon.level(c[0]) > 50],
        )


def wordfreq(_: Lexicon) -> Iterator[Trial]:
    top = import_module("wordfreq").top_n_list("en", 20_000)
    cases: list[Case] = [[word] for word in top if _is_letters(word) and len(word) > 2]
    yield "wordfreq: top 20,000 accepted or explained (tuned to)", "known", cases


YARDSTICKS = {"codespell_lib": codespell, "lemminflect": lemminflect, "wordfreq": wordfreq}


def report(lexicon: Lexicon, trial: Trial, show_misses: bool) -> None:
    title, check, cases = trial
    misses = [case for case in cases if not CHECKS[check](lexicon, case)]
    right = len(cases) - len(misses)
    print(f"{title:<56} {right / max(len(cases), 1):7.2%}  {right:,} of {len(cases):,}")
    if show_misses and misses:
        print("   ", ", ".join(" ".join(case) for case in misses[:100]))


def _milliseconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return (time.process_time() - start) * 1000


def report_speed() -> None:
    print(f"load: {_milliseconds(load_lexicon):.0f} ms of CPU time")
    tracemalloc.start()
    Lexicon(language(), Tables(language().folder))
    print(f"load: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB at the peak")
    tracemalloc.stop()
    lexicon = load_lexicon()
    print(f"hides_slur, first call: {_milliseconds(lambda: lexicon.hides_slur('wrod')):.0f} ms")
    print(f"nearest, first call: {_milliseconds(lambda: lexicon.nearest('wrod')):.0f} ms (target 50)")
    print(f"define, first call: {_milliseconds(lambda: lexicon.define('words')):.0f} ms (target 50)")
    print(f"{len(lexicon.words()):,} words, {len(lexicon.familiar()):,} familiar")
    pool = [word for word in lexicon.familiar() if word.startswith("s")][:3000]
    typos = [word[:2] + word[3:] + "e" for word in pool[::6]]
    anywhere = _milliseconds(lambda: [lexicon.nearest(typo) for typo in typos])
    among = _milliseconds(lambda: [lexicon.nearest(typo, pool) for typo in typos])
    print(f"nearest: {anywhere / len(typos):.2f} ms each, or {among / len(typos):.2f} ms among 3,000 words")
    print(
        f"hides_slur: {_milliseconds(lambda: list(map(lexicon.hides_slur, typos))) / len(typos):.3f} ms each"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Reports the dictionary's accuracy and speed.")
    parser.add_argument("--misses", action="store_true", help="list the first 100 wrong cases of each set")
    parser.add_argument("--meanings", type=int, metavar="SEED", help="print 200 random meanings to judge")
    parser.add_argument("--lists", type=Path, metavar="FOLDER", help="score the lists in this folder")
    arguments = parser.parse_args()
    if arguments.meanings is not None:
        volunteered = [word for word in load_lexicon().familiar(EVERYDAY) if meaning(word, load_lexicon())]
        for word in random.Random(arguments.meanings).sample(volunteered, 200):
            print(f"{word}: {load_lexicon().define(word)}")
        return
    report_speed()
    lexicon = load_lexicon()
    if arguments.lists:
        for trial in peoples_lists(arguments.lists, lexicon, reported=not arguments.misses):
            report(lexicon, trial, arguments.misses)
        return
    for trial in (*held_out(), *generated(lexicon)):
        report(lexicon, trial, arguments.misses)
    for package, trials in YARDSTICKS.items():
        if find_spec(package) is None:
            print(f"{package} is not installed, so it is not scored")
            continue
        for trial in trials(lexicon):
            report(lexicon, trial, arguments.misses)


if __name__ == "__main__":
    main()
