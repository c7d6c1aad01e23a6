"""What a whole game sends to one player and to the channel, on Discord and on Slack with its rate limits."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from benchmarks.calls import made
from benchmarks.harness.hall import sitting_of
from benchmarks.harness.limits import DISCORD_CALLS_A_SECOND
from benchmarks.harness.players import move
from benchmarks.harness.report import fresh, report
from benchmarks.harness.rigs import opened, seated
from bot.storage.schema import seats
from games.common import PhaseKind
from tests.rigs.base import Log, Rig
from tests.rigs.discord import DiscordRig
from tests.rigs.slack import SlackRig

NAMES = ["ann", "bob", "cyd", "dee"]
ME = NAMES[1]  # Not the host, so the answers to starting the game are not counted.
ROUNDS = 16
WORDS_A_ROUND = 7
SECONDS_A_MOVE = 5

Way = Callable[[Rig, dict[str, str]], Awaitable[None]]  # Given each player's move, by name.


async def word_by_word(rig: Rig, moves: dict[str, str]) -> None:
    for number in range(WORDS_A_ROUND):
        lines = [f"{name} dm: {text.split()[number]}" for name, text in moves.items()]
        await rig.play("\n".join([f"wait {SECONDS_A_MOVE}", *lines]))


async def by_dm(rig: Rig, moves: dict[str, str]) -> None:
    await rig.play(
        "\n".join([f"wait {SECONDS_A_MOVE}", *(f"{name} dm: {text}" for name, text in moves.items())])
    )


async def by_form(rig: Rig, moves: dict[str, str]) -> None:
    lines = (f"{name} press: Enter words\n{name} form: {text}" for name, text in moves.items())
    await rig.play("\n".join([f"wait {SECONDS_A_MOVE}", *lines]))


@dataclass
class Played:
    log: Log
    steps: list[tuple[PhaseKind, Log]]  # What came as each break began, or each step at which ME was to move.
    calls: list[int]  # The rate-limited calls made so far, at each break.
    round_seconds: float

    @property
    def dms(self) -> Log:
        return Log(seen for seen in self.log if seen.to == ME and seen.in_dm)

    @property
    def trips_to_the_channel(self) -> int:
        """The steps of which ME's DM showed nothing."""
        return sum(not any(seen.to == ME and seen.in_dm for seen in log) for _, log in self.steps)


async def play(kind: type[Rig], game: str, options: str, way: Way) -> Played:
    async with opened(kind, "") as rig:
        return await _play(rig, game, options, way)


async def _play(rig: Rig, game: str, options: str, way: Way) -> Played:
    if isinstance(rig, SlackRig):
        rig.slack.rate_limited = True
    await rig.play(seated(game, options, NAMES))
    person = await rig.parlor.engine.run(lambda job: job.connection.scalar(seats.select()))
    random, steps, calls, breaks, begun = fresh(game), [], [], [], 0
    while (table := await sitting_of(rig.parlor, person)) and not table.table.over:
        phase = table.phase
        asked = {table.seat(player).name: player for player in phase.players}
        if phase.kind is PhaseKind.BREAK or ME in asked:
            steps.append((phase.kind, Log(rig.log[begun:])))
        begun = len(rig.log)
        if phase.kind is PhaseKind.BREAK:
            calls.append(made(rig).total())
            breaks.append(rig.clock.now())
        else:
            await way(rig, {name: move(table, player, random) for name, player in asked.items()})
        if (now := await sitting_of(rig.parlor, person)) and now.table.step == phase.step:
            begun = len(rig.log)
            await rig.wait(now.due - rig.clock.now())
    return Played(rig.log, steps, calls, (breaks[-1] - breaks[0]) / (len(breaks) - 1))


def show_dm_game(what: str, played: Played, most: int) -> None:
    new, sounds = len(played.dms.new(ME)), len(played.dms.sounds(ME))
    report(
        f"{what}: new DMs to a player",
        new,
        "",
        at_most=most,
        note=f"{sounds} make a sound",
    )
    report(f"{what}: switches of window", 2 * played.trips_to_the_channel, "", at_most=0)
    report(f"{what}: channel posts that notify", len(played.log.sounds("channel")), "", at_most=2)


async def measure(name: str, kind: type[Rig]) -> None:
    wow = await play(kind, "wow", f"rounds:{ROUNDS}", word_by_word)
    show_dm_game(f"{name}, WOW word by word", wow, 34)
    flips = sum(bool(log.sounds(ME)) for step, log in wow.steps if step is PhaseKind.WRITING)
    report(f"{name}, WOW word by word: sounds besides flips", len(wow.log.sounds(ME)) - flips, "", at_most=0)
    show_dm_game(f"{name}, WOKER tally", await play(kind, "woker", "", by_dm), 22)
    show_dm_game(f"{name}, Stud with betting", await play(kind, "woker", "stud betting", by_dm), 32)
    form = await play(kind, "wow", f"rounds:{ROUNDS}", by_form)
    early = sum(seen.in_dm for seen in form.steps[0][1].new(ME))
    note = f"{early} DMs come before a newcomer's first form"
    report(
        f"{name}, WOW by form: switches of window",
        2 * (len(form.dms.new(ME)) - early),
        "",
        at_most=0,
        note=note,
    )
    what, calls = (
        f"{name}, WOW by form: rate-limited calls a round",
        (form.calls[-1] - form.calls[0]) / (ROUNDS - 1),
    )
    if kind is SlackRig:
        report(what, calls, "calls", note="Slack limits forms and private replies too")
    else:
        tables = DISCORD_CALLS_A_SECOND * form.round_seconds / calls
        report(what, calls, "calls", at_most=2, note=f"{tables:,.0f} tables for a token")


async def main() -> None:
    await measure("Discord", DiscordRig)
    await measure("Slack", SlackRig)


if __name__ == "__main__":
    asyncio.run(main())
