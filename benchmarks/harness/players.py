"""Plays a timed game by DM, as people who always answer, and who never press Done."""

from collections.abc import Awaitable, Callable
from random import Random
from typing import Any

from bot.core.open_table import OpenTable
from bot.storage.table_model import Seat
from games import woker
from games.common import PhaseKind

WORDS_IN_A_LIST = 8


def move(open_table: OpenTable[Any], player: str, random: Random) -> str:
    """A list of words, an exchange of two cards, or a check."""
    state, lexicon = open_table.state, open_table.lexicon
    if open_table.game.name == "wow":
        return " ".join(random.choices(state.judge(lexicon).familiar() or ["none"], k=WORDS_IN_A_LIST))
    own = woker.view(state, player).own
    if own.may_exchange:
        return " ".join(random.sample(own.cards, 2))
    if own.may_bet:
        return "check"
    return " ".join(word.word for word in woker.solve(own.cards, lexicon).words) or "none"


async def play_step(
    open_table: OpenTable[Any],
    dm: Callable[[Seat, str], Awaitable[object]],
    wait: Callable[[float], Awaitable[object]],
    random: Random,
) -> None:
    """Those who are asked answer, and then a window or a break runs out."""
    phase = open_table.phase
    if phase.kind is not PhaseKind.BREAK:
        for player in phase.players:
            await dm(open_table.seat(player), move(open_table, player, random))
    await wait(0 if phase.kind is PhaseKind.TURN else open_table.due - open_table.job.now)
