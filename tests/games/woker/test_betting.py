from collections import Counter
from random import Random

import pokerkit
import pytest

from games.common import Refusal
from games.woker.betting import ANTE, SMALLEST_BET, Move, Stake, act, ante, choices, open_round
from games.woker.pots import Pot, award, pots


def played(chips, *moves):
    """A first round in which seat 0 acts first. A number is a raise to that."""
    betting = open_round(ante(chips), len(chips) - 1)
    for move in moves:
        betting = act(betting, betting.turn, *((Move.RAISE, move) if isinstance(move, int) else (move,)))
    return betting


def test_only_legal_moves_are_offered():
    assert choices(played([200, 200]), 0).moves == (Move.CHECK, Move.RAISE, Move.ALL_IN, Move.FOLD)
    assert choices(played([200, 200]), 1).moves == ()
    assert choices(played([200, 40, 200], 20), 1).moves == (Move.CALL, Move.ALL_IN, Move.FOLD)
    assert choices(played([40, 200], Move.ALL_IN), 1).moves == (Move.CALL, Move.FOLD)


@pytest.mark.parametrize(
    ("chips", "moves", "reason"),
    [
        ([200, 200], [4], "bet between 5 and 195"),
        ([200, 200], [-5], "bet between 5 and 195"),
        ([200, 200], [196], "bet between 5 and 195"),
        ([200, 200], [20, 39], "raise to between 40 and 195"),
        ([200, 200], [20, 50, 79], "raise to between 80 and 195"),
        ([200, 200], [20, Move.CHECK], "costs 20 to call"),
        ([200, 200], [Move.CALL], "no bet to call"),
        ([200, 40], [20, 30], "too few chips"),
        ([40, 200], [Move.ALL_IN, 100], "Nobody has the chips"),
        ([200, 35, 200], [20, Move.ALL_IN, Move.CALL, 60], "does not reopen"),
    ],
)
def test_an_illegal_move_is_refused(chips, moves, reason):
    with pytest.raises(Refusal, match=reason):
        played(chips, *moves)


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_the_betting():
    betting = played([200, 35, 45, 200], 20, Move.ALL_IN, Move.ALL_IN, Move.CALL)
    assert Move.RAISE in choices(betting, 0).moves
    assert choices(betting, 0).least == 60


def test_a_short_ante_is_all_in_and_an_empty_seat_is_out():
    betting = played([3, 0, 200, 200], Move.CHECK, Move.CHECK)
    assert betting.turn is None
    assert pots(betting.stakes) == [Pot(9, (0, 2, 3)), Pot(4, (2, 3))]


def test_three_different_all_ins():
    betting = played([200, 50, 100], Move.ALL_IN, Move.CALL, Move.CALL)
    awarded, chips = award(betting.stakes, {0: 1, 1: 3, 2: 2}, dealer=2)
    assert awarded == (Pot(150, (0, 1, 2), ((1, 150),)), Pot(100, (0, 2), ((2, 100),)))
    assert chips == (100, 150, 100)


@pytest.mark.parametrize(("dealer", "chips"), [(0, (7, 0, 8)), (1, (7, 0, 8)), (2, (8, 0, 7))])
def test_the_odd_chip_goes_to_the_first_winner_after_the_dealer(dealer, chips):
    assert award([Stake(0, 5)] * 3, {0: 9, 1: 2, 2: 9}, dealer)[1] == chips


class OneCard(pokerkit.KuhnPokerHand):
    @classmethod
    def from_game(cls, hole_cards, board_cards=()):
        return cls(hole_cards)


def poker_table(chips, ranks):
    """Poker with two betting rounds, in which a seat's one card is its rank."""
    by_hand = {pokerkit.Automation.HOLE_DEALING, pokerkit.Automation.BOARD_DEALING}
    table = pokerkit.State(
        automations=tuple(set(pokerkit.Automation) - by_hand),
        deck=pokerkit.Deck.STANDARD,
        hand_types=(OneCard,),
        streets=(
            pokerkit.Street(False, (False,), 0, False, pokerkit.Opening.POSITION, SMALLEST_BET, None),
            pokerkit.Street(False, (), 1, False, pokerkit.Opening.POSITION, SMALLEST_BET, None),
        ),
        betting_structure=pokerkit.BettingStructure.NO_LIMIT,
        ante_trimming_status=True,
        raw_antes=ANTE,
        raw_blinds_or_straddles=0,
        bring_in=0,
        raw_starting_stacks=chips,
        player_count=len(chips),
    )
    for rank, suit in zip(ranks, "shdc" * 2, strict=False):
        table.deal_hole("JQK"[rank] + suit)
    return table


def play_round_at_both(betting, table, random):
    betting = open_round(betting, table.player_count - 1)
    while betting.turn is not None:
        assert table.actor_index == betting.turn
        allowed = choices(betting, betting.turn)
        assert table.checking_or_calling_amount == allowed.call
        move = random.choice([move for move in allowed.moves if move is not Move.FOLD or allowed.call])
        to = min(allowed.most, allowed.least + random.randrange(9)) if move is Move.RAISE else allowed.most
        if move is Move.FOLD:
            table.fold()
        elif move in (Move.RAISE, Move.ALL_IN) and to > betting.highest:
            assert table.min_completion_betting_or_raising_to_amount <= min(allowed.least, allowed.most)
            table.complete_bet_or_raise_to(to)
        else:
            table.check_or_call()
        betting = act(betting, betting.turn, move, to)
    if table.actor_index is not None:  # pokerkit may ask the last seat with chips for an idle check.
        assert table.check_or_call().amount == 0
    return betting


@pytest.mark.filterwarnings("ignore:A card being dealt")
def test_pots_match_pokerkit():
    seen = Counter()
    for seed in range(500):
        random = Random(seed)
        chips = [random.randint(1, random.choice([30, 200])) for _ in range(3 + seed % 6)]
        ranks = [random.randrange(3) for _ in chips]
        table = poker_table(chips, ranks)
        betting = play_round_at_both(ante(chips), table, random)
        if table.can_deal_board():
            ours = [(pot.chips, pot.seats) for pot in pots(betting.stakes)]
            if len(ours[0][1]) == sum(table.statuses):  # Unless pokerkit has thrown in a beaten hand.
                assert [(pot.amount, pot.player_indices) for pot in table.pots] == ours, seed
                seen.update(side_pots=len(ours) > 2)
            table.deal_board("2c")
        betting = play_round_at_both(betting, table, random)
        awarded, after = award(betting.stakes, dict(enumerate(ranks)), len(chips) - 1)
        assert list(after) == table.stacks, seed
        seen.update(ties=any(len(pot.shares) > 1 for pot in awarded))
    assert min(seen["side_pots"], seen["ties"]) > 50
