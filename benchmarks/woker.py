"""WOKER: the solver's speed beside the PyPI solver kjxqz, and a tournament of the computer levels."""

from statistics import fmean, median, stdev
from time import process_time

from benchmarks import peers
from benchmarks.harness.report import SEED, fresh, percentile, report
from games.common import Level, PhaseKind
from games.woker import (
    JOKER,
    STANDARD_DECK,
    Options,
    Seat,
    TimeUp,
    Variant,
    apply,
    phase,
    solve,
    start,
)
from games.woker.deck import HAND_SIZE
from games.words.lexicon import Lexicon
from games.words.load import load_lexicon

RACKS = 500
GAMES = 60
FASTER = {None: 3, 4: 50}  # The targets, by jokers.


def racks(jokers: int | None) -> list[str]:
    """Racks with this many jokers, or with None as they are dealt."""
    random = fresh(f"racks {jokers}")
    if jokers is None:
        return [STANDARD_DECK.shuffled(random)[:HAND_SIZE] for _ in range(RACKS)]
    letters = STANDARD_DECK.cards.replace(JOKER, "")
    return ["".join(random.sample(letters, HAND_SIZE - jokers)) + JOKER * jokers for _ in range(RACKS)]


def milliseconds(rack: str, lexicon: Lexicon) -> float:
    began = process_time()
    solve(rack, lexicon)
    return 1000 * (process_time() - began)


def time_solver(lexicon: Lexicon) -> None:
    print(f"Processor time for the exact best play, {RACKS} racks a row; kjxqz only lists the words.")
    report("the first solve, which builds the index", milliseconds("planetsox", lexicon), "ms")
    for jokers in (None, 0, 1, 2, 3, 4):
        sample = racks(jokers)
        times = [milliseconds(rack, lexicon) for rack in sample]
        shared = RACKS // 20 if jokers else RACKS  # The peer is slow with jokers.
        peer = "kjxqz", fmean(peers.ask("solver", sample[:shared]))
        label = "as dealt" if jokers is None else f"jokers {jokers}"
        faster = FASTER.get(jokers)
        report(f"solve, {label}, mean of {shared}", fmean(times[:shared]), "ms", peer, faster=faster)
        report(
            f"solve, {label}, p99", percentile(times, 99), "ms", under=3, note=f"median {median(times):.2f}"
        )


def duel(better: Level, worse: Level, options: Options, seed: int, lexicon: Lexicon) -> tuple[bool, int]:
    """Whether the better level won outright, and its lead in points or chips. Seats alternate."""
    order = (better, worse) if seed % 2 else (worse, better)
    state = start([Seat((level,), level) for level in order], options, seed, lexicon)
    while phase(state).kind is not PhaseKind.OVER:
        state = apply(state, TimeUp(), lexicon)
    standing = dict(zip(order, state.chips or state.totals, strict=True))
    return standing[better] > standing[worse], standing[better] - standing[worse]


def tournament(lexicon: Lexicon) -> None:
    print(f"Two computer players, {GAMES} games of 10 hands a row; the lead is ± its standard error.")
    for betting in (False, True):
        for variant in (Variant.DRAW, Variant.STUD, Variant.HOLDEM):
            for better, worse in ((Level.MEDIUM, Level.EASY), (Level.HARD, Level.MEDIUM)):
                options = Options(variant, betting)
                results = [duel(better, worse, options, SEED + n, lexicon) for n in range(GAMES)]
                leads = [lead for _, lead in results]
                what = f"{variant} {'betting' if betting else 'tally'}: {better} beats {worse} in"
                error, unit = stdev(leads) / GAMES**0.5, "chips" if betting else "points"
                lead = f"by {fmean(leads):.0f} ± {error:.0f} {unit}"
                report(what, round(100 * fmean(won for won, _ in results)), "%", note=lead)


def main() -> None:
    lexicon = load_lexicon()
    time_solver(lexicon)
    tournament(lexicon)


if __name__ == "__main__":
    main()
