from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games.common import Level, PhaseKind, Refusal
from games.woker import (
    STANDARD_DECK,
    Bet,
    Exchange,
    Leave,
    Move,
    Options,
    Return,
    Seat,
    Stage,
    State,
    TimeUp,
    Variant,
    Write,
    apply,
    outcome,
    parse_deck,
    phase,
    solve,
    start,
    view,
)
from games.woker.state import Holding
from games.words.wordlist import Part

SMALL_DECK = parse_deck(["E 10 1", "A 8 1", "T 8 2", "S 6 0", "N 6 3", "? 4 9"])


def random_game(seed, lexicon):
    random = Random(seed)
    options = Options(list(Variant)[seed % 5], hands=random.randint(1, 5))
    deck = SMALL_DECK if seed % 7 == 0 else STANDARD_DECK
    options = replace(options, betting=not options.junior and seed % 4 > 0, deck=deck)
    seats = [
        random.choice(
            [Seat((f"p{n}",)), Seat((f"p{n}", f"q{n}")), Seat((f"c{n}",), random.choice(list(Level)))]
        )
        for n in range(random.randint(2, options.most_seats))
    ]
    return start(seats, options, random.getrandbits(128), lexicon, ["team", "note"])


def random_action(state, random, lexicon):
    """A legal action, chosen from what a view offers."""
    waiting, chance = phase(state), random.random()
    people = [player for seat in state.seats if not seat.level for player in seat.players]
    if people and chance < 0.1:
        return (
            Return(random.choice(state.away))
            if state.away and chance < 0.05
            else Leave(random.choice(people))
        )
    if chance < 0.3 or waiting.kind is PhaseKind.BREAK:
        return TimeUp()
    seen = view(state, random.choice(waiting.players))
    own = seen.own
    if own.may_exchange:
        return Exchange(own.player, "".join(random.sample(own.cards, random.randint(0, own.may_exchange))))
    if own.may_bet:
        move = random.choice(own.may_bet.moves)
        return Bet(own.player, move, own.may_bet.least if move is Move.RAISE else 0)
    assert own.may_write
    play = solve(own.cards, lexicon, community=seen.community, level=10)
    return Write(own.player, Part(str(chance), 0, 0, ("qqq", *(word.word for word in play.words))))


def with_other_secrets(state, viewer):
    """The same game, but for everything that the viewer has no right to know."""
    hand, seat = state.hand, state.seat_of(viewer)
    holdings = tuple(
        holding
        if number == seat
        else Holding("#" * len(holding.down), holding.up, holding.discards and "#" * len(holding.discards))
        for number, holding in enumerate(hand.holdings)
    )
    lists = {player: written for player, written in hand.lists.items() if player == viewer}
    return replace(state, seed=0, hand=replace(hand, stock="", holdings=holdings, lists=lists))


def check(state, viewer):
    hand, public = state.hand, view(state, None)
    held = "".join(holding.cards + (holding.discards or "") for holding in hand.holdings)
    assert sorted(hand.stock + hand.community + held) == sorted(state.options.deck.cards)
    if state.options.betting:
        assert public.pot + sum(seat.chips for seat in public.seats) == 200 * len(state.seats)
        assert min(seat.chips for seat in public.seats) >= 0
    assert view(with_other_secrets(state, None), None) == public
    assert view(with_other_secrets(state, viewer), viewer) == view(state, viewer)
    assert not [event for event in public.log if event.cards and event.what not in ("up", "community")]
    if public.showdown and public.showdown.number == hand.number:
        assert public.stage in (Stage.BREAK, Stage.OVER)
        assert all(shown.seat in hand.live and not shown.play.refused for shown in public.showdown.hands)
    if phase(state).kind in (PhaseKind.TURN, PhaseKind.WRITING):
        assert phase(state).players
        assert not [player for player in phase(state).players if player in state.away or player[0] == "c"]
    assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state


@pytest.mark.parametrize("seed", range(100))
def test_random_play_adds_up_hides_cards_and_ends(lexicon, seed):
    random, state = Random(seed), random_game(seed, lexicon)
    players = [player for seat in state.seats for player in seat.players]
    for _ in range(1000):
        check(state, random.choice(players))
        if phase(state).kind is PhaseKind.OVER:
            break
        action = random_action(state, random, lexicon)
        before, state = phase(state), apply(state, action, lexicon)
        if isinstance(action, TimeUp | Bet) or phase(state).kind is not before.kind:
            assert state.step > before.step
    assert phase(state).kind is PhaseKind.OVER
    assert outcome(state).rounds == state.options.hands or sum(map(bool, state.chips)) == 1


def test_a_bet_is_taken_exactly_when_it_is_offered(lexicon):
    random, state = Random(0), start([Seat((name,)) for name in "abd"], Options(betting=True), 0, lexicon)
    while phase(state).kind is not PhaseKind.OVER:
        for player in "abd":
            allowed = view(state, player).own.may_bet
            for move in Move:
                action = Bet(player, move, allowed.least if allowed else 5)
                if allowed and move in allowed.moves:
                    assert apply(state, action, lexicon).step > state.step
                else:
                    with pytest.raises(Refusal):
                        apply(state, action, lexicon)
        state = apply(state, random_action(state, random, lexicon), lexicon)


def test_a_seed_gives_one_game(lexicon):
    assert random_game(1, lexicon) == random_game(1, lexicon) != random_game(2, lexicon)
