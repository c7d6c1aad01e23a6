"""Platform calls for a round, a hand or a move, beside the least that the rules need.

Everyone plays by DM, which is the dearest way: Discord and Slack do not count the reply to a press.
Slack is played twice: as by default, with no pictures, and with a public address that it fetches them from.
"""

import asyncio
from collections import Counter
from collections.abc import Callable

from benchmarks.harness.hall import sitting_of
from benchmarks.harness.players import play_step
from benchmarks.harness.report import SEED, fresh, report
from benchmarks.harness.rigs import opened, seated
from bot.storage.schema import seats
from games.common import PhaseKind
from games.wrummy import deal
from tests.rigs.base import Rig
from tests.rigs.discord import DiscordRig
from tests.rigs.slack import SlackRig
from tests.rigs.slack_events import PUBLIC_URL, SIGNING_SECRET

ROUNDS = 4  # After the first, which opens the DMs. So each of four seats deals once.
THINKING_SECONDS = 10  # Before each move.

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
# Each with its config.
WAYS: tuple[tuple[str, type[Rig], str], ...] = (
    ("Discord", DiscordRig, ""),
    ("Slack, linked", SlackRig, f'[slack]\nsigning_secret = "{SIGNING_SECRET}"\npublic_url = "{PUBLIC_URL}"'),
    ("Slack, default", SlackRig, ""),
)


def made(rig: Rig) -> Counter[str]:
    """The calls so far, without the replies that no rate limit counts."""
    if isinstance(rig, SlackRig):
        return Counter(call for call in rig.slack.calls if call != "response_url")
    exempt = ("/interactions/", "/webhooks/")
    return Counter(call.split()[0] for call in rig.sim.calls() if not call.split()[1].startswith(exempt))


def show(what: str, calls: Counter[str], times: int, least: int) -> None:
    parts = ", ".join(f"{name} {count / times:.3g}" for name, count in sorted(calls.items()))
    report(what, calls.total() / times, "calls", ("least", least), within=1.5, note=parts)


async def rounds(rig: Rig, game: str, options: str, players: int) -> Counter[str]:
    await rig.play(seated(game, options, [f"player{number}" for number in range(players)]))
    person = await rig.parlor.engine.run(lambda job: job.connection.scalar(seats.select()))
    random, breaks = fresh(game), []
    while len(breaks) <= ROUNDS:
        open_table = await sitting_of(rig.parlor, person)
        if open_table.phase.kind is PhaseKind.BREAK:
            breaks.append(made(rig))
        else:
            await rig.wait(THINKING_SECONDS)
            open_table = await sitting_of(rig.parlor, person)
        await play_step(open_table, lambda seat, text: rig.play(f"{seat.name} dm: {text}"), rig.wait, random)
    return breaks[-1] - breaks[0]


async def wrummy(rig: Rig, lines: list[str]) -> Counter[str]:
    await rig.play(f"ann: /wrummy start\nwait {THINKING_SECONDS}")
    before = made(rig)
    await rig.play("\n".join(f"ann dm: {line}\nwait {THINKING_SECONDS}" for line in lines))
    return made(rig) - before


async def main() -> None:
    lines = list(deal(SEED).proof)
    for name, kind, config in WAYS:
        for game, options, players, least in GAMES:
            what = "WOW round" if game == "wow" else f"WOKER hand, {options},"
            async with opened(kind, config) as rig:
                calls = await rounds(rig, game, options, players)
            show(f"{name}: {what} for {players}", calls, ROUNDS, least(players))
        async with opened(kind, config) as rig:
            show(f"{name}: typed Wrummy move", await wrummy(rig, lines), len(lines), 1)  # The new board.


if __name__ == "__main__":
    asyncio.run(main())
