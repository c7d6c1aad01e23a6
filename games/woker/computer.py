"""Computer players. Each decides from its own view alone, so it cannot cheat."""

from math import exp
from random import Random
from statistics import fmean

from msgspec import Struct

from games.common import Level
from games.woker.actions import Bet, Exchange, Write
from games.woker.betting import SMALLEST_BET, Choices, Move
from games.woker.deck import HAND_SIZE, JOKER, remove
from games.woker.options import Variant
from games.woker.scoring import Play, score
from games.woker.solver import solve
from games.woker.views import Own, View
from games.words.lexicon import Lexicon
from games.words.wordlist import Part


class Skill(Struct, frozen=True):
    vocabulary: int  # The level of the familiar words that it knows.
    longest: int  # The longest word that it sees.
    words: int  # The most words that it finds in a hand.
    swaps: int  # The most cards that it exchanges.
    guesses: int  # How many ways it imagines the cards to come.
    hope: float  # How many points too well it thinks of its hand.
    respect: float  # How many points better it supposes a rival who has bet the pot or more.
    bluffs: float  # How often it bets a poor hand when nobody else has bet.


SKILLS = {
    Level.EASY: Skill(vocabulary=10, longest=4, words=2, swaps=1, guesses=1, hope=3, respect=0, bluffs=0.05),
    Level.MEDIUM: Skill(
        vocabulary=20, longest=5, words=3, swaps=3, guesses=2, hope=1, respect=2, bluffs=0.08
    ),
    Level.HARD: Skill(vocabulary=35, longest=9, words=4, swaps=5, guesses=4, hope=0, respect=4, bluffs=0.12),
}
_SPREAD = 2.5  # A lead of this many points wins about three hands in four.
_STRONG = 0.62  # The chance of winning at which a hand is worth a bet.
_VERY_STRONG = 0.8  # And a raise.


def decide(view: View, level: Level, lexicon: Lexicon, random: Random) -> Exchange | Bet | Write:
    """The move of a seat that is awaited."""
    skill, own = SKILLS[level], view.own
    if own is None:
        raise ValueError("A computer player needs the view from a seat.")
    if own.may_bet:
        return _bet(view, own, own.may_bet, skill, _prospects(view, own, skill, lexicon, random), random)
    play = _best(view, own.cards, view.community, skill, lexicon)
    if own.may_exchange:
        points = view.options.deck.points
        costliest = sorted(play.unused.replace(JOKER, ""), key=lambda card: -points[card])
        return Exchange(own.player, "".join(costliest[: min(skill.swaps, own.may_exchange)]))
    return Write(own.player, Part("", 0, 0, tuple(word.word for word in play.words)))


def _best(view: View, cards: str, community: str, skill: Skill, lexicon: Lexicon) -> Play:
    play = solve(
        cards,
        lexicon,
        view.options,
        community=community,
        weekly=view.weekly,
        level=skill.vocabulary,
        longest=skill.longest,
    )
    if len(play.words) <= skill.words:
        return play
    found = [word.word for word in sorted(play.words, key=lambda word: -word.score)[: skill.words]]
    return score(cards, found, lexicon, view.options, community=community, weekly=view.weekly)


def _prospects(view: View, own: Own, skill: Skill, lexicon: Lexicon, random: Random) -> list[int]:
    """How the hand would rank, for a few guesses at the cards still to come."""
    to_come = HAND_SIZE - len(own.cards + view.community)
    showing = "".join(seat.up for number, seat in enumerate(view.seats) if number != own.seat)
    unseen = remove(view.options.deck.cards, own.cards + own.discards + view.community + showing)
    ranks = []
    for _ in range(skill.guesses if to_come else 1):
        guess = "".join(random.sample(unseen, to_come))
        if view.options.variant is Variant.HOLDEM:
            ranks.append(_best(view, own.cards, view.community + guess, skill, lexicon).rank)
        else:
            ranks.append(_best(view, own.cards + guess, view.community, skill, lexicon).rank)
    return ranks


def _chance(view: View, own: Own, skill: Skill, prospects: list[int], call: int) -> float:
    """The chance of beating every rival, each supposed to score about what its cards are worth."""
    deck = view.options.deck
    points = deck.points
    average = fmean(points[card] for card in deck.cards)
    pressure = skill.respect * min(1, call / max(1, view.pot - call))
    chance = 1.0
    for number, seat in enumerate(view.seats):
        if seat.live and number != own.seat:
            showing = seat.up + view.community
            par = sum(points[card] for card in showing) + average * (HAND_SIZE - len(showing)) + 1
            lead = skill.hope - par - (pressure if seat.bet else 0)
            chance *= fmean(1 / (1 + exp(-(rank + lead) / _SPREAD)) for rank in prospects)
    return chance


def _bet(view: View, own: Own, allowed: Choices, skill: Skill, prospects: list[int], random: Random) -> Bet:
    chance = _chance(view, own, skill, prospects, allowed.call)
    if allowed.call:
        pushes = chance > _VERY_STRONG and view.seats[own.seat].bet < view.pot // 4
    else:
        pushes = chance > _STRONG or random.random() < skill.bluffs
    if pushes and Move.RAISE in allowed.moves:
        # A bluff is the same size as any other bet, so that the size gives nothing away.
        more = int((view.pot + allowed.call) * random.uniform(0.4, 0.9)) // SMALLEST_BET * SMALLEST_BET
        to = view.seats[own.seat].bet + allowed.call + more
        return Bet(own.player, Move.RAISE, min(allowed.most, max(allowed.least, to)))
    if pushes and Move.ALL_IN in allowed.moves and view.seats[own.seat].chips != allowed.call:
        return Bet(own.player, Move.ALL_IN)
    if not allowed.call:
        return Bet(own.player, Move.CHECK)
    return Bet(own.player, Move.CALL if chance > allowed.call / (view.pot + allowed.call) else Move.FOLD)
