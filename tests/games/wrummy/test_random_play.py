"""Properties of seeded random games, with legal and illegal actions mixed."""

from functools import cache
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games.common import Refusal
from games.wrummy import (
    STANDARD_DECK,
    Begin,
    Draw,
    DrawUntilPlay,
    Finish,
    Lay,
    Pile,
    Play,
    Stack,
    State,
    Status,
    TakeBack,
    Undo,
    apply,
    choices,
    notate,
    parse,
    two_letter_words,
    view,
)
from games.wrummy.board import Board, lay_out
from games.wrummy.finder import moves
from games.wrummy.piles import SOURCES
from games.wrummy.vocabulary import familiar
from tests.games.wrummy.tables import LEXICON

pytestmark = pytest.mark.parametrize("seed", range(6))


def legal_moves(state, in_sight):
    return list(moves(state.board, familiar(LEXICON), state.deck.openers, in_sight=in_sight))


def random_action(state, random):
    pile, other = random.choices(list(Pile), k=2)
    guess = Play(pile, tuple(random.choices(random.sample(SOURCES, 2), k=random.randint(1, 3))))
    if state.build:
        return random.choice([*map(Lay, state.build.next), Lay(pile), Finish(), TakeBack(), guess])
    if random.random() < 0.4:
        return random.choice(legal_moves(state, in_sight=False) or [Draw()])
    return random.choice([Draw(), DrawUntilPlay(), Undo(), Begin(pile), Stack(pile, other), guess, guess])


def attempt(function, *arguments):
    try:
        return function(*arguments)
    except Refusal as refusal:
        return str(refusal)


@cache
def steps(seed):
    """Each state, the action tried on it, and the new state or the refusal."""
    random = Random(seed)
    board = lay_out("".join(random.sample(STANDARD_DECK.cards, 108)))
    state, found = State(STANDARD_DECK, bool(seed % 2), board, board), []
    while len(found) < 250 and not state.over:
        action = random_action(state, random)
        result = attempt(apply, state, action, LEXICON)
        found.append((state, action, result))
        state = result if isinstance(result, State) else state
    return found


def with_hidden_cards_shuffled(state, random):
    table, board = state.board_with_build, state.board
    counts = [*table.down, max(len(table.piles[Pile.WASTE]) - 1, 0), 0, 0, 0, 0]
    hidden = board.stock + "".join(pile[:count] for pile, count in zip(board.piles, counts, strict=True))
    cards = random.sample(hidden, len(hidden))
    piles = [
        "".join(cards.pop() for _ in range(count)) + pile[count:]
        for pile, count in zip(board.piles, counts, strict=True)
    ]
    return replace(state, board=Board(tuple(piles), board.down, "".join(cards)))


def test_every_card_is_in_exactly_one_place(seed):
    for state, _, _ in steps(seed):
        assert sorted("".join(state.board_with_build.piles) + state.board_with_build.stock) == sorted(
            STANDARD_DECK.cards
        )


def test_undo_restores_the_board(seed):
    for before, _, after in steps(seed):
        if isinstance(after, State) and len(after.history) > len(before.history) and not after.over:
            undone = apply(after, Undo(), LEXICON)
            assert (undone.board, undone.words, undone.status) == (before.board, before.words, before.status)


def test_states_and_actions_round_trip(seed):
    for state, action, _ in steps(seed):
        assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state
        assert parse(notate(action)) == action


def test_no_view_or_refusal_depends_on_a_hidden_card(seed):
    random = Random(seed)
    for state, action, result in steps(seed):
        twin = with_hidden_cards_shuffled(state, random)
        assert view(twin) == view(state)
        twins_result = attempt(apply, twin, action, LEXICON)
        if isinstance(result, str) or isinstance(twins_result, str):
            assert twins_result == result
        for word in (random.choice(two_letter_words(LEXICON)), random.choice(LEXICON.familiar(10))):
            said = [attempt(choices, game, word, LEXICON) for game in (state, twin)]
            assert said[0] == said[1]


def test_every_word_in_sight_can_be_typed_and_each_choice_is_legal(seed):
    random = Random(seed)
    for state, _, _ in steps(seed):
        spelled = [move for move in legal_moves(state, in_sight=True) if move.word]
        if spelled and not state.build:
            move = random.choice(spelled)
            offers = choices(state, move.word, LEXICON)
            shapes = [apply(state, offer.move, LEXICON).board.shape() for offer in offers]
            assert shapes.count(state.board.after(move).shape()) == 1


def test_a_board_with_a_foundation_word_is_not_stuck(seed):
    for state, _, _ in steps(seed):
        if any(move.target > Pile.WASTE for move in legal_moves(state, in_sight=False)):
            assert state.status is Status.PLAYING
