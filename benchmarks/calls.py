"""Platform calls for a round, a hand or a move, beside the least that the rules need.

Everyone plays by DM, which is the dearest way: Discord and Slack do not count the reply to a press.
On Slack a new picture takes calls of its own, so each row is played with none, with those that a channel
sees, and with all that a quiet workspace gets.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from adapters.slack.pictures import DM_EDITS_A_MINUTE, EDITS_A_MINUTE
from benchmarks.hall import sitting_of
from benchmarks.players import play_step
from benchmarks.report import SEED, fresh, report
from benchmarks.rigs import opened, seated
from bot.storage.schema import seats
from games.common import Kind
from games.wrummy import deal
from tests.rigs.base import Rig
from tests.rigs.discord import DiscordRig
from tests.rigs.slack import SlackRig

ROUNDS = 2  # After the first, which opens the DMs.

# The channel hears of each step that has a clock, and of the result. A player is sent what they play with,
# and one answer to each move. A betting round tells each player of their turn, and the last step the end.
GAMES: tuple[tuple[str, str, int, Callable[[int], int]], ...] = (
    ("wow", "", 4, lambda n: 2 + 2 * n),  # Flip and reveal. For each: the flip, a receipt.
    ("wow", "", 20, lambda n: 2 + 2 * n),
    ("woker", "draw", 4, lambda n: 3 + 3 * n),  # Deal, words and showdown. For each: two hands, a receipt.
    ("woker", "holdem", 4, lambda n: 2 + 2 * n),  # As for WOW, since there is no exchange.
    # Draw's calls, and in each of two betting rounds a turn for each: the table sees it, the player is asked.
    ("woker", "draw betting", 4, lambda n: 3 + 3 * n + 2 * 2 * n),
)
# For Slack, the edits a minute past which pictures stop in channels and in DMs.
Shares = tuple[int, int] | None
WAYS: tuple[tuple[str, Shares], ...] = (
    ("Discord", None),
    ("Slack, text", (0, 0)),
    ("Slack, shared pictures", (EDITS_A_MINUTE, 0)),
    ("Slack, all pictures", (EDITS_A_MINUTE, DM_EDITS_A_MINUTE)),
)


@asynccontextmanager
async def platform(shares: Shares) -> AsyncIterator[Rig]:
    async with opened(SlackRig if shares else DiscordRig) as rig:
        if shares:
            rig.slack.processing_seconds = 1  # About what Slack's users report.
            pictures = rig.parlor.house.courier.pictures
            pictures.channel_share, pictures.dm_share = shares
        yield rig


def made(rig: Rig) -> Counter[str]:
    if isinstance(rig, SlackRig):
        return Counter("uploads" if "upload" in call.lower() else call for call in rig.slack.calls)
    return Counter(call.split()[0] for call in rig.sim.calls())


def show(what: str, calls: Counter[str], times: int, least: int) -> None:
    parts = ", ".join(f"{name} {count / times:.3g}" for name, count in sorted(calls.items()))
    report(what, calls.total() / times, "calls", ("least", least), within=1.5, note=parts)


async def rounds(shares: Shares, game: str, options: str, players: int) -> Counter[str]:
    async with platform(shares) as rig:
        await rig.play(seated(game, options, [f"player{number}" for number in range(players)]))
        person = await rig.parlor.engine.run(lambda work: work.connection.scalar(seats.select()))
        random, breaks = fresh(game), []

        while len(breaks) <= ROUNDS:
            sitting = await sitting_of(rig.parlor, person)
            if sitting.phase.kind is Kind.BREAK:
                breaks.append(made(rig))
            await play_step(sitting, lambda seat, text: rig.play(f"{seat.name} dm: {text}"), rig.wait, random)
    return breaks[-1] - breaks[0]


async def wrummy(shares: Shares, lines: list[str]) -> Counter[str]:
    async with platform(shares) as rig:
        await rig.play("ann: /wrummy start\nwait 10")
        before = made(rig)
        await rig.play("\n".join(f"ann dm: {line}\nwait 10" for line in lines))
        return made(rig) - before


async def main() -> None:
    lines = list(deal(SEED).proof)
    for name, shares in WAYS:
        for game, options, players, least in GAMES:
            what = "WOW round" if game == "wow" else f"WOKER hand, {options},"
            calls = await rounds(shares, game, options, players)
            show(f"{name}: {what} for {players}", calls, ROUNDS, least(players))
        show(f"{name}: typed Wrummy move", await wrummy(shares, lines), len(lines), 1)  # The new board.


if __name__ == "__main__":
    asyncio.run(main())
