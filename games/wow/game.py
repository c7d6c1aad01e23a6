"""The course of a game: a window for words, the reveal and its break, and the next flip."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from games.common import Phase, PhaseKind, Refusal, break_seconds
from games.words.lexicon import Lexicon
from games.words.wordlist import Part, WordList
from games.wow import appeals
from games.wow.cards import Decks
from games.wow.computer import write_list
from games.wow.deal import deal
from games.wow.judge import Judge
from games.wow.reveal import read_out
from games.wow.standings import is_last_round
from games.wow.state import Options, Player, State


class Write(Struct, frozen=True):
    player: str
    part: Part


class Lodge(Struct, frozen=True):
    player: str
    entry: str
    word: str | None = None


class Vote(Struct, frozen=True):
    player: str
    agrees: bool
    number: int | None = None


class Sit(Struct, frozen=True):
    """Someone joins, leaves, comes back or is sat out."""

    player: Player


class TimeUp(Struct, frozen=True):
    pass


Action = Write | Lodge | Vote | Sit | TimeUp


def start(
    options: Options, players: Sequence[Player], first: str | None, decks: Decks, seed: int, lexicon: Lexicon
) -> State:
    """The last to join reads first, unless `first` is at the table."""
    flips = deal(
        decks,
        options.rounds,
        Random(seed),
        lambda flip: len(Judge(lexicon, flip, options.advanced).familiar()),
    )
    seat = next((seat for seat, player in enumerate(players) if player.id == first), len(players) - 1)
    return State(options, seed, flips, tuple(players), _fresh_lists(players, seat))


def apply(state: State, action: Action, lexicon: Lexicon) -> State:
    if state.over:
        raise Refusal("This game is over.")
    match action:
        case Write():
            return _write(state, action.player, action.part, lexicon)
        case Lodge(player, entry, word):
            return appeals.lodge(state, player, entry, word, lexicon)
        case Vote(player, agrees, number):
            return _score(appeals.vote(state, player, number, agrees=agrees), lexicon)
        case Sit(player):
            seats = {seated.id: seated for seated in (*state.players, player)}
            state = replace(state, players=tuple(seats.values()))
            if player.level and not (state.sheet or player.id in state.lists):
                return replace(state, lists=state.lists | {player.id: WordList()})
            return _score(state, lexicon) if state.revealed else state
        case TimeUp():
            return _next_round(state, lexicon) if state.revealed else _reveal(state, lexicon)


def phase(state: State) -> Phase:
    revealed = state.revealed
    step = 2 * state.number + revealed
    if state.over:
        return Phase(step + 1, PhaseKind.OVER)
    if revealed:
        voting = any(appeal.passed is None for appeal in state.appeals)
        return Phase(
            step, PhaseKind.BREAK, break_seconds(len(state.lists)), overtime=appeals.VOTING_SECONDS * voting
        )
    writers = [player.id for player in state.players if player.id in state.lists and not player.level]
    return Phase(step, PhaseKind.WRITING, state.options.seconds, tuple(writers))


def round_of(step: int) -> int:
    return step // 2


def would_add(state: State, player: str, entries: Sequence[str], lexicon: Lexicon) -> int:
    """How many more points the round just revealed would have given a player, with these on their list."""
    longer = WordList((*state.lists[player].parts, Part("", 0, 0, tuple(entries))))
    again = _score(replace(state, lists=state.lists | {player: longer}), lexicon)
    return max(0, again.sheet[-1][player] - state.sheet[-1][player])


def _fresh_lists(players: Sequence[Player], first_seat: int) -> dict[str, WordList]:
    return {
        player.id: WordList() for player in (*players[first_seat:], *players[:first_seat]) if not player.away
    }


def _write(state: State, player: str, part: Part, lexicon: Lexicon) -> State:
    if state.revealed or player not in state.lists:
        raise Refusal("You have no round open.")
    words = state.lists[player].put(part, state.options.seconds, state.judge(lexicon).is_miss)
    return appeals.drop_withdrawn(replace(state, lists=state.lists | {player: words}))


def _reveal(state: State, lexicon: Lexicon) -> State:
    lists = dict(state.lists)
    for player in state.players:
        if player.level and player.id in lists:
            random = Random(f"{state.seed} {state.number} {player.id}")
            words = write_list(state.judge(lexicon), state.options.seconds, player.level, random)
            lists[player.id] = WordList((Part("", 0, 0, words),))
    # Whoever has left is not there to read, and keeps an empty place in the order.
    lists |= {p.id: WordList() for p in state.players if p.away and not p.kicked and p.id in lists}
    return _score(appeals.drop_withdrawn(replace(state, lists=lists)), lexicon)


def _score(state: State, lexicon: Lexicon, *, closing: bool = False) -> State:
    """Scores the round, or scores it again with the appeals that have passed."""
    state = appeals.count_votes(state, closing=closing)
    judge, agreed = state.judge(lexicon), state.agreed()
    lists = {player: judge.verdicts(words.entries, agreed) for player, words in state.lists.items()}
    readings = read_out(lists)
    points = dict.fromkeys(lists, 0)
    for reading in readings:
        points[reading.player] += reading.points
    return replace(state, readings=readings, sheet=(*state.sheet[: state.number - 1], points))


def close_votes(state: State, lexicon: Lexicon) -> State:
    """The round as it stands once the break ends."""
    return _score(state, lexicon, closing=True) if phase(state).overtime else state


def cut_short(state: State, lexicon: Lexicon) -> State:
    """Reveals the open round at once, unless nobody has written in it."""
    written = not state.revealed and any(words.typed for words in state.lists.values())
    return _reveal(state, lexicon) if written else state


def _next_round(state: State, lexicon: Lexicon) -> State:
    state = close_votes(state, lexicon)
    if is_last_round(state):
        return replace(state, over=True)
    seat = state.players.index(state.player(next(iter(state.lists)))) + 1
    return replace(state, number=state.number + 1, lists=_fresh_lists(state.players, seat), appeals=())
