"""Platform calls for a round, a hand or a move, beside the least that the rules need.

Everyone plays by DM, which is the dearest way: Discord and Slack do not count the reply to a press.
"""

import asyncio
from collections import Counter
from collections.abc import Callable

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


def made(rig: Rig) -> Counter[str]:
    if isinstance(rig, SlackRig):
        return Counter("uploads" if "upload" in call.lower() else call for call in rig.slack.calls)
    return Counter(call.split()[0] for call in rig.sim.calls())


def show(what: str, calls: Counter[str], times: int, least: int) -> None:
    parts = ", ".join(f"{name} {count / times:.3g}" for name, count in sorted(calls.items()))
    report(what, calls.total() / times, "calls", ("least", least), within=1.5, note=parts)


async def rounds(kind: type[Rig], game: str, options: str, players: int) -> Counter[str]:
    async with opened(kind) as rig:
        await rig.play(seated(game, options, [f"player{number}" for number in range(players)]))
        person = await rig.parlor.engine.run(lambda work: work.connection.scalar(seats.select()))
        random, breaks = fresh(game), []

        while len(breaks) <= ROUNDS:
            sitting = await sitting_of(rig.parlor, person)
            if sitting.phase.kind is Kind.BREAK:
                breaks.append(made(rig))
            await play_step(sitting, lambda seat, text: rig.play(f"{seat.name} dm: {text}"), rig.wait, random)
    return breaks[-1] - breaks[0]


async def wrummy(kind: type[Rig], lines: list[str]) -> Counter[str]:
    async with opened(kind) as rig:
        await rig.play("ann: /wrummy start")
        before = made(rig)
        await rig.play("\n".join(f"ann dm: {line}\nwait 10" for line in lines))
        return made(rig) - before


async def main() -> None:
    lines = list(deal(SEED).proof)
    for platform, kind in (("Discord", DiscordRig), ("Slack", SlackRig)):
        for game, options, players, least in GAMES:
            what = "a round of WOW" if game == "wow" else f"a hand of WOKER, {options},"
            calls = await rounds(kind, game, options, players)
            show(f"{platform}: {what} for {players}", calls, ROUNDS, least(players))
        show(
            f"{platform}: a typed move of Wrummy", await wrummy(kind, lines), len(lines), 1
        )  # The new board.


if __name__ == "__main__":
    asyncio.run(main())
