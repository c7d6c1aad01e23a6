"""Appeals: the table votes on entries that the dictionary lacks."""

from collections.abc import Iterable

from msgspec.structs import replace
from rapidfuzz.distance import OSA

from games.common import Refusal
from games.words.lexicon import Lexicon
from games.wow.judge import Judge, Verdict
from games.wow.state import Appeal, State

APPEALS_A_ROUND = 2
VOTING_SECONDS = 20
_UNGUESSABLE_LETTERS = 6  # A blind guess seldom comes within one slip of a word this long.


def voters(state: State, appellant: str) -> list[str]:
    """The other people in this round. Someone who joined only for the break has no say."""
    present = [p.id for p in state.players if not (p.level or p.away or p.resting)]
    return [player for player in present if player != appellant and player in state.lists]


def bar(state: State, player: str) -> str | None:
    """Why this player cannot appeal anything now."""
    if player not in state.lists:
        return "You have no list in this round."
    if not voters(state, player):
        return "An appeal needs another person at the table to vote on it."
    if sum(appeal.player == player for appeal in state.appeals) >= APPEALS_A_ROUND:
        return f"You have made your {APPEALS_A_ROUND} appeals for this round."
    return None


def candidates(state: State, player: str, judge: Judge, verdicts: Iterable[Verdict]) -> list[str]:
    """Those of a player's entries that the dictionary lacks, and that nothing has rescued or appealed yet."""
    appealed = {appeal.entry for appeal in state.appeals if appeal.player == player}
    return [
        verdict.entry
        for verdict in verdicts
        if verdict.fault and verdict.word == verdict.entry
        if verdict.entry not in appealed and judge.may_appeal(verdict.entry)
    ]


def on_offer(state: State, judge: Judge, entry: str) -> list[str]:
    """What a player may be shown that an entry can be appealed as.

    While the round is open they could still send the nearest word, so the entry stands in for any word that
    they did not plainly mean.
    """

    def is_safe(word: str) -> bool:
        return state.revealed or (len(word) >= _UNGUESSABLE_LETTERS and OSA.distance(entry, word) <= 1)

    return [*dict.fromkeys(word if is_safe(word) else entry for word in judge.offers(entry))]


def lodge(state: State, player: str, entry: str, word: str | None, lexicon: Lexicon) -> State:
    """With no word named, the entry is appealed as it stands if it fits, or else as the nearest word."""
    if any((appeal.player, appeal.entry) == (player, entry) for appeal in state.appeals):
        raise Refusal("You have appealed that already.")
    if reason := bar(state, player):
        raise Refusal(reason)
    judge = state.judge(lexicon)
    if entry not in candidates(
        state, player, judge, judge.verdicts(state.lists[player].entries, state.agreed())
    ):
        raise Refusal("You can only appeal an entry of your list that the dictionary lacks.")
    offers = judge.offers(entry)
    if not offers:
        raise Refusal("Neither that entry nor the nearest word fits the cards.")
    if word and word not in offers:
        raise Refusal("An entry can be appealed only as it stands, or as the nearest word.")
    return replace(state, appeals=(*state.appeals, Appeal(player, entry, word or offers[0])))


def vote(state: State, voter: str, number: int | None, *, agrees: bool) -> State:
    """Votes on one appeal, counted from 1, or on all that await this voter."""
    awaiting = [
        place
        for place, appeal in enumerate(state.appeals if state.revealed else ())
        if number in (None, place + 1) and appeal.passed is None
    ]
    if not awaiting:
        raise Refusal("That vote is closed." if number else "There is nothing to vote on.")
    appeals = list(state.appeals)
    for place in awaiting:
        appeal = appeals[place]
        if voter in voters(state, appeal.player) and voter not in appeal.agree:
            appeals[place] = (
                replace(appeal, agree=(*appeal.agree, voter)) if agrees else replace(appeal, passed=False)
            )
    if tuple(appeals) == state.appeals:
        own = all(appeals[place].player == voter for place in awaiting)
        raise Refusal("The others vote on your appeal." if own else "You have voted on that already.")
    return replace(state, appeals=tuple(appeals))


def count_votes(state: State, *, closing: bool) -> State:
    """Decides each appeal on which everyone has voted, or all of them when the break is closing."""

    def decide(appeal: Appeal) -> Appeal:
        asked = set(voters(state, appeal.player))
        agree = asked.intersection(appeal.agree)
        if appeal.passed is not None or not (closing or agree == asked):
            return appeal
        return replace(appeal, passed=bool(agree) and 2 * len(agree) >= len(asked))

    return replace(state, appeals=tuple(decide(appeal) for appeal in state.appeals))


def drop_withdrawn(state: State) -> State:
    """An appeal goes when its entry is edited away or its player leaves before the reveal."""
    if not state.appeals:
        return state
    kept = (a for a in state.appeals if a.player in state.lists and a.entry in state.lists[a.player].entries)
    return replace(state, appeals=tuple(kept))
