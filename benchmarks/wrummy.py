"""Times Wrummy's deals, hints and moves: `python -m benchmarks.wrummy`.

First the rules alone, in CPU time. Then the whole core, by the wall clock, with SQLite and the real pool.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import mean
from time import process_time

import msgspec

from benchmarks.harness import wrummy_core
from benchmarks.harness.report import SEED
from games.words.lexicon import Lexicon
from games.words.load import load_lexicon
from games.wrummy import Draw, State, Status, apply, choices, deal, hint, view
from games.wrummy.finder import moves
from games.wrummy.notation import read_move
from games.wrummy.vocabulary import familiar

STANDARD_DEALS = 30
EXPERT_DEALS = 30
GAMES_THROUGH_THE_CORE = 10


class Timer:
    def __init__(self, name: str) -> None:
        self._name = name
        self._times: list[float] = []

    def time[T](self, job: Callable[[], T]) -> T:
        start = process_time()
        result = job()
        self._times.append((process_time() - start) * 1000)
        return result

    def report(self, remark: str = "") -> None:
        wrummy_core.show(self._name, self._times, remark=remark)


def time_deals(name: str, count: int, expert: bool) -> list[State]:
    timer = Timer(f"{name} deal")
    games = [timer.time(partial(deal, SEED + number, expert)) for number in range(count)]
    words = mean(sum(not line.startswith("!") for line in game.proof) for game in games)
    timer.report(f"won in {words:.0f} moves, draws aside")
    return games


def time_moves(games: list[State], lexicon: Lexicon) -> None:
    def answer(state: State, line: str) -> State:
        state = apply(state, read_move(line), lexicon)
        view(state)
        return state

    moved, typed, largest = Timer("move and view"), Timer("typed word's choices"), 0
    for state in games:
        for line in state.proof:
            in_sight = moves(state.board, familiar(lexicon), state.deck.openers, in_sight=True)
            if word := max((move.word for move in in_sight), key=len, default=""):
                typed.time(partial(choices, state, word, lexicon))
            state = moved.time(partial(answer, state, line))
        largest = max(largest, len(msgspec.json.encode(state)))
    moved.report(f"largest saved state {largest} bytes")
    typed.report()


def time_hints(name: str, games: list[State], lexicon: Lexicon) -> None:
    """Hints that need a search: the player has made some random moves, off the deal's own line."""
    timer, found = Timer(f"{name} hint"), 0
    for number, state in enumerate(games):
        random = Random(number)
        for _ in range(random.randint(2, 20)):
            in_sight = moves(state.board, familiar(lexicon), state.deck.openers, in_sight=True)
            if state.status is Status.PLAYING:
                state = apply(state, random.choice([Draw(), *in_sight]), lexicon)
        found += timer.time(partial(hint, state)).move is not None
    timer.report(f"a win found for {found}")


def main() -> None:
    lexicon = load_lexicon()
    standard = time_deals("standard", STANDARD_DEALS, expert=False)
    expert = time_deals("expert", EXPERT_DEALS, expert=True)
    time_moves(standard + expert, lexicon)
    time_hints("standard", standard, lexicon)
    time_hints("expert", expert, lexicon)
    asyncio.run(wrummy_core.measure(SEED, standard[:GAMES_THROUGH_THE_CORE]))


if __name__ == "__main__":
    main()
