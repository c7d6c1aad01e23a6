"""Times Wrummy's deals, hints and moves: `python -m benchmarks.wrummy`.

First the rules alone, in CPU time. Then the whole core, by the wall clock, with SQLite and the real pool.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import mean
from time import process_time

import msgspec

from benchmarks.harness import wrummy_core
from benchmarks.harness.report import MISSED, SEED, fresh, report
from games.words.lexicon import Lexicon
from games.words.load import load_lexicon
from games.wrummy import Draw, State, Status, apply, choices, deal, hint, ready_hint, view
from games.wrummy.finder import moves
from games.wrummy.notation import read_move
from games.wrummy.vocabulary import familiar

STANDARD_DEALS = 30
EXPERT_DEALS = 60
GAMES_THROUGH_THE_CORE = 10
DEAL_MS = 300
HINTS_PERCENT = 80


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

    def report_mean(self, under: float, remark: str) -> None:
        wrummy_core.show(self._name, self._times, mean, under, remark)


def require_win(state: State, lines: Sequence[str], lexicon: Lexicon) -> None:
    """Plays a solver's line through the rules."""
    for line in lines:
        state = apply(state, read_move(line), lexicon)
    if state.status is not Status.WON:
        raise AssertionError(f"This line does not win: {lines}")


def time_deals(name: str, count: int, expert: bool, lexicon: Lexicon) -> list[State]:
    timer = Timer(f"{name} deal")
    games = [timer.time(partial(deal, SEED + number, expert)) for number in range(count)]
    for game in games:
        require_win(game, game.proof, lexicon)
    words = mean(sum(not line.startswith("!") for line in game.proof) for game in games)
    timer.report_mean(DEAL_MS, f"won in {words:.0f} moves, draws aside")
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


def strayed(state: State, followed: float, random: Random, lexicon: Lexicon) -> State:
    """The game after this share of its proof, and then 2 to 20 random moves."""
    for line in state.proof[: int(followed * len(state.proof))]:
        state = apply(state, read_move(line), lexicon)
    for _ in range(random.randint(2, 20)):
        in_sight = moves(state.board, familiar(lexicon), state.deck.openers, in_sight=True)
        if state.status is Status.PLAYING:
            state = apply(state, random.choice([Draw(), *in_sight]), lexicon)
    return state


def time_hints(name: str, games: list[State], followed: float, lexicon: Lexicon) -> None:
    """First hints that need a search, and the share of winnable games in which they find a win.

    A game is known to be winnable if the first hint, or the second with eight times the work, finds a line
    that wins by the rules. The rest may be lost, so the share of all the games is a lower bound.
    """
    timer, random, first, second = Timer(f"{name} hint"), fresh(name), 0, 0
    off_proof = [strayed(game, followed, random, lexicon) for game in games]
    off_proof = [game for game in off_proof if not (game.over or ready_hint(game, lexicon))]
    for state in off_proof:
        advice = timer.time(partial(hint, state))
        if advice.move:
            first += 1
        elif (advice := hint(apply(state, advice, lexicon))).move:
            second += 1
        if advice.move:
            require_win(state, advice.proof[len(state.history) :], lexicon)
    timer.report()
    share = 100 * first / max(1, first + second)
    verdict = "met" if share >= HINTS_PERCENT else MISSED
    counts = f"{first} of {first + second} known to be winnable, and of {len(off_proof)} in all"
    report(f"{name} hint, wins found", share, "%", note=f"target {HINTS_PERCENT}: {verdict} | {counts}")


def main() -> None:
    lexicon = load_lexicon()
    standard = time_deals("standard", STANDARD_DEALS, False, lexicon)
    expert = time_deals("expert", EXPERT_DEALS, True, lexicon)
    time_moves(standard + expert[:STANDARD_DEALS], lexicon)
    time_hints("standard", standard, 0, lexicon)
    time_hints("expert", expert, 0, lexicon)
    time_hints("expert, from halfway,", expert, 0.5, lexicon)
    asyncio.run(wrummy_core.measure(SEED, standard[:GAMES_THROUGH_THE_CORE]))


if __name__ == "__main__":
    main()
