"""Each installed language: its memory, its first use, its decks, and the solver and deal targets.

Each is measured in a process of its own, in which English is already in use. Times are processor time.
"""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from statistics import fmean
from time import process_time

from benchmarks.harness.memory import memory
from benchmarks.harness.report import SEED, fresh, percentile, report
from benchmarks.wrummy import DEAL_MS, require_win
from games import woker, wrummy
from games.woker.deck import HAND_SIZE
from games.words.language import installed
from games.words.lexicon import Lexicon
from games.words.load import load_lexicon
from games.wow import game
from games.wow.cards import decks_of
from games.wow.deal import ENOUGH_WORDS
from games.wow.judge import Judge
from games.wow.state import Options, Player
from games.wrummy.board import lay_out
from games.wrummy.offers import example

RACKS = 300
SHUFFLES = 100
DEALS = 20
MOST_MB = 15
PAUSE_MS = 25  # The longest that one table's first use may keep the others waiting.


def milliseconds(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return 1000 * (process_time() - began)


def wow_rounds(lexicon: Lexicon, seed: int) -> list[int]:
    """How many familiar words each round of a whole game has."""
    decks = decks_of(lexicon.language)
    state = game.start(Options(len(decks.last)), [Player("ann")], None, decks, seed, lexicon)
    return [len(Judge(lexicon, flip).familiar()) for flip in state.flips]


def first_uses(lexicon: Lexicon) -> dict[str, float]:
    """Whatever the bot's own process builds when a language is first played. Deals are found in another."""
    options = woker.Options(deck=woker.deck_of(lexicon.language))
    solve = partial(woker.solve, options.deck.shuffled(fresh())[:HAND_SIZE], lexicon, options)
    deck = wrummy.deck_of(lexicon.language)
    board = lay_out("".join(fresh().sample(deck.cards, len(deck.cards))))
    return {
        "WOW's deal": milliseconds(partial(wow_rounds, lexicon, SEED)),
        "a misspelling": milliseconds(lambda: (lexicon.hides_slur("stratte"), lexicon.nearest("stratte"))),
        **{f"WOKER at level {n}": milliseconds(partial(solve, level=n)) for n in (10, 20, woker.FAMILIAR)},
        "WOKER in every word": milliseconds(solve),
        "Wrummy's example": milliseconds(partial(example, wrummy.State(deck, False, board, board), lexicon)),
    }


def measure(code: str) -> None:
    is_further = code != load_lexicon().language.code
    if is_further:
        first_uses(load_lexicon())
    before = memory()
    lexicon = load_lexicon(code)
    name, pauses = lexicon.language.name, first_uses(lexicon)
    report(f"{name}: memory added", memory() - before, "MB", under=MOST_MB if is_further else None)
    longest = max(pauses, key=pauses.__getitem__)
    report(f"{name}: the longest first use", pauses[longest], "ms", under=PAUSE_MS, note=longest)

    counts = [count for number in range(SHUFFLES) for count in wow_rounds(lexicon, SEED + number)]
    thin = sum(count < ENOUGH_WORDS for count in counts)
    report(f"{name}: WOW rounds short of words, of {len(counts)}", thin, "", at_most=0)

    options, random = woker.Options(deck=woker.deck_of(lexicon.language)), fresh(code)
    racks = [options.deck.shuffled(random)[:HAND_SIZE] for _ in range(RACKS)]
    times = [milliseconds(partial(woker.solve, rack, lexicon, options)) for rack in racks]
    report(f"{name}: solve, p99", percentile(times, 99), "ms", under=3, note=f"mean {fmean(times):.2f}")

    for level in ("standard", "expert"):
        deal = partial(wrummy.deal, expert=level == "expert", deck=wrummy.deck_of(lexicon.language))
        began = process_time()
        games = [deal(SEED + number, lexicon=lexicon) for number in range(DEALS)]
        mean = 1000 * (process_time() - began) / DEALS
        for each in games:
            require_win(each, each.proof, lexicon)
        report(f"{name}: {level} deal, mean of {DEALS}, each replayed", mean, "ms", under=DEAL_MS)


def main(codes: list[str]) -> None:
    for code in codes:
        measure(code)
    for code in () if codes else installed():
        subprocess.run([sys.executable, "-u", "-m", __spec__.name, code], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
